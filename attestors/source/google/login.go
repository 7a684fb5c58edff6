package google

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/jwt"

	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

const (
	// timeout bounds a trade, for which other requests wait.
	timeout = 30 * time.Second
	// margin keeps a token from running out on its way.
	margin = time.Minute
)

// A Login trades a credential for tokens, and keeps the last until it expires or the credential
// changes. It is safe for concurrent use.
type Login struct {
	Caller web.Caller
	// Scope is asked for a service account. An authorised user's token has the scopes that the user granted.
	Scope string
	// Renew says how to replace the credential.
	Renew string
	// Now is the clock by which tokens expire.
	Now func() time.Time

	mu    sync.Mutex
	token string
	until time.Time
	of    Credential
}

// Send makes one request. Its errors are passed on as they are.
type Send func(*http.Request) (*http.Response, error)

// RoundTrip implements [http.RoundTripper].
func (s Send) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }

// Token returns an access token. If stale is set, the last one was refused. Any request goes
// through send, and to the credential's [Credential.Endpoint] alone.
func (l *Login) Token(ctx context.Context, c Credential, stale bool, send Send) (string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if stale || c != l.of || !l.Now().Before(l.until) {
		l.until = time.Time{}
		token, err := l.trade(ctx, c, send)
		if err != nil {
			return "", err
		}
		l.token, l.of = token.AccessToken, c
		if !token.Expiry.IsZero() {
			l.until = l.Now().Add(time.Until(token.Expiry) - margin)
		}
	}
	return l.token, nil
}

// trade passes on no error of oauth2's, since those quote the reply and the key.
func (l *Login) trade(ctx context.Context, c Credential, send Send) (*oauth2.Token, error) {
	endpoint, err := c.Endpoint(l.Caller)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var asked bool
	var sendErr error
	client := &http.Client{
		Transport: Send(func(r *http.Request) (resp *http.Response, err error) {
			resp, err = send(r.WithContext(ctx)) // jwt gives its request no context
			asked, sendErr = true, err
			return resp, err
		}),
		// A redirect would take the credential to another host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	token, err := c.source(context.WithValue(ctx, oauth2.HTTPClient, client), l.Scope).Token()
	refusal, refused := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case !asked:
		return nil, fmt.Errorf("the credential's private key is damaged; %s", l.Renew)
	case sendErr != nil:
		return nil, fmt.Errorf("no token could be had for the credential: %w", sendErr)
	case refused:
		return nil, l.explain(endpoint.Host, refusal)
	case err != nil && ctx.Err() != nil:
		return nil, l.Caller.Unreachable(ctx, endpoint.Host, err)
	case err != nil || token.AccessToken == "" || strings.ContainsFunc(token.AccessToken, unicode.IsControl):
		return nil, fmt.Errorf("%s answered with no token for the credential; check its token_uri, or try again later", endpoint.Host)
	}
	return token, nil
}

func (c Credential) source(ctx context.Context, scope string) oauth2.TokenSource {
	if c.Type == serviceAccount {
		return (&jwt.Config{Email: c.Email, PrivateKey: []byte(c.Key), PrivateKeyID: c.KeyID, Scopes: []string{scope}, TokenURL: c.TokenURI}).TokenSource(ctx)
	}
	config := oauth2.Config{ClientID: c.ClientID, ClientSecret: c.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: c.TokenURI, AuthStyle: oauth2.AuthStyleInParams}}
	return config.TokenSource(ctx, &oauth2.Token{RefreshToken: c.RefreshToken})
}

// codes are those of RFC 6749, and two of Google's.
var codes = []string{
	"invalid_request", "invalid_client", "invalid_grant", "unauthorized_client", "unsupported_grant_type", "invalid_scope", "access_denied",
	"admin_policy_enforced", "deleted_client",
}

func (l *Login) explain(host string, refusal *oauth2.RetrieveError) error {
	status := refusal.Response.StatusCode
	switch {
	case status/100 == 3:
		return fmt.Errorf("%s redirected, which is not followed with a credential; check its token_uri", host)
	case status/100 == 5 || status == http.StatusTooManyRequests:
		return fmt.Errorf("no token could be had for the credential: %s answered %d; try again later", host, status)
	}
	var said struct {
		Error string `json:"error"`
	}
	why := fmt.Sprint(status)
	if json.Unmarshal(refusal.Body, &said) == nil && slices.Contains(codes, said.Error) {
		why = fmt.Sprintf("%d %q", status, said.Error)
	}
	return fmt.Errorf("the credential was refused (%s), and may be revoked or have expired; check the clock of %s's machine, or %s", why, l.Caller, l.Renew)
}
