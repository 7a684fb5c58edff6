package httpapi

import (
	"crypto/tls"
	"net/http"
	"net/netip"
	"testing"
)

func TestOnlyAProxyIsBelieved(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("192.0.2.7/32")}
	s := &server{Config: Config{Proxies: proxies}, strangers: newStrangers(proxies, nil)}
	for _, c := range []struct {
		peer, client string
		tls          *tls.ConnectionState
		inTheClear   bool
	}{
		{peer: "192.0.2.7:1", client: "198.51.100.2"},
		{peer: "192.0.2.8:1", client: "192.0.2.8", inTheClear: true},
		{peer: "192.0.2.8:1", client: "192.0.2.8", tls: new(tls.ConnectionState)},
		{peer: "[::1]:1", client: "::1"},
	} {
		r := &http.Request{RemoteAddr: c.peer, TLS: c.tls, Header: http.Header{"X-Forwarded-For": {"198.51.100.1, 198.51.100.2"}}}
		if client := s.strangers.client(r).String(); client != c.client || s.inTheClear(r) != c.inTheClear {
			t.Errorf("%+v: the client is %s, in the clear: %v", c, client, s.inTheClear(r))
		}
	}
}
