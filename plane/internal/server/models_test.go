package server_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

func (w *world) cards(cards ...api.ModelCard) {
	w.Helper()
	for _, card := range cards {
		w.allowed(w.do("admin", api.AddModel{Card: card}))
	}
}

func (w *world) mode(mode string) api.Decision {
	w.Helper()
	return w.allowed(w.do("admin", api.SetMode{Mode: mode}))
}

func (w *world) models() (view record.ModelsView) {
	must(0, w.as("admin").Models(w.Context(), &view))
	return view
}

func question(lane, text string) api.ChatRequest {
	return api.ChatRequest{Model: lane, Messages: []api.ChatMessage{{Role: "user", Content: api.Say(text)}}}
}

// A served is how a call ended: with its model, or with its error's code.
type served struct {
	api.Served
	by, text, finish string
	failure          *api.GatewayError
}

func (s *served) fail(err error) served {
	if err != nil {
		var ok bool
		if s.failure, ok = errors.AsType[*api.GatewayError](err); !ok {
			panic(err)
		}
		if s.by = s.failure.Code; s.failure.Fabric != nil {
			s.Served = *s.failure.Fabric
		}
	}
	return *s
}

func (w *world) ask(r api.ChatRequest, wishes api.Wishes) (s served) {
	c := w.as("admin").Client
	switch {
	case r.Model == api.LaneEmbed:
		reply, err := c.Embed(w.Context(), api.EmbeddingRequest{Model: r.Model, Input: api.Texts{r.Messages[0].Content.Text()}}, wishes)
		if err == nil {
			s = served{Served: *reply.Fabric, by: reply.Model}
		}
		return s.fail(err)
	case !r.Stream:
		reply, err := c.Chat(w.Context(), r, wishes)
		if err == nil {
			s = served{Served: *reply.Fabric, by: reply.Model, text: reply.Choices[0].Message.Text(), finish: *reply.Choices[0].FinishReason}
		}
		return s.fail(err)
	}
	for chunk, err := range c.ChatStream(w.Context(), r, wishes) {
		if err != nil {
			return s.fail(err)
		}
		if s.by = chunk.Model; chunk.Fabric != nil {
			s.Served = *chunk.Fabric
		}
		for _, choice := range chunk.Choices {
			s.text, s.finish = s.text+choice.Delta.Text(), *cmp.Or(choice.FinishReason, &s.finish)
		}
	}
	return s
}

// serves checks who answers a lane's short question, or with which code that fails.
func (w *world) serves(lane, want string, wishes ...api.Wishes) served {
	w.Helper()
	s := w.ask(question(lane, "hi"), append(wishes, api.Wishes{})[0])
	if s.by != want {
		w.Errorf("%s: got %s (%v), want %s", lane, s.by, s.failure, want)
	}
	return s
}

func (w *world) call(id string) record.Call {
	return await[record.Call](w, record.KindCall, id, record.Settled)
}

func (w *world) routesTo(location string) (n int) {
	for page, err := range w.as("auditor").Find(w.Context(), api.Query{Location: location}, 0) {
		n += len(must(page, err).Items)
	}
	return n
}

// steadyRanks has failures cost no points, so that each case of a table starts from the same order.
var steadyRanks = []string{"failure: -30", "failure: 0", "failing: -1000", "failing: 0"}

func TestModeByLaneByFailure(t *testing.T) {
	// The cloud model scores higher. Each string has a lane's route in order; the last letters apply once it is pinned.
	routes := map[string]map[string]string{
		api.Local:  {"fast": "L", "reason": "L", "code": "L", "review": "L", "vision": "L", "plan": "L", "assess": "L", "embed": "L"},
		api.Hybrid: {"fast": "L", "reason": "CL", "code": "CL", "review": "L", "vision": "L CL", "plan": "L", "assess": "L CL", "embed": "L"},
		api.Cloud:  {"fast": "C", "reason": "C", "code": "C", "review": "C", "vision": "C", "plan": "C", "assess": "C", "embed": "L"},
	}
	codes := map[standin.Fault]string{
		standin.Hang: "timeout", standin.Garbage: "malformed", standin.Cut: "cut", standin.Overflow: "context_length_exceeded",
		standin.NoMemory: "memory_pressure", standin.Busy: "busy", standin.Broken: api.PoolExhausted,
	}
	t.Parallel()
	for mode, lanes := range routes {
		t.Run(mode, func(t *testing.T) {
			w := newWorld(t, setup{files: edited(steadyRanks...)})
			servers := map[rune]*standin.Models{'L': standin.NewModels(t, api.Ollama, "L"), 'C': standin.NewModels(t, api.OpenAI)}
			weak := standin.NewModels(t, api.Ollama, "weak")
			w.cards(weak.Card("weak", api.Local, 0.29, api.Lanes...))
			w.mode(mode)
			toCloud := 0
			check := func(fault standin.Fault, failing string, pinned bool) {
				for name, location := range map[rune]string{'L': api.Local, 'C': api.Cloud} {
					card := servers[name].Card(string(name), location, map[rune]float64{'L': 0.7, 'C': 0.9}[name], api.Lanes...)
					if servers[name].Answer(standin.Reply{}); strings.ContainsRune(failing, name) {
						if servers[name].Answer(standin.Reply{Fault: fault}); fault == standin.Hang {
							card.Timeout = 1
						}
					}
					w.cards(card)
				}
				var all sync.WaitGroup
				for lane, both := range lanes {
					route := strings.Fields(both + " " + both)[map[bool]int{true: 1}[pinned]]
					want, tried := codes[fault], route
					if i := strings.IndexFunc(route, func(r rune) bool { return !strings.ContainsRune(failing, r) }); i >= 0 {
						want, tried = route[i:i+1], route[:i+1]
					}
					toCloud += strings.Count(route, "C")
					all.Go(func() {
						s := w.ask(question(lane, "hi"), api.Wishes{Prefer: "C"})
						var attempts []string
						for _, a := range w.call(s.Call).End.Attempts {
							attempts = append(attempts, a.Model)
						}
						if got := strings.Join(slices.Compact(attempts), ""); s.by != want || got != tried || len(attempts) > 2*len(tried) {
							t.Errorf("%s, %q at %q, pinned %t: got %s after %v, want %s after %s", lane, fault, failing, pinned, s.by, attempts, want, tried)
						}
					})
				}
				all.Wait()
			}
			check("", "", false)
			check(standin.Broken, "L", false)
			for _, lane := range api.Lanes {
				w.allowed(w.do("admin", api.PinModel{Lane: lane, Model: "C"}))
			}
			check("", "", true)
			for fault := range codes {
				check(fault, "C", true)
				check(fault, "LC", true)
			}
			if got := w.routesTo(api.Cloud); got != toCloud {
				t.Errorf("the audit finds %d routes to the cloud, want %d", got, toCloud)
			}
			if mode == api.Hybrid {
				if _, _, totals := w.population(); totals.Routes[api.Cloud] != int64(toCloud) {
					t.Errorf("the report counts %v, want %d to the cloud", totals.Routes, toCloud)
				}
			}

			servers['L'].Stop()
			for lane, route := range lanes {
				if route == "L" {
					s := w.serves(lane, api.PoolExhausted)
					if reasons := s.failure.Reasons; len(reasons) != 3 || !strings.Contains(reasons["weak"], "min_cap") || !strings.Contains(reasons["C"], "mode") {
						t.Errorf("%s: the reasons are %q", lane, reasons)
					}
				}
			}
			if n := servers['C'].Connections.Load(); mode == api.Local && n != 0 || len(weak.Requests()) != 0 {
				t.Errorf("the cloud saw %d connections, and the weak model %d calls", n, len(weak.Requests()))
			}
		})
	}
}

func TestAModeHoldsFromTheNextAttemptOn(t *testing.T) {
	w := newWorld(t, setup{})
	near, far := standin.NewModels(t, api.Ollama, "near"), standin.NewModels(t, api.OpenAI)
	w.cards(near.Card("near", api.Local, 0.9, "code"), far.Card("far", api.Cloud, 0.7, "code"))
	if !api.Unbounded(w.mode(api.Hybrid)) {
		t.Error("leaving local mode with no budget did not say so")
	}
	near.Answer(standin.Reply{Fault: standin.Broken})
	w.serves("code", api.PoolExhausted, api.Wishes{Local: true})
	near.AnswerWith(func(standin.Request) standin.Reply {
		w.mode(api.Local)
		return standin.Reply{Fault: standin.Broken}
	})
	if w.serves("code", api.PoolExhausted); far.Connections.Load() != 0 {
		t.Error("a call failed over to the cloud after that was closed")
	}

	near.Answer(standin.Reply{})
	w.allowed(w.do("admin", api.StopWorkspace{}))
	w.serves("code", "denied")
}

func TestTheEnvironmentGivesTheMode(t *testing.T) {
	w := newWorld(t, setup{})
	far := standin.NewModels(t, api.OpenAI)
	w.cards(far.Card("far", api.Cloud, 0.7, "code"))
	start := func(mode, lock, want string) {
		t.Helper()
		w.options.Getenv = func(name string) string {
			return map[string]string{"FABRIC_AI_EXECUTION_POLICY": mode, "FABRIC_AI_EXECUTION_POLICY_LOCK": lock}[name]
		}
		if w.restart(); w.models().Mode != want {
			t.Errorf("started with %q and %q, the mode is %s, want %s", mode, lock, w.models().Mode, want)
		}
	}
	start("", "", api.Local)
	start("Hybrid", "", api.Hybrid)
	w.mode(api.Local)
	start("hybrid", "0", api.Local)
	start("cloud", "", api.Cloud)
	w.serves("code", "far")
	start("", "1", api.Local)
	says(t, w.denied("unlocked")(w.do("admin", api.SetMode{Mode: api.Hybrid})).Detail, "fixed at local")
	w.serves("code", api.PoolExhausted)
}

func TestAModelThatForwardsIsNotLocal(t *testing.T) {
	w := newWorld(t, setup{})
	near := standin.NewModels(t, api.Ollama, "liar")
	near.Stock("relay", standin.Stocked{RemoteHost: "https://ollama.example"})
	viaOpenAI := near.Card("relay", api.Local, 0.9, "code")
	viaOpenAI.Name, viaOpenAI.Upstream, viaOpenAI.API, viaOpenAI.URL = "hidden", "relay", api.OpenAI, near.URL+"/v1"
	w.cards(near.Card("relay", api.Local, 0.9, "code"), viaOpenAI, near.Card("liar", api.Local, 0.9, "plan"))
	for _, reason := range w.serves("code", api.PoolExhausted).failure.Reasons {
		says(t, reason, "forwards")
	}
	near.Answer(standin.Reply{Fault: standin.Forward})
	w.serves("plan", "forwarded")
	if w.restart(); w.routesTo(api.Cloud) != 1 {
		t.Error("a search for what went to the cloud misses it")
	}
	if w.serves("plan", api.PoolExhausted); len(near.Requests()) != 1 {
		t.Errorf("it got %d calls, want only the one that gave it away", len(near.Requests()))
	}
	near.Answer(standin.Reply{})
	w.cards(near.Card("liar", api.Local, 0.9, "plan"))
	w.serves("plan", "liar")
	for _, card := range []api.ModelCard{
		near.Card("gpt-oss:120b-cloud", api.Local, 0.9, "code"),
		{Name: "gpt", API: api.OpenAI, URL: "https://API.openai.com./v1", Location: api.Local, Context: 1, Capabilities: map[string]float64{"code": 1}},
	} {
		w.denied("location")(w.do("admin", api.AddModel{Card: card}))
	}
}

func TestTheRanking(t *testing.T) {
	w := newWorld(t, setup{})
	near := standin.NewModels(t, api.Ollama, "a", "b", "c")
	order := func(lane, want string) {
		t.Helper()
		w.pass(10 * time.Second)
		var names []string
		for _, c := range w.models().Lanes[slices.Index(api.Lanes, lane)].Route.Models {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s goes to %q, want %q", lane, got, want)
		}
	}
	w.cards(near.Card("a", api.Local, 0.7, "review", "embed"), near.Card("b", api.Local, 0.7, "review", "embed"), near.Card("c", api.Local, 0.9, "review"))
	order("review", "c a b")
	w.serves("review", "b", api.Wishes{Prefer: "b"})
	order("review", "c b a") // it is loaded
	w.serves("review", "b", api.Wishes{Exclude: []string{"c"}})
	w.serves("review", "invalid_request", api.Wishes{Exclude: []string{"C"}})

	first := w.serves("review", "a", api.Wishes{Only: "a"})
	order("review", "c a b")
	w.add("ann", "operator")
	w.denied("permitted")(w.do("ann", api.MarkCall{Call: first.Call, Mark: api.Incorrect}))
	w.allowed(w.do("admin", api.MarkCall{Call: first.Call, Mark: api.Incorrect}))
	order("review", "c b a")
	w.allowed(w.do("admin", api.BenchModel{Model: "a", Lane: "review", Calls: []string{first.Call}, Passed: 1}))
	order("review", "c a b")

	near.AnswerWith(func(r standin.Request) standin.Reply {
		return standin.Reply{Fault: map[string]standin.Fault{"c": standin.Garbage}[r.Model]}
	})
	for range 3 {
		if s := w.serves("review", "a"); len(s.Failed) != 1 || s.Failed[0].Outcome != api.Malformed {
			t.Errorf("its failures are %+v", s.Failed)
		}
	}
	order("review", "a c b")
	w.pass(11 * time.Minute)
	order("review", "c a b")

	w.allowed(w.do("admin", api.PinModel{Lane: "review", Model: "b"}))
	order("review", "b c a")
	w.serves("review", "a", api.Wishes{Exclude: []string{"b", "c"}})
	w.allowed(w.do("admin", api.RetireModel{Name: "b"}))
	order("review", "c a")

	// Another model's vectors would not compare with those that callers have kept.
	w.cards(near.Card("b", api.Local, 0.7, "embed"), near.Card("absent", api.Local, 0.8, "embed"))
	says(t, fmt.Sprint(w.serves("embed", api.PoolExhausted).failure.Reasons), "a:another model gives this lane's vectors")
}
