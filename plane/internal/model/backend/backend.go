// Package backend speaks to models' servers, and gives each protocol's replies and failures one form.
//
// It makes one request for each call, follows no redirect, and reaches a local model through no proxy.
package backend

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// A Target is one model on one server.
type Target struct {
	Card     api.ModelCard
	URL, Key string
	// Survey is the latest of the server.
	Survey Survey
}

// An End is how an answer ended. A count is 0 if the server did not report it.
type End struct {
	Finish        string
	Input, Output int64
}

// A Listener takes each piece of an answer, or all of it at once. Its error ends the call.
type Listener func(api.Speech) error

// Chat has a model answer. Unless the listener fails, its error is a [*Failure].
func (t Target) Chat(ctx context.Context, r api.ChatRequest, hear Listener) (End, error) {
	switch {
	case t.native():
		return t.ollamaChat(ctx, r, hear)
	case t.Card.API == api.Anthropic:
		return t.anthropicChat(ctx, r, hear)
	case t.Card.API == api.TypeSafe:
		return t.typeSafeChat(ctx, r, hear)
	default:
		return t.openAIChat(ctx, r, hear)
	}
}

// Embed returns a vector for each input.
func (t Target) Embed(ctx context.Context, r api.EmbeddingRequest) (vectors [][]float32, end End, err error) {
	if t.native() {
		vectors, end, err = t.ollamaEmbed(ctx, r)
	} else {
		vectors, end, err = t.openAIEmbed(ctx, r)
	}
	if err != nil {
		return nil, end, err
	}
	if len(vectors) != len(r.Input) {
		return nil, end, Fail(api.Malformed, "it gave %d vectors for %d inputs", len(vectors), len(r.Input))
	}
	for _, v := range vectors {
		if len(v) == 0 || len(v) != len(vectors[0]) || r.Dimensions != 0 && len(v) != r.Dimensions {
			return nil, end, Fail(api.Malformed, "it gave a vector of %d dimensions", len(v))
		}
	}
	return vectors, end, nil
}

// Ollama's own OpenAI route cuts long prompts silently, so it is spoken to natively whatever its card says.
func (t Target) native() bool { return t.Card.API == api.Ollama || t.Survey.Ollama }

var direct, proxied = newClient(false), newClient(true)

func newClient(proxy bool) *http.Client {
	transport := &http.Transport{
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 256,
		IdleConnTimeout: 4 * time.Second, // vLLM and llama.cpp close theirs after 5
	}
	if proxy {
		transport.Proxy = http.ProxyFromEnvironment
	}
	return &http.Client{Transport: bounded{transport}, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

type bounded struct{ http.RoundTripper }

func (b bounded) RoundTrip(r *http.Request) (*http.Response, error) {
	reply, err := b.RoundTripper.RoundTrip(r)
	if err == nil {
		reply.Body = http.MaxBytesReader(nil, reply.Body, api.MaxAnswerBytes)
	}
	return reply, err
}

func (t Target) client() *http.Client {
	if t.Card.Location == api.Local {
		return direct
	}
	return proxied
}

// open returns the reply to a GET or, with a body, a POST, if its status is 200.
func (t Target) open(ctx context.Context, path string, body any) (*http.Response, error) {
	method, data, base := http.MethodGet, []byte(nil), strings.TrimRight(t.URL, "/")
	if body != nil {
		var err error
		if data, err = json.Marshal(body); err != nil {
			return nil, Fail(api.Rejected, "the request cannot be written as JSON")
		}
		method = http.MethodPost
	}
	if t.native() {
		base = strings.TrimSuffix(base, "/v1")
	}
	request, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(data))
	if err != nil {
		return nil, Fail(api.Unavailable, "its url cannot be used")
	}
	request.Header.Set("Content-Type", "application/json")
	if t.Key != "" {
		request.Header.Set("Authorization", "Bearer "+t.Key)
	}
	reply, err := t.client().Do(request)
	if err != nil {
		return nil, unreached(err)
	}
	if reply.StatusCode != http.StatusOK {
		defer reply.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(reply.Body, maxErrorBytes)) // the status says enough without it
		return nil, refused(reply.StatusCode, reply.Header, text)
	}
	return reply, nil
}

// read is [Target.open] for a whole reply.
func (t Target) read(ctx context.Context, path string, body any) ([]byte, error) {
	reply, err := t.open(ctx, path, body)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	data, err := io.ReadAll(reply.Body)
	if err != nil {
		return nil, errCut
	}
	return data, nil
}

// fetch is [Target.read] for one JSON value.
func (t Target) fetch(ctx context.Context, path string, body, into any) error {
	data, err := t.read(ctx, path, body)
	if err != nil {
		return err
	}
	return decode(data, into)
}

// A token may end within a character, which some servers send as it is.
func decode(data []byte, into any) error {
	if json.Unmarshal(data, into, jsontext.AllowInvalidUTF8(true)) != nil {
		return errMalformed
	}
	return nil
}
