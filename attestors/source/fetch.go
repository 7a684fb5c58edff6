package source

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

// transport is used without an [http.Client], whose errors quote each URL that it is
// redirected to, and which tells the next host of it in a Referer.
var transport http.RoundTripper = http.DefaultTransport.(*http.Transport).Clone()

// A fetch is the requests made for one answer.
type fetch struct {
	client   *Client
	maxBytes int      // of one reply
	received int      // in all replies
	hosts    []string // those contacted
}

// admit returns the entry of the policy under which a host may be asked now.
func (f *fetch) admit(u *url.URL) (entry string, err error) {
	if entry, err = f.client.listed(u); err != nil {
		return "", err
	}
	return entry, f.client.pauses().check(u.Host, f.client.now())
}

// roundTrip is the one way to a host.
func (f *fetch) roundTrip(req *http.Request) (*http.Response, error) {
	entry, err := f.admit(req.URL)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(f.hosts, entry) {
		f.hosts = append(f.hosts, entry)
	}
	req.Header.Set("User-Agent", "fabric")
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return nil, web.Plane.Unreachable(req.Context(), req.URL.Host, err)
	}
	if resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusServiceUnavailable {
		f.client.pauses().note(req.URL.Host, resp.Header, f.client.now())
	}
	return resp, nil
}

// credential returns a host's. None is loaded, or traded, for a host that may not be asked.
func (f *fetch) credential(u *url.URL) (credential Credential, err error) {
	if _, err := f.admit(u); err != nil || f.client.Credential == nil {
		return Credential{}, err
	}
	if credential, err = f.client.Credential(u.Host); err == nil {
		err = credential.check()
	}
	if err != nil {
		return Credential{}, fmt.Errorf("the credential for %s: %w", u.Host, err)
	}
	return credential, nil
}

// send asks with the host's credential, and reads the reply whatever the status.
func (f *fetch) send(ctx context.Context, u *url.URL, header http.Header) (*reply, error) {
	credential, err := f.credential(u)
	if err != nil {
		return nil, err
	}
	if credential.Google == (google.Credential{}) {
		return f.sendAs(ctx, credential, u, header)
	}
	header = header.Clone()
	maps.Copy(header, credential.Google.Header())
	// Google may end a token early, so one that is refused is replaced once.
	for stale := false; ; stale = true {
		token, err := f.trade(ctx, u.Host, credential.Google, stale)
		if err != nil {
			return nil, err
		}
		if r, err := f.sendAs(ctx, Credential{Token: token}, u, header); err != nil || stale || r.status != http.StatusUnauthorized {
			return r, err
		}
	}
}

func (f *fetch) sendAs(ctx context.Context, credential Credential, u *url.URL, header http.Header) (*reply, error) {
	req := (&http.Request{Method: http.MethodGet, URL: u, Header: header.Clone()}).WithContext(ctx)
	req.Header.Set("Cache-Control", "no-cache") // a stale copy would pass for an unchanged one
	if credential != (Credential{}) {
		req.Header.Set("Authorization", credential.authorization())
	}
	resp, err := f.roundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, int64(f.maxBytes)+1))
	if err != nil {
		return nil, web.Plane.Unreachable(ctx, u.Host, err)
	}
	if len(body) > f.maxBytes {
		return nil, f.tooLarge(u.Host)
	}
	f.received += len(body)
	return &reply{host: u.Host, sent: credential, status: resp.StatusCode, header: resp.Header, body: body}, nil
}

func (f *fetch) tooLarge(host string) error {
	return fmt.Errorf("%s answered with over %d MiB; use a smaller source", host, f.maxBytes>>20)
}

// get follows redirects to a reply that is a 200 with something in it. Each hop is
// admitted, and given a credential, as if it had been asked for.
func (f *fetch) get(ctx context.Context, u *url.URL, header http.Header) (*reply, error) {
	r, err := f.send(ctx, u, header)
	if err != nil {
		return nil, err
	}
	for hops := 0; r.redirects(); hops++ {
		from := u.Host
		if hops == maxRedirects {
			return nil, fmt.Errorf("%s redirected more than %d times; use the address that it leads to", from, maxRedirects)
		}
		next, err := u.Parse(r.header.Get("Location"))
		if err != nil {
			return nil, fmt.Errorf("%s redirected to a malformed address; check the address in a browser", from)
		}
		if u, err = parseURL(next.String()); err == nil {
			r, err = f.send(ctx, u, header)
		}
		if err != nil {
			return nil, fmt.Errorf("%s redirected: %w", from, err)
		}
	}
	return r, r.check()
}

// getJSON decodes a reply into v.
func (f *fetch) getJSON(ctx context.Context, u *url.URL, v any) error {
	r, err := f.get(ctx, u, http.Header{"Accept": {"application/json"}})
	switch {
	case err != nil:
		return err
	case json.Unmarshal(r.body, v) == nil:
		return nil
	case r.is("text/html"):
		return fmt.Errorf("%s answered with a web page, such as a login page, instead of JSON; %s", r.host, loginHint(r.host))
	default:
		return unexpected(r.host, "malformed JSON")
	}
}
