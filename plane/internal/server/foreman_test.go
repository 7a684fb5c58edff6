package server_test

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// percents are an assessor's answer, where it differs from one that calls for no step.
type percents map[string]int

var finished = percents{"ready_to_finish": 85, "tests_sufficient": 75}

// A watch is coder's.
type watch struct {
	*world
	assessor *standin.Models
	start    api.StartWatch
	next     api.AssessWatch
}

// begin starts one, under new input unless some is given.
func (w *watch) begin(input ...string) {
	w.Helper()
	if w.next.Watch != "" {
		w.allowed(w.do("coder", api.StopWatch{Watch: w.next.Watch}))
	}
	w.next = api.AssessWatch{
		Watch: w.allowed(w.do("coder", w.start)).ID, Input: cmp.Or(append(input, rand.Text())...), Settled: true, Delivered: true,
		Seen: checkout("1").State, State: checkout("1").State, Brief: w.start.Brief, Turns: []string{"ran the bandicoot tests"},
	}
}

func (w *watch) answer(given percents) {
	all := percents{
		"implementation_complete": 75, "requirements_satisfied": 80, "tests_sufficient": 0, "needs_verification": 64, "ready_to_finish": 0,
		"meaningful_progress": 29, "worker_stuck": 79, "work_off_track": 79, "agents_md_drift": 79, "needs_human": 79,
	}
	maps.Copy(all, given)
	w.assessor.Answer(standin.Reply{Text: string(must(api.Marshal(all)))})
}

// steps checks the next step. One whose message is delivered is marked "!", and one that ends the watch ".".
func (w *watch) steps(given percents, want string) {
	w.Helper()
	if given != nil {
		w.answer(given)
	}
	var s api.ForemanStep
	calls := len(w.assessor.Requests())
	must(0, api.Unmarshal(w.allowed(w.do("coder", w.next)).Output, &s))
	if got := s.Step + map[bool]string{true: "!"}[s.Deliver] + map[bool]string{true: "."}[s.Ends]; got != want {
		w.Fatalf("at %v got %s (%s), want %s", given, got, s.Why, want)
	}
	if called := len(w.assessor.Requests()) > calls; called != s.Due {
		w.Fatalf("%s: called the assessor: %t", s.Why, called)
	}
}

func TestForeman(t *testing.T) {
	w := &watch{world: newWorld(t, setup{}), assessor: standin.NewModels(t, api.Ollama, "judge", "better")}
	w.add("coder", "assistant")
	if _, err := w.as("coder").Assessor(t.Context()); api.StatusOf(err) != http.StatusConflict {
		t.Errorf("without a model: %v", err)
	}
	w.cards(w.assessor.Card("judge", api.Local, 0.7, api.LaneAssess))
	brief := api.WatchBrief{Goal: strings.Repeat("é", 2000), Checks: []string{"the bilby is fed"}, Salt: rand.Text()}
	w.start = api.StartWatch{Repository: "shop", Consent: must(w.as("coder").Assessor(t.Context())), Deliver: true, Brief: &brief}
	for line, spoil := range map[string]func(*api.StartWatch){
		"goal":   func(s *api.StartWatch) { s.Brief.Goal += "e" },
		"checks": func(s *api.StartWatch) { s.Brief.Checks = []string{"one", " "} },
		"instructions": func(s *api.StartWatch) {
			s.Brief.Instructions, s.Sizes = strings.Repeat("i", 4001), &api.BriefSizes{Digest: checkout("").State}
		},
		"consent": func(s *api.StartWatch) { s.Consent.Location = api.Cloud },
	} {
		spoilt := w.start
		spoilt.Brief = new(brief)
		spoil(&spoilt)
		w.denied(line)(w.do("coder", spoilt))
	}

	w.begin()
	w.denied("alone")(w.do("coder", w.start))
	w.cards(w.assessor.Card("better", api.Local, 0.9, api.LaneAssess)) // to which nobody consented
	w.steps(percents{}, "continue")
	w.steps(percents{"needs_verification": 65}, "verify!")
	w.steps(percents{"needs_verification": 65}, "continue")
	w.steps(percents{"requirements_satisfied": 79}, "resume")
	w.steps(finished, "finish_review.")
	w.denied("watch")(w.do("coder", w.next))
	w.begin(w.next.Input)
	w.steps(percents{"implementation_complete": 74}, "resume")
	w.steps(percents{"worker_stuck": 80}, "escalate.")

	w.begin()
	w.steps(percents{"agents_md_drift": 80}, "steer!")
	w.steps(percents{"work_off_track": 80}, "grace")
	w.pass(30 * time.Second)
	w.steps(percents{"work_off_track": 80}, "escalate.")

	w.begin()
	w.assessor.AnswerWith(func(standin.Request) standin.Reply { return standin.Reply{Text: `{"needs_human": 0}`} })
	w.steps(nil, "escalate.")
	w.ends()
	for _, r := range w.assessor.Requests() {
		if r.Model != "judge" || !strings.Contains(string(r.Body), "bandicoot") {
			t.Fatalf("the assessor got %s %.200s", r.Model, r.Body)
		}
	}
	if w.stores("bandicoot") || w.stores("bilby") {
		t.Error("the plane kept a watch's text")
	}
}

// ends checks that no text goes to a model once a watch may not go on.
func (w *watch) ends() {
	w.begin()
	calls, asked := len(w.assessor.Requests()), w.next
	for line, spoil := range map[string]func(*api.AssessWatch){
		"brief":  func(a *api.AssessWatch) { a.Brief = &api.WatchBrief{Goal: "another", Salt: rand.Text()} },
		"turns":  func(a *api.AssessWatch) { a.Turns = []string{strings.Repeat("t", 4097)} },
		"moment": func(a *api.AssessWatch) { a.Settled = false },
	} {
		spoilt := asked
		spoil(&spoilt)
		w.denied(line)(w.do("coder", spoilt))
	}
	if len(w.assessor.Requests()) != calls {
		w.Error("a denied assessment reached the model")
	}
	w.next.Assessment = &api.Assessment{Brief: checkout("").State, Call: "x", Probabilities: &api.Probabilities{NeedsHuman: 1}} // only the plane's counts
	w.steps(percents{}, "continue")
	w.next.Input = "another"
	w.steps(finished, "retire.")

	w.begin()
	w.pass(15 * time.Minute)
	w.steps(finished, "limit.")
	w.begin()
	w.next.Events, w.next.Settled = 120, false
	w.steps(finished, "limit.")

	w.begin()
	moved := standin.NewModels(w, api.Ollama, "judge")
	w.cards(moved.Card("judge", api.Local, 0.7, api.LaneAssess))
	w.steps(finished, "escalate.")
	if ended := await[record.Watch](w.world, record.KindWatch, "coder", record.Stopped); ended.Step != api.StepEscalate || len(moved.Requests()) > 0 {
		w.Errorf("after the assessor moved: %+v", ended)
	}
}
