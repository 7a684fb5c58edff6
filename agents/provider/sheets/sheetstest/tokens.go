package sheetstest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// What its credentials hold.
const (
	Account      = "fabric@stand-in.iam.gserviceaccount.com"
	RefreshToken = "1//stand-in-refresh-token"
	QuotaProject = "stand-in-project"
)

var key = sync.OnceValue(func() *rsa.PrivateKey { return must(rsa.GenerateKey(rand.Reader, 1024)) })

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

const scope = "https://www.googleapis.com/auth/spreadsheets"

// A grant is what a token allows.
type grant struct {
	// project is what its requests must name.
	project  string
	readOnly bool
}

type tokens struct {
	valid   map[string]grant
	issued  int
	revoked bool
}

// ServiceAccount returns a key file that the stand-in accepts.
func (s *StandIn) ServiceAccount() []byte {
	private := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key()))})
	return must(json.Marshal(object{"type": "service_account", "client_email": Account, "private_key_id": "1", "private_key": string(private), "token_uri": s.URL + "/token"}))
}

// AuthorizedUser returns a user's file that the stand-in accepts.
func (s *StandIn) AuthorizedUser() []byte {
	return must(json.Marshal(object{
		"type": "authorized_user", "client_id": "1.apps", "client_secret": "stand-in-secret", "refresh_token": RefreshToken,
		"quota_project_id": QuotaProject, "token_uri": s.URL + "/token",
	}))
}

// Expire ends the tokens that have been issued.
func (s *StandIn) Expire() { s.Edit(func([]Sheet) { s.valid = nil }) }

// Revoke is [StandIn.Expire], and no more are issued.
func (s *StandIn) Revoke() { s.Edit(func([]Sheet) { s.valid, s.revoked = nil, true }) }

// Issued returns how many tokens have been.
func (s *StandIn) Issued() (n int) {
	s.Edit(func([]Sheet) { n = s.issued })
	return n
}

// Writers returns how many of the valid tokens could write.
func (s *StandIn) Writers() (n int) {
	s.Edit(func([]Sheet) {
		for _, g := range s.valid {
			if !g.readOnly {
				n++
			}
		}
	})
	return n
}

func (t *tokens) grant(r *http.Request) grant { return t.valid[r.Header.Get("Authorization")] }

func (t *tokens) authorized(r *http.Request) bool {
	g, ok := t.valid[r.Header.Get("Authorization")]
	return ok && g.project == r.Header.Get("X-Goog-User-Project")
}

func (s *StandIn) issue(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var g grant
	var granted bool
	switch r.FormValue("grant_type") {
	case "refresh_token":
		granted, g.project = r.FormValue("refresh_token") == RefreshToken && r.FormValue("client_secret") == "stand-in-secret", QuotaProject
	case "urn:ietf:params:oauth:grant-type:jwt-bearer":
		scopes := s.asserted(r.FormValue("assertion"))
		g.readOnly = !slices.Contains(scopes, scope)
		granted = !g.readOnly || slices.Contains(scopes, scope+".readonly")
	}
	if !granted || s.revoked {
		answer(w, http.StatusBadRequest, object{"error": "invalid_grant", "error_description": "Token has been expired or revoked."})
		return
	}
	token := "ya29." + rand.Text()
	if s.issued++; s.valid == nil {
		s.valid = map[string]grant{}
	}
	s.valid["Bearer "+token] = g
	answer(w, http.StatusOK, object{"access_token": token, "token_type": "Bearer", "expires_in": 3599})
}

// asserted checks a JWT as RFC 7523 has it, except for its times, and returns its scopes if it is good.
func (s *StandIn) asserted(assertion string) []string {
	parts := strings.Split(assertion, ".")
	if len(parts) != 3 {
		return nil
	}
	var claims struct{ Iss, Aud, Scope string }
	payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
	signature, _ := base64.RawURLEncoding.DecodeString(parts[2])
	sum := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	if rsa.VerifyPKCS1v15(&key().PublicKey, crypto.SHA256, sum[:], signature) != nil ||
		json.Unmarshal(payload, &claims, json.MatchCaseInsensitiveNames(true)) != nil || claims.Iss != Account || claims.Aud != s.URL+"/token" {
		return nil
	}
	return strings.Fields(claims.Scope)
}
