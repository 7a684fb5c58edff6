package server_test

import (
	"crypto/rand"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// goodBuild is that of the stand-in adapter of the application "file", whose verb copy is the capability file.copy.
var goodBuild = api.DigestOf([]byte("adapter"))

// A tape is a stand-in recorder. It signs for real, and can be made to lie.
type tape struct {
	*world
	agent, id string
	count     int64
}

func accepting(disclosures ...string) map[string]api.Digest {
	accepted := map[string]api.Digest{}
	for _, name := range disclosures {
		accepted[name] = api.DigestOf([]byte(name))
	}
	return accepted
}

func (w *world) now() api.Time { return must(w.as("auditor").Info(w.Context())).Time }

// consent is the operator's, to all but pictures.
func (w *world) consent(agent, ticket string) record.Consent {
	return record.Consent{
		Scope: w.scope(), Agent: agent, At: w.now(), Ticket: ticket, Applications: []string{"file", "editor"}, Salt: rand.Text(),
		Accepted: accepting(record.DiscloseObserved, record.DiscloseSensitive, record.DiscloseControl, record.DiscloseStop),
	}
}

func (w *world) record(consent record.Consent) *tape {
	w.Helper()
	return &tape{world: w, agent: consent.Agent, id: w.allowed(w.do(consent.Agent, api.StartRecording{Sealed: w.seal("operator", consent)})).ID}
}

func (w *world) attestAdapter(build api.Digest) api.Digest {
	w.Helper()
	sealed := w.seal("checker", record.AdapterBuild{Scope: w.scope(), Application: "file", Build: build, Salt: rand.Text()})
	w.allowed(w.do("checker", api.AttestAdapter{Sealed: sealed}))
	return sealed.Evidence.Digest
}

// copied returns a verified change that copies one file to another. Their contents are their names.
func copied(from, to string, edits ...func(*observe.Observation)) observe.Observation {
	file := func(name string, written bool) observe.File {
		return observe.File{Name: name, ID: name, Digest: api.DigestOf([]byte(name)), Written: written}
	}
	o := observe.Observation{
		Application: "file", Source: observe.Adapter, Kind: observe.Changed,
		Subject: observe.Subject{Type: "file", ID: from, Name: from}, State: api.JSON(`{"exists":true}`),
		Change: &observe.Change{
			Verb: "copy", Document: from + to, Check: observe.Passed, Build: goodBuild,
			Files: map[string]observe.File{"source": file(from, false), "dest": file(to, true)},
		},
	}
	for _, edit := range edits {
		edit(&o)
	}
	return o
}

func sensed(kind observe.Kind) observe.Observation {
	return observe.Observation{Application: "editor", Source: observe.Accessibility, Kind: kind, Subject: observe.Subject{Type: "push button", ID: "b1"}}
}

// segment seals observations as the next ones, each change with one of the state before.
func (t *tape) segment(all ...observe.Observation) api.AppendRecording {
	r, now := api.AppendRecording{Recording: t.id}, t.now()
	add := func(o observe.Observation) {
		o.At = now
		must(0, o.Seal(t.count+int64(len(r.Observations))+1))
		r.Observations = append(r.Observations, must(api.Marshal(o)))
	}
	for _, o := range all {
		if o.Change != nil {
			before := observe.Observation{Application: o.Application, Source: o.Source, Kind: observe.Before, Subject: o.Subject, State: api.JSON(`{"exists":false}`)}
			if o.Source == observe.Pictures {
				before.State = api.JSON(`{"frame":"1"}`)
			}
			add(before)
			o.Change.Before = t.count + int64(len(r.Observations))
		}
		add(o)
	}
	return r
}

func (t *tape) add(all ...observe.Observation) *tape {
	t.Helper()
	r := t.segment(all...)
	t.allowed(t.do(t.agent, r))
	t.count += int64(len(r.Observations))
	return t
}

func (t *tape) stop() *tape {
	t.Helper()
	t.allowed(t.do(t.agent, api.StopRecording{Recording: t.id}))
	return t
}

func (t *tape) view() (v record.TaskWorkspace) {
	t.Helper()
	must(0, t.as("operator").TaskWorkspace(t.Context(), t.id, api.StepQuery{}, &v))
	return v
}

func (t *tape) grades() string {
	var grades []observe.Grade
	for _, step := range t.view().Steps {
		grades = append(grades, step.Grade)
	}
	return fmt.Sprint(grades)
}

// say gives one verdict on a step, by its number.
func (t *tape) say(number int, review api.StepReview) (api.Decision, error) {
	review.Step = t.view().Steps[number-1].Digest
	return t.do("operator", api.ReviewRecording{Recording: t.id, Steps: []api.StepReview{review}})
}

func (t *tape) confirmAll() *tape {
	t.Helper()
	r := api.ReviewRecording{Recording: t.id}
	for _, step := range t.view().Steps {
		r.Steps = append(r.Steps, api.StepReview{Step: step.Digest, Verdict: api.Confirm})
	}
	t.allowed(t.do("operator", r))
	return t
}

func (t *tape) analyse() record.CandidateGraph {
	t.Helper()
	t.allowed(t.do("operator", api.StartAnalysis{Recording: t.id}))
	t.until("the end of an analysis", func() bool { return get[record.Recording](t.world, t.id).Analysis.State != record.Running })
	v := t.view()
	if v.Candidate == nil {
		t.Fatalf("the analysis is %+v", v.Recording.Analysis)
	}
	return *v.Candidate
}
