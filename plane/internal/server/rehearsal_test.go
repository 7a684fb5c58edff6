package server_test

import (
	"crypto/rand"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// sandbox has a folder attested and taken under live control, and returns it with its root.
func (p *puppet) sandbox() (id, root string) {
	p.Helper()
	id = rand.Text()
	p.allowed(p.do("checker", api.AttestSandbox{Sealed: p.seal("checker", record.Disposal{Scope: p.scope(), Sandbox: id, Agent: p.name, Checked: []string{"disposable", "isolated"}})}))
	consent := record.Consent{Scope: p.scope(), Agent: p.name, At: p.now(), Sandbox: id, Accepted: accepting(record.DiscloseRehearsal, record.DiscloseStop)}
	p.allowed(p.do(p.name, api.ControlSandbox{Sandbox: id, Sealed: p.seal("operator", consent)}))
	root = record.RehearsalRoot(get[record.Sandbox](p.world, id).Fence)
	p.health.Roots = append(p.health.Roots[:2], record.RootOffer{Name: root, Writable: true})
	p.report()
	return id, root
}

// tried registers a recording's candidate, and qualifies it on a dry run that writes dest.
func (p *puppet) tried(r *tape, dest string) api.StartRun {
	p.Helper()
	c := r.analyse()
	p.allowed(p.do("operator", api.RegisterGraph{File: "g.yaml", Source: c.Source}))
	start := api.StartRun{Graph: c.Graph.Name, Ticket: "ART-1", DryRun: true, Inputs: map[string]api.JSON{"source": text("in:a"), "dest": text(dest)}}
	check := p.allowed(p.do("operator", start)).ID
	p.allowed(p.finish(p.take()))
	if p.ended(check, record.Succeeded); c.Registered != record.Qualified {
		p.allowed(p.do("operator", api.CheckGraph{Graph: start.Graph, Run: check}))
	}
	start.DryRun, start.Rehearsal = false, check
	return start
}

func rehearsing(r *tape, sandbox string, start *api.StartRun) api.Rehearse {
	check := start.Rehearsal
	start.Rehearsal, start.Sandbox = "", sandbox
	return api.Rehearse{Recording: r.id, Sandbox: sandbox, Check: check}
}

func TestRehearsal(t *testing.T) {
	w, desk := booth(t, setup{})
	r := w.record(w.consent("desk", "ART-1")).add(copied("a", "b")).stop()
	sandbox, root := desk.sandbox()

	start := desk.tried(r, "out:project")
	outside := rehearsing(r, sandbox, &start)
	w.denied("reviewed")(w.do("operator", outside))
	r.confirmAll()
	w.denied("plan")(w.do("operator", outside))
	r.analyse()
	says(t, w.denied("disposable")(w.do("operator", outside)).Detail, "out:project")
	w.denied("rehearsal")(w.do("operator", start))

	start = desk.tried(r, root+":copy")
	ask := rehearsing(r, sandbox, &start)
	w.denied("consent")(w.do("admin", ask))
	held := w.held(w.do("operator", ask))
	if named := get[record.Request](w, held.Request).Subjects["sandbox"]; named != sandbox {
		t.Errorf("the approval names the sandbox %q", named)
	}
	w.allowed(w.approve("reviewer", held.Request))

	// Nothing else writes in the sandbox, and the grant is for these inputs alone.
	w.denied("sandbox")(w.do("operator", copying(root+":intruder")))
	other := start
	other.Inputs = map[string]api.JSON{"source": text("in:a"), "dest": text("out:project")}
	w.denied("rehearsal")(w.do("operator", other))
	w.denied("rehearsal")(w.do("admin", start))

	run := w.allowed(w.do("operator", start)).ID
	w.denied("rehearsal")(w.do("operator", start))
	w.allowed(desk.finish(desk.take()))
	write := w.event(run, func(p record.Progress) bool { return p.State == record.Held }).Request
	if named := get[record.Request](w, write).Subjects["sandbox"]; named != sandbox {
		t.Errorf("the write's approval names the sandbox %q", named)
	}
	w.allowed(w.approve("reviewer", write))
	w.allowed(desk.finish(desk.take()))
	w.ended(run, record.Succeeded)
	says(t, w.denied("over")(w.do("operator", api.ResumeRun{Run: run})).Detail, "one run")

	op := get[record.Operation](w, write)
	w.allowed(w.judge(op, record.Judging{Accepted: true}))
	w.denied("once")(w.judge(op, record.Judging{Accepted: true}))
	w.verify()
}

func TestOnlyAVerifiedStepWritesInRehearsal(t *testing.T) {
	w, desk := booth(t, setup{})
	sandbox, root := desk.sandbox()
	for _, flaw := range []func(*observe.Observation){
		func(o *observe.Observation) { o.Change.Check = observe.Mismatch },
		func(o *observe.Observation) { o.Change.Unordered = true },
		func(o *observe.Observation) { o.Change.Build = api.DigestOf(nil) },
	} {
		r := w.record(w.consent("desk", "ART-1")).add(copied("a", "b", flaw)).stop().confirmAll()
		start := desk.tried(r, root+":copy")
		says(t, w.denied("grade")(w.do("operator", rehearsing(r, sandbox, &start))).Detail, "copy_1")
		w.allowed(w.do("operator", api.DeleteRecording{Recording: r.id}))
	}

	// A build that is revoked after the analysis.
	r := w.record(w.consent("desk", "ART-1")).add(copied("a", "b")).stop().confirmAll()
	start := desk.tried(r, root+":copy")
	held := w.held(w.do("operator", rehearsing(r, sandbox, &start)))
	w.allowed(w.do("admin", api.RevokeEvidence{Evidence: get[record.Adapter](w, string(goodBuild)).Attestation}))
	w.denied("grade")(w.approve("reviewer", held.Request))
}
