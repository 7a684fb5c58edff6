package source_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

func TestUnlistedHostIsNeverContacted(t *testing.T) {
	eachSource(t, func(t *testing.T, s *sourcetest.Server, ask ask) {
		for _, hosts := range [][]string{nil, {""}, {"*"}, {"127.0.0.1"}, {s.Host + "0"}} {
			fails(t, ask(t.Context(), client(login, hosts...)), "add it to sources.hosts in the policy's data.yaml")
		}
		if s.Requests() > 0 {
			t.Error("it was contacted")
		}

		other := sourcetest.NewFileStandIn(t, "text")
		s.Fail(sourcetest.Redirect(other.Address + "?token=" + secret))
		fails(t, ask(t.Context(), client(login, s.Host)), "redirected")
		if other.Requests() > 0 {
			t.Error("a redirect to it was followed")
		}
	})
}

func TestRedirectCarriesNothingToAnotherHost(t *testing.T) {
	from, to := sourcetest.NewFileStandIn(t, ""), sourcetest.NewFileStandIn(t, "text")
	from.Fail(sourcetest.Redirect(to.Address))
	credentials := map[string]source.Credential{from.Host: login}
	c := &source.Client{Hosts: []string{to.Host, from.Host}, Credential: func(host string) (source.Credential, error) {
		return credentials[host], nil
	}}
	if doc := read(t, c, from.Address); !slices.Equal(doc.Hosts, []string{from.Host, to.Host}) {
		t.Errorf("the hosts are %v", doc.Hosts)
	}
	if header := to.Received()[0].Header; header.Get("Authorization")+header.Get("Referer") != "" {
		t.Errorf("the second host was sent %v", header)
	}

	to.RequireLogin("", "its own")
	credentials[to.Host] = source.Credential{Token: "its own"}
	read(t, c, from.Address)
}

func TestRetryAfterIsHonoured(t *testing.T) {
	start := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	dated := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", start.Add(time.Minute).Format(http.TimeFormat))
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	eachSource(t, func(t *testing.T, s *sourcetest.Server, ask ask) {
		other := sourcetest.NewFileStandIn(t, "text")
		for wait, fault := range map[time.Duration]http.Handler{
			30 * time.Second: sourcetest.RateLimited(30), time.Minute: dated, time.Hour: sourcetest.RateLimited(1e9),
		} {
			now, hosts := start, []string{s.Host, other.Host}
			c := &source.Client{Now: func() time.Time { return now }}
			s.Fail(fault)
			fails(t, ask(t.Context(), c.WithHosts(hosts)), "try again later")
			s.Recover()

			before := s.Requests()
			now = start.Add(wait - time.Second)
			var wg sync.WaitGroup
			for range 3 {
				wg.Go(func() { fails(t, ask(t.Context(), c.WithHosts(hosts)), "asked for no requests until") })
			}
			wg.Wait()
			if s.Requests() != before {
				t.Error("it was asked too soon")
			}
			read(t, c.WithHosts(hosts), other.Address)

			now = start.Add(wait)
			must(t, ask(t.Context(), c.WithHosts(hosts)))
		}
	})
}

func TestHostsAreReportedInLowerCase(t *testing.T) {
	s := sourcetest.NewFileStandIn(t, "text")
	host := strings.Replace(s.Host, "127.0.0.1", "LocalHost", 1)
	if doc := read(t, client(login, host), "http://"+strings.ToUpper(host)+"/procedure.md"); !slices.Equal(doc.Hosts, []string{strings.ToLower(host)}) {
		t.Errorf("the hosts are %v", doc.Hosts)
	}
}
