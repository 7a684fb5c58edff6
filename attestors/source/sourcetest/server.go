// Package sourcetest serves sources to tests, on loopback.
//
// [JiraStandIn] and [ConfluenceStandIn] are stand-ins: they answer as Atlassian documents
// that its Cloud does, and prove nothing about the real services. [FileStandIn] stands in
// for any web server. [Git] is the real git http-backend.
package sourcetest

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
)

// A Server is what every source here has in common. It is safe for concurrent use, and
// closes when its test ends.
type Server struct {
	// URL is http://Host, and Host is what policy must name.
	URL, Host string

	mu            sync.Mutex
	authorization string
	fault         http.Handler
	requests      []*http.Request
}

// start serves h, and refused to a caller without the login. Both run under s.mu.
func (s *Server) start(tb testing.TB, h, refused http.Handler) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Clone(r.Context()))
		if fault := s.fault; fault != nil {
			s.mu.Unlock() // a fault may stall
			fault.ServeHTTP(w, r)
			return
		}
		defer s.mu.Unlock()
		if s.authorization != "" && r.Header.Get("Authorization") != s.authorization {
			refused.ServeHTTP(w, r)
			return
		}
		h.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)
	s.URL, s.Host = server.URL, server.Listener.Addr().String()
}

// RequireLogin serves only those who send user and token by Basic authentication, or if
// user is empty, token as a bearer. Until it is called, anyone is served.
func (s *Server) RequireLogin(user, token string) {
	r := http.Request{Header: http.Header{"Authorization": {"Bearer " + token}}}
	if user != "" {
		r.SetBasicAuth(user, token)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.authorization = r.Header.Get("Authorization")
}

// Fail has fault answer every request, until [Server.Recover].
func (s *Server) Fail(fault http.Handler) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = fault
}

// Recover ends a [Server.Fail].
func (s *Server) Recover() { s.Fail(nil) }

// Requests returns how many requests have come.
func (s *Server) Requests() int { return len(s.Received()) }

// Received returns the requests that have come, for their URLs and headers.
func (s *Server) Received() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[:len(s.requests):len(s.requests)]
}

// Status is a fault: that status, with no body.
func Status(code int) http.Handler { return Answer(code, "text/plain", "") }

// Empty is a fault: 200, with no body.
func Empty() http.Handler { return Status(http.StatusOK) }

// RateLimited is a fault: 429, with Retry-After.
func RateLimited(seconds int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", strconv.Itoa(seconds))
		w.WriteHeader(http.StatusTooManyRequests)
	})
}

// Redirect is a fault: 302, to url.
func Redirect(url string) http.Handler { return http.RedirectHandler(url, http.StatusFound) }

// LoginPage is a fault: 200, with a form to log in.
func LoginPage() http.Handler {
	return Answer(http.StatusOK, "text/html", `<!DOCTYPE html><form><input name="password" type="password"></form>`)
}

// Answer is any other fault.
func Answer(code int, contentType, body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(code)
		_, _ = w.Write([]byte(body))
	})
}

type object = map[string]any

func writeJSON(w http.ResponseWriter, code int, v object) {
	w.Header().Set("Content-Type", "application/json;charset=UTF-8")
	w.WriteHeader(code)
	_ = json.MarshalWrite(w, v)
}
