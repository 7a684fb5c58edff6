package backend

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

const maxErrorBytes = 16 << 10

// A Failure is why an attempt gave no answer. Its text may quote the server, and so the prompt: it is for the caller alone.
type Failure struct {
	Outcome api.CallOutcome
	Says    string
	// Status is the reply's, if there was one that was not 200.
	Status int
	// Worked is set if the model may have done some of the work, and so may charge for it.
	Worked bool
	// Wait is how long a busy server asks for.
	Wait time.Duration
}

func (f *Failure) Error() string { return f.Says }

// Gist says why a model was unavailable, in words that quote nothing and so are for anyone.
func (f *Failure) Gist() string {
	switch f.Status {
	case 0, http.StatusUnauthorized, http.StatusForbidden:
		return f.Says
	default:
		return fmt.Sprintf("it answered %d %s", f.Status, http.StatusText(f.Status))
	}
}

// Fail returns a [Failure].
func Fail(outcome api.CallOutcome, format string, args ...any) *Failure {
	f := &Failure{Outcome: outcome, Says: fmt.Sprintf(format, args...)}
	switch outcome {
	case api.TimedOut, api.Malformed, api.BrokeSchema, api.CutOff, api.Forwarded, api.HungUp:
		f.Worked = true
	default:
	}
	return f
}

var (
	errCut       = Fail(api.CutOff, "its reply stopped before the end")
	errMalformed = Fail(api.Malformed, "its reply is not what the protocol has; check the card's api and url")
)

// unreached words an error of the connection, whose own text has addresses that the caller need not learn.
func unreached(err error) *Failure {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return Fail(api.Unavailable, "the plane does not trust its server's certificate")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return Fail(api.Unavailable, "its server cannot be reached")
	}
	return &Failure{Outcome: api.Unavailable, Says: "its server closed the connection without a reply", Worked: true}
}

// No protocol has a code for these that all its servers use.
var (
	overflow = regexp.MustCompile(`(?i)context[ _](?:length|window|size)|prompt is too long|input (?:is too (?:long|large)|length)|too large to process|maximum (?:model|input) length`)
	noMemory = regexp.MustCompile(`(?i)out of memory|more system memory|insufficient memory|not enough memory|(?:failed|unable) to allocate|cudaMalloc`)
	capped   = regexp.MustCompile(`enforced_spend_limit_reached|insufficient_quota`)
	crowded  = regexp.MustCompile(`overloaded_error|rate_limit`)
	// llama.cpp says these with status 500 or 501, though nothing is wrong with it.
	unable = regexp.MustCompile(`input is not supported|does not support embeddings|does not (?:support )?logits`)
)

// refused reads an error's body. With status 200, that came in place of an answer or within a stream.
func refused(status int, header http.Header, body []byte) *Failure {
	said := complaint(body)
	outcome := api.Unavailable
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		said = "it refused the plane's key" // its own words may quote some of that
	case capped.Match(body):
	case status == http.StatusTooManyRequests:
		outcome = api.Busy
	case noMemory.MatchString(said):
		outcome = api.NoMemory
	case overflow.Match(body) || status == http.StatusRequestEntityTooLarge:
		outcome = api.Overflow
	case status == http.StatusServiceUnavailable || status == 529 || crowded.Match(body):
		outcome = api.Busy
	case status == http.StatusGatewayTimeout || status == http.StatusRequestTimeout:
		outcome = api.TimedOut
	case status == http.StatusOK:
		outcome = api.CutOff
	case status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || unable.MatchString(said):
		outcome = api.Rejected
	}
	f := Fail(outcome, "%s", cmp.Or(said, fmt.Sprintf("it answered with status %d", status)))
	f.Status, f.Wait, f.Worked = status, web.RetryAfter(header, time.Now()), f.Worked || status == http.StatusOK
	return f
}

// complaint finds the message in each shape of error: Ollama's, OpenAI's and Anthropic's, older vLLM's, and TypeSafe's.
func complaint(body []byte) string {
	var e struct {
		Error   any    `json:"error"`
		Message string `json:"message"`
		Detail  any    `json:"detail"`
	}
	_ = decode(body, &e) // a page of HTML says nothing
	return cmp.Or(messageIn(e.Error), e.Message, messageIn(e.Detail))
}

func messageIn(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case map[string]any:
		return cmp.Or(messageIn(v["message"]), messageIn(v["msg"]))
	case []any:
		if len(v) > 0 {
			return messageIn(v[0])
		}
	}
	return ""
}
