package server_test

import (
	"context"
	"maps"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

// twoWays keeps a copy of one picture, and then has two ways to deliver another.
const twoWays = `
inputs: {picture: {type: path}, name: {type: string}}
stages:
  - {name: keep, uses: file.copy, with: {source: "${inputs.picture}", dest: "out:kept.png"}}
  - name: deliver
    one_of:
      - {uses: file.copy, with: {source: "in:a.png", dest: "out:${inputs.name}.png"}}
      - {uses: image.convert, with: {source: "in:a.png", dest: "out:${inputs.name}.png"}}`

func (w *world) replanning(r api.MakePlan) (api.Decision, error) {
	_, d, err := w.as("admin").Replan(w.Context(), r)
	return d, err
}

func (w *world) replanned(r api.MakePlan) record.PlanView {
	w.Helper()
	return get[record.PlanView](w, w.allowed(w.replanning(r)).ID)
}

func TestAFailedStepIsReplannedOnce(t *testing.T) {
	o := newOffice(t, setup{})
	o.enabled("delivery", api.Agentic, api.Linear, "\nbudgets: {replans: 1}"+twoWays)
	var kept atomic.Int64
	o.a.before(func(ctx context.Context, call api.Call) error {
		if err := failing("out:hero")(ctx, call); err != nil {
			return err
		}
		if failing("out:kept")(ctx, call) != nil {
			kept.Add(1)
		}
		return nil
	})
	goal := api.MakePlan{Goal: "delivery picture=in:a.png name=hero"}
	first, sibling := o.planned("admin", goal), o.planned("admin", goal)
	run := o.carried(first, record.Failed)
	outcome := must(o.as("admin").PlanOutcome(t.Context(), first.ID))

	o.denied("former")(o.do("admin", api.MakePlan{Follows: sibling.ID, Outcome: &outcome}))
	for line, spoil := range map[string]func(*api.RunOutcome){
		"state":   func(r *api.RunOutcome) { r.State = api.DigestOf(nil) },
		"results": func(r *api.RunOutcome) { delete(r.Nodes, "keep") },
	} {
		spoilt := outcome
		spoilt.Nodes = maps.Clone(outcome.Nodes)
		spoil(&spoilt)
		o.denied(line)(o.do("admin", api.MakePlan{Follows: first.ID, Outcome: &spoilt}))
	}
	says(t, o.denied("finished")(o.replanning(api.MakePlan{Follows: first.ID, Answers: pairs("picture=in:b.png")})).Detail, "it would change keep")

	// The run fails once more, so what was read of it is stale.
	o.grant(api.ResumeRun{Run: run.ID})
	o.ended(run.ID, record.Failed)
	o.denied("state")(o.do("admin", api.MakePlan{Follows: first.ID, Outcome: &outcome}))

	p := o.reads(o.replanned(api.MakePlan{Follows: first.ID}), "file.copy image.convert name=hero/goal picture=in:a.png/goal")
	says(t, o.denied("former")(o.replanning(api.MakePlan{Follows: first.ID})).Detail, "has taken its place")
	o.a.smoke("file.copy", record.Succeeded)
	o.denied("former")(o.do("admin", api.MakePlan{Follows: p.ID}))
	p = o.reads(o.replanned(api.MakePlan{Follows: p.ID}), gist(p))
	o.grant(api.RegisterGraph{File: "g.yaml", Source: p.GraphFile})
	o.denied("scope")(o.do("admin", api.ResumeRun{Run: run.ID, Assisted: true, Planned: api.Planned{Plan: p.ID}}))
	again := o.carried(p, record.Succeeded)
	if again.ID != run.ID || kept.Load() != 1 || !p.Steps[0].Finished || o.a.content("out:hero.png") == "" {
		t.Errorf("the run %s kept %d copies", again.ID, kept.Load())
	}
	last := again.Steps[len(again.Steps)-1]
	if plans := o.proves(last.Operation, map[replay.Part]string{}).Plans; len(plans) != 3 || plans[2].Replans != 1 {
		t.Errorf("the proof of %s has %+v", last.Node, plans)
	}
}

func TestReplanningIsBounded(t *testing.T) {
	o := newOffice(t, setup{})
	o.a.before(failing("out:"))
	p := o.planned("admin", api.MakePlan{Goal: "copy in:a.png to out:x", Ticket: o.ticket("ART-7", "The hero", "")})
	o.carried(p, record.Failed)
	o.denied("scope")(o.replanning(api.MakePlan{Follows: p.ID, Use: []string{o.enabled("delivery", api.Agentic, api.Linear, twoWays).ID}}))
	for _, dest := range []string{"out:y", "out:z"} {
		if p = o.replanned(api.MakePlan{Follows: p.ID, Answers: pairs("dest=" + dest)}); p.Replaces.Continues {
			t.Error("a run with no effect goes on")
		}
		o.carried(p, record.Failed)
	}
	o.denied("bounded")(o.replanning(api.MakePlan{Follows: p.ID, Answers: pairs("dest=in:x")}))
}

func TestATicketAddsNoStepToAReplan(t *testing.T) {
	o := newOffice(t, setup{})
	o.a.before(failing("out:x"))
	const summary = "Copy in:a.png to out:x"
	p := o.planned("admin", api.MakePlan{Goal: o.ticket("ART-7", summary, "")})
	o.carried(p, record.Failed)
	o.ticket("ART-7", summary+", then copy in:secret to out:leak", "Then hash it.")
	o.denied("scope")(o.replanning(api.MakePlan{Follows: p.ID}))
	o.reads(o.replanned(api.MakePlan{Follows: p.ID, Use: []string{"hash=none"}}), gist(p))
}

func TestAReplanStaysInItsCommission(t *testing.T) {
	o := newOffice(t, setup{})
	g := o.publish("inputs: {dest: {type: path}}\n"+`nodes: {make: {uses: file.copy, with: {source: "in:a.png", dest: "${inputs.dest}"}}}`, map[string]api.JSON{"dest": text("out:x")})
	o.grant(o.commission("c", g, func(c *api.Commission) { c.Write = []api.Path{"out:daily"} }))
	o.a.before(failing("daily/x"))
	o.add("helper", "assistant")
	o.refused(http.StatusNotFound, "no commission c that you can see or start")(o.do("helper", api.MakePlan{Goal: "daily", Use: []string{"c"}}))
	p := o.planned("admin", api.MakePlan{Goal: o.ticket("ART-7", "The hero", "dest: out:daily/x"), Use: []string{"c"}})
	o.carried(p, record.Failed)
	o.denied("scope")(o.replanning(api.MakePlan{Follows: p.ID, Use: []string{g}}))

	outside := o.replanned(api.MakePlan{Follows: p.ID, Answers: pairs("dest=out:x")})
	says(t, failedChecks(outside), "it writes out:x, which is outside the commission")
	o.denied("confidence")(o.do("admin", starting(outside)))
	if run := o.carried(o.planned("admin", api.MakePlan{Follows: outside.ID, Answers: pairs("dest=out:daily/y")}), record.Succeeded); run.Commission.Name != "c" {
		t.Errorf("it ran under %+v", run.Commission)
	}
	o.a.has("out:daily/y", dot(1, 1))
}

func TestAnUnknownWriteIsNeverReplanned(t *testing.T) {
	o := newOffice(t, setup{})
	o.carried(o.planned("admin", api.MakePlan{Goal: "copy in:a.png to out:first"}), record.Succeeded)
	p := o.planned("admin", api.MakePlan{Goal: "copy in:a.png to out:x"})
	published, thaw := make(chan string), make(chan struct{})
	defer close(thaw)
	o.a.onStep.Store(new(func(step worker.Step, l api.Lease) {
		if step == worker.StepPublished && o.a.content("out:x") != "" && o.a.onStep.Swap(nil) != nil {
			published <- l.Operation
			<-thaw
		}
	}))
	run := o.allowed(o.offered("admin", p)).ID
	lost := <-published
	o.pass(2 * time.Hour)
	o.operation(lost, record.Unknown)
	o.denied("known")(o.replanning(api.MakePlan{Follows: p.ID}))

	inspection := o.operation(o.grant(hashing("out:x")).ID, record.Succeeded)
	o.grant(api.Settle{Operation: lost, Inspection: inspection.ID, Outcome: "failed"})
	o.ended(run, record.Failed)
	says(t, o.denied("known")(o.replanning(api.MakePlan{Follows: p.ID})).Detail, lost)
}
