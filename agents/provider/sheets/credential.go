package sheets

import (
	"context"
	"net/http"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

const renew = "give `fabric-agent provider add sheets` a new key"

// A login trades the credential, as it is at the time, for tokens.
type login struct {
	setup  provider.Setup
	secret provider.Secret
	tokens *google.Login
}

func newLogin(setup provider.Setup, secret provider.Secret) *login {
	return &login{setup, secret, &google.Login{Caller: web.Agent, Scope: google.ScopeSheets, Renew: renew, Now: time.Now}}
}

func (l *login) credential() (google.Credential, error) {
	file, err := l.setup.Reveal(l.secret)
	if err != nil {
		return google.Credential{}, err
	}
	c, err := google.ParseCredential(web.Agent, []byte(file))
	for _, secret := range []string{c.Key, c.ClientSecret, c.RefreshToken} {
		l.setup.Secrets.Add(secret)
	}
	return c, err
}

// authorize is [service.Client.Authorize].
func (l *login) authorize(ctx context.Context, stale bool) (string, error) {
	c, err := l.credential()
	if err != nil {
		return "", err
	}
	token, err := l.tokens.Token(ctx, c, stale, send)
	if err != nil {
		return "", err
	}
	l.setup.Secrets.Add(token)
	return "Bearer " + token, nil
}

func send(r *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return nil, web.Agent.Unreachable(r.Context(), r.URL.Host, err)
	}
	return resp, nil
}
