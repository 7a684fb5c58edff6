package source

import (
	"context"
	"fmt"
	"net/http"

	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

// trade returns a bearer token for the Google credential of a host. The endpoint must be
// listed even while a token is kept, or a change of policy would take an hour to hold.
func (f *fetch) trade(ctx context.Context, host string, c google.Credential, stale bool) (string, error) {
	endpoint, err := c.Endpoint(web.Plane)
	if err != nil {
		return "", err
	}
	if _, err := f.client.listed(endpoint); err != nil {
		return "", fmt.Errorf("the credential for %s gets its tokens from another host: %w", host, err)
	}
	return f.client.login(host).Token(ctx, c, stale, func(r *http.Request) (*http.Response, error) {
		r.URL = endpoint // in the spelling that was checked
		return f.roundTrip(r)
	})
}

// login returns what keeps a host's token.
func (c *Client) login(host string) *google.Login {
	login, _ := c.memory().logins.LoadOrStore(host, &google.Login{
		Caller: web.Plane, Scope: google.ScopeSheetsReadOnly, Renew: loginHint(host), Now: c.now,
	})
	return login.(*google.Login)
}
