// Package google is what the plane and the agent do alike to reach Google Sheets: they read a
// credential's file, trade it for tokens, and name a spreadsheet and its sheets.
//
// Errors hold nothing of a credential, and nothing of a reply but its status and one of
// OAuth's own error codes.
package google

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

const serviceAccount = "service_account"

// A Credential is one of the two kinds of file that Google gives out.
type Credential struct {
	Type     string `json:"type,omitzero"`
	TokenURI string `json:"token_uri,omitzero"`

	Email string `json:"client_email,omitzero"`
	KeyID string `json:"private_key_id,omitzero"`
	Key   string `json:"private_key,omitzero"`

	ClientID     string `json:"client_id,omitzero"`
	ClientSecret string `json:"client_secret,omitzero"`
	RefreshToken string `json:"refresh_token,omitzero"`
	QuotaProject string `json:"quota_project_id,omitzero"`
}

// String keeps the secrets out of anything that prints a Credential.
func (c Credential) String() string { return c.Email + ":[redacted]" }

// GoString is [Credential.String] for %#v.
func (c Credential) GoString() string { return c.String() }

// ParseCredential reads a file.
func ParseCredential(caller web.Caller, file []byte) (c Credential, err error) {
	if file, err = api.Text(file); err != nil || json.Unmarshal(file, &c) != nil {
		return c, errors.New("the credential is not JSON; give the whole file, as Google made it")
	}
	account := c.Type == serviceAccount && c.Email != "" && c.Key != ""
	user := (c.Type == "authorized_user" || c.Type == "") && c.ClientID != "" && c.RefreshToken != ""
	if !account && !user {
		return c, errors.New("the credential is neither a service account's key nor an authorised user's file with a refresh token; give one of those")
	}
	c.TokenURI = cmp.Or(c.TokenURI, "https://oauth2.googleapis.com/token")
	_, err = c.Endpoint(caller)
	return c, err
}

// Endpoint returns where the credential is traded for tokens.
func (c Credential) Endpoint(caller web.Caller) (*url.URL, error) {
	u, err := caller.Parse(c.TokenURI)
	if err != nil {
		return nil, fmt.Errorf("the credential's token_uri: %w", err)
	}
	return u, nil
}

// Header returns what a request needs besides the token.
func (c Credential) Header() http.Header {
	if c.QuotaProject == "" {
		return nil
	}
	return http.Header{"X-Goog-User-Project": {c.QuotaProject}}
}
