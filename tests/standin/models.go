// Package standin has stand-ins for models' servers: Ollama, an OpenAI-compatible one, Anthropic and TypeSafe.
// They follow the protocols as documented and as seen of the real ones, and run no model.
package standin

import (
	"cmp"
	"hash/crc32"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// A Fault is a way to fail.
type Fault string

// The faults.
const (
	Hang     Fault = "hang"     // until the caller leaves
	Stall    Fault = "stall"    // likewise, after the first piece of a stream
	Garbage  Fault = "garbage"  // status 200, and no JSON
	Cut      Fault = "cut"      // the reply ends after its first piece
	Die      Fault = "die"      // an error follows the first piece
	Overflow Fault = "overflow" // the prompt is too long
	NoMemory Fault = "memory"
	Busy     Fault = "busy"
	Broken   Fault = "broken" // status 500
	Forward  Fault = "forward"
)

// What every answer reports that it took, unless it is [Reply.Unmetered].
const (
	InputTokens  = 11
	OutputTokens = 7
)

// A Reply is what a stand-in does with a call.
type Reply struct {
	// Text defaults to "MODEL says hello". It is streamed in two pieces.
	Text string
	// Tool, if set, is called with Arguments in place of any text.
	Tool, Arguments string
	// Length has the answer stop at its limit of tokens.
	Length, Unmetered bool
	Fault             Fault
	// Embed defaults to [Vector].
	Embed func(text string) []float32
}

// A Request is a call that a stand-in got.
type Request struct {
	Model, Path, Key string
	Stream           bool
	Body             api.JSON
	// Inputs are the texts to embed.
	Inputs []string
}

// Models is one server.
type Models struct {
	*httptest.Server
	API string
	// Connections counts all that were opened to it, and Left the calls whose caller hung up.
	Connections, Left atomic.Int64

	mu       sync.Mutex
	reply    func(Request) Reply
	requests []Request
	models   map[string]*Stocked
}

// Stocked is a model that a server lists.
type Stocked struct {
	Size       int64
	Digest     string
	Abilities  []string
	RemoteHost string
	Loaded     bool
}

// NewModels starts one of an API, with some models, and closes it with the test.
func NewModels(tb testing.TB, protocol string, names ...string) *Models {
	s := &Models{API: protocol, models: map[string]*Stocked{}}
	s.Answer(Reply{})
	for _, name := range names {
		s.Stock(name, Stocked{Size: 1e9})
	}
	mux := http.NewServeMux()
	map[string]func(*http.ServeMux){api.Ollama: s.ollama, api.OpenAI: s.openAI, api.Anthropic: s.anthropic, api.TypeSafe: s.typeSafe}[protocol](mux)
	s.Server = httptest.NewUnstartedServer(mux)
	s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			s.Connections.Add(1)
		}
	}
	s.Start()
	tb.Cleanup(s.Stop)
	return s
}

// Stop ends the server, and every call to it.
func (s *Models) Stop() {
	s.CloseClientConnections()
	s.Close()
}

// Stock lists a model.
func (s *Models) Stock(name string, model Stocked) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models[name] = &model
}

// Answer sets the reply to every later call.
func (s *Models) Answer(reply Reply) { s.AnswerWith(func(Request) Reply { return reply }) }

// AnswerWith has a function choose each reply. It may wait.
func (s *Models) AnswerWith(f func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reply = f
}

// Requests returns the calls so far.
func (s *Models) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[:len(s.requests):len(s.requests)]
}

// Card returns one for a model of the server, with one score in some lanes.
func (s *Models) Card(name, location string, score float64, lanes ...string) api.ModelCard {
	card := api.ModelCard{Name: name, API: s.API, URL: s.URL, Location: location, Context: 8192, Capabilities: map[string]float64{}}
	if s.API == api.OpenAI {
		card.URL += "/v1"
	}
	for _, lane := range lanes {
		card.Capabilities[lane] = score
	}
	return card
}

// An exchange is one call, as it is answered.
type exchange struct {
	Request
	Reply
	w    http.ResponseWriter
	wait func()
}

// A dialect has a protocol's own ways to turn a call away, as a status and a body, and to fail within a stream.
type dialect struct {
	refusals map[Fault]refusal
	death    string
}

type refusal struct {
	status int
	body   string
}

// serve plays the faults that come before any answer, and otherwise calls answer.
func (s *Models) serve(d dialect, answer func(*exchange)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var asked struct {
			Model  string    `json:"model"`
			Stream bool      `json:"stream"`
			Input  api.Texts `json:"input"`
		}
		body, err := io.ReadAll(r.Body)
		if err := cmp.Or(err, json.Unmarshal(body, &asked)); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		request := Request{asked.Model, r.URL.Path, r.Header.Get("Authorization") + r.Header.Get("X-Api-Key"), asked.Stream, body, asked.Input}
		s.mu.Lock()
		s.requests = append(s.requests, request)
		reply := s.reply
		s.mu.Unlock()
		x := &exchange{request, reply(request), w, func() { <-r.Context().Done(); s.Left.Add(1) }}
		x.Text = cmp.Or(x.Text, x.Model+" says hello")
		w.Header().Set("Content-Type", "application/json")
		switch refusal, refused := d.refusals[x.Fault]; {
		case refused:
			w.WriteHeader(refusal.status)
			x.write(refusal.body)
		case x.Fault == Hang || x.Fault == Stall && !x.Stream:
			x.wait()
		case x.Fault == Garbage && x.Stream && s.API != api.Ollama:
			x.write("event: message_start\ndata: <html>\n\n")
		case x.Fault == Garbage:
			x.write("<html>\n")
		case x.Fault == Cut && !x.Stream:
			w.Header().Set("Content-Length", "1000")
			x.write(`{"id": "`)
		default:
			answer(x)
		}
	}
}

func (x *exchange) write(text string) { _, _ = io.WriteString(x.w, text) } // the caller may have gone

// send writes a value between two texts, at once.
func (x *exchange) send(before string, value any, after string) {
	data, _ := json.Marshal(value) // maps of plain values
	x.write(before + string(data) + after)
	if x.Stream {
		_ = http.NewResponseController(x.w).Flush() // the caller may have gone
	}
}

// halves streams a text in two pieces, with the faults that come between, and reports whether both were sent.
func (x *exchange) halves(d dialect, text string, piece func(string)) bool {
	runes := []rune(text)
	piece(string(runes[:len(runes)/2]))
	switch x.Fault {
	case Stall:
		x.wait()
	case Die:
		x.write(d.death)
	case Cut:
	default:
		piece(string(runes[len(runes)/2:]))
		return true
	}
	return false
}

// Vector is what a stand-in makes of a text.
func Vector(text string) []float32 { return []float32{float32(len(text)), 0.5, -1} }

// Words is a vector that has a dimension for each word, by its hash, so texts that share words are near.
func Words(text string) []float32 {
	vector := make([]float32, 256)
	vector[0] = 0.01 // it is never zero
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		vector[crc32.ChecksumIEEE([]byte(word))%uint32(len(vector))]++
	}
	return vector
}

func (x *exchange) vector(text string) []float32 {
	if x.Embed == nil {
		return Vector(text)
	}
	return x.Embed(text)
}

type object = map[string]any

func (x *exchange) finish(stop, length, tool string) string {
	switch {
	case x.Length:
		return length
	case x.Tool != "":
		return tool
	default:
		return stop
	}
}

// metered adds fields to a reply, unless it is to report no usage.
func (x *exchange) metered(reply, usage object) object {
	for name, value := range usage {
		if !x.Unmetered {
			reply[name] = value
		}
	}
	return reply
}
