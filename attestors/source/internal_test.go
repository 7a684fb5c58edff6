package source

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestListed(t *testing.T) {
	for _, c := range []struct {
		entry, url string
		want       bool
	}{
		{"Wiki.Example", "https://wiki.EXAMPLE/x", true},
		{"wiki.example", "https://wiki.example:443", true},
		{"wiki.example:443", "https://wiki.example", true},
		{"[::1]:8080", "http://[::1]:8080", true},
		{"localhost", "http://localhost", true},
		{"localhost", "http://localhost:443", false},
		{"wiki.example", "https://wiki.example:8443", false},
		{"wiki.example:8443", "https://wiki.example", false},
		{"wiki.example", "https://a.wiki.example", false},
		{"wiki.example", "https://wiki.example.test", false},
		{"*.example", "https://wiki.example", false},
	} {
		u, err := parseURL(c.url)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := (&Client{Hosts: []string{c.entry}}).listed(u); (err == nil) != c.want {
			t.Errorf("%s for %s: %v", c.entry, c.url, err)
		}
	}
}

// silence is a network on which nothing ever answers.
type silence struct{}

func (silence) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, context.Cause(r.Context())
}

func TestSilentHostIsGivenUpOn(t *testing.T) {
	defer func(was http.RoundTripper) { transport = was }(transport)
	transport = silence{}
	synctest.Test(t, func(t *testing.T) {
		c, start := &Client{Hosts: []string{"wiki.example"}}, time.Now()
		_, first := c.Procedure(t.Context(), "https://wiki.example/a")
		_, second := c.Search(t.Context(), "wiki.example", "project = ART")
		for _, err := range []error{first, second} {
			if err == nil || !strings.Contains(err.Error(), "in time") || time.Since(start) != 20*time.Second {
				t.Errorf("got %v after %v", err, time.Since(start))
			}
		}
		if _, err := c.Read(t.Context(), "https://wiki.example/a"); err == nil || time.Since(start) != 80*time.Second {
			t.Errorf("a read gave %v after %v", err, time.Since(start))
		}
	})
}
