package photoshop

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

const (
	linkHeader = "Fabric-Link"
	// maxGreeting bounds what a stranger can send.
	maxGreeting = 4 << 10
	// maxAnswer holds the state of a document with Photoshop's 8,000 layers, and their texts.
	maxAnswer = 32 << 20
)

func (a *application) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /hello", exchange(maxGreeting, a.hello))
	mux.Handle("POST /link", exchange(maxGreeting, a.admit))
	mux.Handle("POST /health", exchange(maxGreeting, a.report))
	mux.Handle("POST /next", a.onLink(func(l *link) http.Handler { return exchange(maxGreeting, l.next) }))
	mux.Handle("POST /get/{id}", a.onLink(func(l *link) http.Handler { return exchange(maxGreeting, l.get) }))
	mux.Handle("POST /put/{id}/{n}", a.onLink(func(l *link) http.Handler { return http.HandlerFunc(l.put) }))
	mux.Handle("POST /answer/{id}", a.onLink(func(l *link) http.Handler { return exchange(maxAnswer, l.answer) }))
	mux.Handle("POST /relay", a.onLink(func(*link) http.Handler { return exchange(maxEnvelope, a.mail.relay) }))
	mux.Handle("POST /measure", a.onLink(func(*link) http.Handler { return exchange(maxGreeting, a.mail.measure) }))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if sign := a.pageSign(r); sign != "" {
			http.Error(w, "only Fabric's Photoshop plug-in may connect, and this request has "+sign, http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// pageSign returns what shows that a request may be a web page's. Adobe does not say which Origin UXP sends, if any,
// so nothing rests on that alone: a page needs a preflight to set Fabric-Link, and after DNS rebinding it has another Host.
func (a *application) pageSign(r *http.Request) string {
	for name := range r.Header {
		if strings.HasPrefix(name, "Sec-") {
			return "the header " + name
		}
	}
	switch origin := r.Header.Get("Origin"); {
	case origin != "" && origin != "file://":
		return fmt.Sprintf("the origin %.100q", origin)
	case r.Host != "localhost:"+a.port:
		return fmt.Sprintf("the host %.100q", r.Host)
	case r.Method != http.MethodPost || r.Header.Get(linkHeader) == "":
		return "no POST with " + linkHeader
	default:
		return ""
	}
}

func (a *application) onLink(route func(*link) http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l, err := a.linked()
		if err != nil || !hmac.Equal([]byte(r.Header.Get(linkHeader)), []byte(l.name)) {
			http.Error(w, "the link has ended", http.StatusForbidden)
			return
		}
		route(l).ServeHTTP(w, r)
	})
}

// exchange takes JSON, and gives JSON or bytes. The panel shows an error's words.
func exchange[T any](limit int64, f func(*http.Request, T) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in T
		var out any
		data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if err == nil {
			err = api.Unmarshal(data, &in)
		}
		if err == nil {
			out, err = f(r, in)
		}
		data, raw := out.([]byte)
		if w.Header().Set("Content-Type", "application/octet-stream"); err == nil && !raw {
			w.Header().Set("Content-Type", "application/json")
			data, err = api.Marshal(out)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		_, _ = w.Write(data) // a poll that goes unheard is not followed by another, and so loses the link
	})
}

// A report is the running agent's health, for its other commands.
type report struct {
	Proof   string `json:"proof"`
	Build   string `json:"build"`
	Problem string `json:"problem"`
}

func (a *application) report(r *http.Request, g greeting) (any, error) {
	p, unread := readPairing(a.file)
	build, err := a.Health(r.Context())
	out := report{Proof: p.Own.prove(g.Nonce), Build: build}
	if err != nil {
		out.Problem = err.Error()
	}
	return out, unread
}

// askAgent is Health in a command that is not the running agent, and so must leave the port alone.
func (a *application) askAgent(ctx context.Context) (string, error) {
	p, err := readPairing(a.file)
	if err != nil {
		return "", err
	}
	nonce := rand.Text()
	body, _ := api.Marshal(greeting{Nonce: nonce}) // of two strings
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://127.0.0.1:"+a.port+"/health", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Host, request.Header = "localhost:"+a.port, http.Header{linkHeader: {"none"}}
	// A bare transport takes no proxy and follows no redirect.
	reply, err := (&http.Transport{DisableKeepAlives: true, ResponseHeaderTimeout: 3 * time.Second}).RoundTrip(request)
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		return "", errors.New("Photoshop's plug-in connects only to a running agent; start `fabric-agent run`, or give one that is running a moment to listen") //nolint:staticcheck // a name
	} else if err != nil {
		return "", a.taken()
	}
	defer reply.Body.Close()
	var heard report
	data, _ := io.ReadAll(io.LimitReader(reply.Body, maxGreeting)) // a part proves nothing
	switch {
	case api.Unmarshal(data, &heard) != nil || heard.Proof != p.Own.prove(nonce):
		return "", a.taken()
	case heard.Problem != "":
		return "", errors.New(heard.Problem)
	default:
		return heard.Build, nil
	}
}
