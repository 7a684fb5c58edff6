package task_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
)

var build, attestation = api.DigestOf([]byte("build")), api.DigestOf([]byte("attestation"))

type facts struct{ task.Facts }

func newFacts() *facts {
	return &facts{task.Facts{Recording: record.Recording{
		Applications: []string{"blender"},
		Builds:       map[api.Digest]record.AttestedBuild{build: {Application: "blender", Attestation: attestation, From: 1}},
	}}}
}

func (f *facts) add(o observe.Observation) *observe.Observation {
	o.Sequence = int64(len(f.Observations) + 1)
	o.At, o.Digest = api.Time(o.Sequence/3), api.DigestOf(fmt.Append(nil, o.Sequence))
	f.Observations = append(f.Observations, &o)
	return &o
}

// move adds a change that has all that verification takes.
func (f *facts) move() (before, after *observe.Observation) {
	o := observe.Observation{Application: "blender", Source: observe.Adapter, Kind: observe.Before, Subject: observe.Subject{Type: "object", ID: "1", Name: "Cube"}, State: api.JSON(`{"x":0}`)}
	before = f.add(o)
	o.Kind, o.State = observe.Changed, api.JSON(`{"x":2}`)
	o.Change = &observe.Change{Before: before.Sequence, Verb: "object.transform", Arguments: api.JSON(`{"object":"Cube"}`), Check: observe.Passed, Build: build}
	return before, f.add(o)
}

func TestEachLackLowersTheGrade(t *testing.T) {
	type o = observe.Observation
	for name, c := range map[string]struct {
		want observe.Grade
		edit func(f *facts, before, after *o)
	}{
		"nothing":            {observe.Verified, func(*facts, *o, *o) {}},
		"unknown build":      {observe.Observed, func(_ *facts, _, a *o) { a.Change.Build = attestation }},
		"another's build":    {observe.Observed, func(_ *facts, b, a *o) { b.Application, a.Application = "gimp", "gimp" }},
		"revoked build":      {observe.Observed, func(f *facts, _, _ *o) { f.Void = map[api.Digest]bool{attestation: true} }},
		"skipped message":    {observe.Observed, func(_ *facts, _, a *o) { a.Change.Unordered = true }},
		"no difference":      {observe.Observed, func(_ *facts, b, a *o) { a.State = b.State }},
		"no state before":    {observe.Observed, func(_ *facts, b, _ *o) { b.State = nil }},
		"another's before":   {observe.Observed, func(_ *facts, b, _ *o) { b.Subject.ID = "2" }},
		"no read-back":       {observe.Observed, func(_ *facts, _, a *o) { a.Change.Check = "" }},
		"read-back mismatch": {observe.Observed, func(_ *facts, _, a *o) { a.Change.Check = observe.Mismatch }},
		"attested later": {observe.Observed, func(f *facts, _, a *o) {
			f.Recording.Builds[build] = record.AttestedBuild{Application: "blender", Since: a.At + 1}
		}},
		"no arguments":       {observe.Observed, func(_ *facts, _, a *o) { a.Change.Arguments = nil }},
		"an argument unseen": {observe.Observed, func(f *facts, _, _ *o) { f.Required = func(string) []string { return []string{"object", "name"} } }},
		"pictures":           {observe.Visual, func(_ *facts, _, a *o) { a.Source = observe.Pictures }},
		"unsupported":        {observe.ContextOnly, func(_ *facts, _, a *o) { a.Change.Unsupported = "a mesh edit" }},
		"no target":          {observe.ContextOnly, func(_ *facts, b, a *o) { b.Subject.ID, a.Subject.ID = "", "" }},
	} {
		f := newFacts()
		before, after := f.move()
		c.edit(f, before, after)
		if s := task.Fold(f.Facts).Steps[0]; s.Grade != c.want || (len(s.Reasons) == 0) != (c.want == observe.Verified) {
			t.Errorf("with %s it is %s because %q, want %s", name, s.Grade, s.Reasons, c.want)
		}
	}
}

func TestAFailedSourceLeavesAnOutage(t *testing.T) {
	f := newFacts()
	f.add(observe.Reporting("blender", observe.Adapter, observe.Failed, "it hangs"))
	f.move()
	f.add(observe.Reporting("blender", observe.Adapter, observe.Working, ""))
	f.add(observe.Observation{Application: "blender", Source: observe.Adapter, Kind: observe.Refusal, Report: &observe.Report{Cause: "forged", Lost: 3}})
	f.add(observe.Reporting("blender", observe.Adapter, observe.Failed, "it crashed"))
	w := task.Fold(f.Facts)
	want := []record.Outage{{From: 0, Until: 1, Cause: "it hangs"}, {From: 1, Until: 1, Cause: "forged", Lost: 3}, {From: 2, Cause: "it crashed"}}
	for i := range want {
		want[i].Application, want[i].Source = "blender", observe.Adapter
	}
	if health := w.Applications[0].Sources[0]; !slices.Equal(w.Outages, want) || health.Condition != observe.Failed || health.Refused != 3 || len(w.Steps) != 1 {
		t.Errorf("the outages are %+v, and its health %+v", w.Outages, health)
	}
}

// random returns a recording with some of everything.
func random(r *rand.Rand) *facts {
	f := newFacts()
	var steps []api.Digest
	for i := range 60 {
		digest := api.DigestOf([]byte{byte(r.IntN(4))})
		switch r.IntN(6) {
		case 0:
			f.add(observe.Reporting("blender", observe.Adapter, []observe.Condition{observe.Failed, observe.Working}[r.IntN(2)], "why"))
		case 1:
			f.add(observe.Observation{Application: "editor", Source: observe.Accessibility, Kind: []observe.Kind{observe.Focus, observe.Used, observe.Snapshot}[r.IntN(3)]})
		case 2:
			op := task.Operation{At: api.Time(r.IntN(30)), Terms: []api.Terms{{Effect: api.EffectWrite, Targets: []string{"dest"}}}}
			op.ID, op.Calls = fmt.Sprint("op", i), []api.Call{{Capability: "file.copy", Arguments: api.JSON(`{"dest":"out:a"}`)}}
			op.Result = &record.Receipt{Wrote: map[api.Path]api.Digest{"out:a": digest}}
			f.Operations = append(f.Operations, op)
		default:
			_, after := f.move()
			after.Change.Files = map[string]observe.File{"file": {Digest: digest, Written: r.IntN(2) == 0}}
			steps = append(steps, after.Digest)
		}
	}
	for i := range 40 {
		review := &api.StepReview{Verdict: []string{api.Confirm, api.Revise, api.Exclude, api.Restore}[r.IntN(4)]}
		if review.Verdict == api.Revise {
			review.Verb, review.Arguments = []string{"", "object.rename"}[r.IntN(2)], map[string]api.JSON{"name": fmt.Append(nil, i)}
		}
		gap := &api.Triage{Gap: steps[r.IntN(3)], Verdict: []string{api.Dismiss, api.Reopen}[r.IntN(2)]}
		f.Remarks = append(f.Remarks, record.Remark{Number: 2 * i, Of: steps[r.IntN(len(steps))], Step: review}, record.Remark{Number: 2*i + 1, Gap: gap})
	}
	return f
}

func jumbled[T any](r *rand.Rand, items []T) []T {
	items = slices.Concat(items, items[r.IntN(len(items)):], items[:r.IntN(len(items))])
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func whole(t *testing.T, w *task.Workspace) string {
	all := []any{w.Applications, w.Outages, w.Handoffs, w.Triage, w.Tally(), w.Activity(1000)}
	for _, step := range w.Steps {
		all = append(all, step.View(nil))
	}
	data, err := api.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheFoldConverges(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 11))
		f := random(r)
		want := whole(t, task.Fold(f.Facts))
		f.Observations, f.Operations, f.Remarks = jumbled(r, f.Observations), jumbled(r, f.Operations), jumbled(r, f.Remarks)
		if got := whole(t, task.Fold(f.Facts)); got != want {
			t.Fatalf("seed %d, jumbled:\n%s\nin order:\n%s", seed, got, want)
		}
	}
}

func TestNoReviewRaisesAGradeOrChangesAnObservation(t *testing.T) {
	for seed := range uint64(20) {
		f := random(rand.New(rand.NewPCG(seed, 12)))
		remarks := f.Remarks
		f.Remarks = nil
		first := task.Fold(f.Facts)
		original, before := whole(t, first), first
		for n := range remarks {
			f.Remarks = remarks[:n+1]
			after := task.Fold(f.Facts)
			for i, step := range after.Steps {
				if was := before.Steps[i]; was.Grade.Below(step.Grade) || step.ID != was.ID || step.After.Digest != was.After.Digest {
					t.Fatalf("seed %d, remark %d: step %d went from %+v to %+v", seed, n, i+1, was, step)
				}
			}
			before = after
		}
		if whole(t, first) != original {
			t.Fatalf("seed %d: a review changed what was observed", seed)
		}
	}
}
