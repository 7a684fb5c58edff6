package server_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

// commissioned is a studio with a commission c of a graph that hashes and then copies.
func commissioned(t *testing.T) (w *world, a, b *station, g string) {
	w, a, b = studio(t, setup{})
	a.write("in:a", "art")
	g = w.publish(`
nodes:
  look: {uses: file.hash, with: {source: "in:a"}, retries: 1}
  make: {uses: file.copy, with: {source: "in:a", dest: "out:${run.id}"}, after: look}
`, nil)
	w.grant(w.commission("c", g, nil))
	return w, a, b, g
}

var startC = api.StartRun{Commission: "c"}

func (w *world) impact(of string) (authority []string, operations map[string]record.State) {
	var impact record.Impact
	must(0, w.as("auditor").Impact(w.Context(), of, -1, &impact))
	operations = map[string]record.State{}
	for _, r := range impact.Authority {
		if r.Kind != record.KindRun {
			authority = append(authority, r.ID)
		}
	}
	for _, r := range impact.Operations {
		operations[r.ID] = r.State
	}
	return authority, operations
}

func TestRevokedEvidenceRecallsAllThatRestsOnIt(t *testing.T) {
	w, a, _, g := commissioned(t)
	before := w.ran(startC, record.Succeeded)
	alone := w.operation(w.grant(hashing("in:a")).ID, record.Succeeded)
	judgment := get[record.Casebook](w, get[record.Capability](w, "file.copy").Track()).Cases[0].Judgment

	// The step that waits is of another capability, so only its graph connects it with the evidence.
	a.stop()
	id := w.grant(startC).ID
	waiting := w.event(id, at("look", record.Queued)).Operation
	falling, relied := w.impact(judgment.Short())
	if !slices.Equal(falling, []string{"file.copy", g, "c"}) || relied[before.Steps[1].Operation] != record.Succeeded || relied[waiting] != record.Queued || relied[alone.ID] != "" {
		t.Errorf("the impact is %v, and %v", falling, relied)
	}

	w.grant(api.RevokeEvidence{Evidence: judgment})
	a.start()
	w.operation(w.grant(hashing("in:a")).ID, record.Succeeded) // what did not rest on it goes on
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "evidence")
	w.becomes(record.KindGraph, g, record.Suspended, "capability")
	w.becomes(record.KindCommission, "c", record.Suspended, "graph")
	w.waits(waiting, "c is suspended")

	// It is a pilot again, and the revoked case no longer counts.
	w.denied("smoke")(w.do("admin", api.ResumeCapability{Name: "file.copy"}))
	a.smoke("file.copy", record.Succeeded)
	w.grant(api.ResumeCapability{Name: "file.copy"})
	w.denied("evidence")(w.do("admin", api.PromoteCapability{Name: "file.copy"}))
	w.grant(api.ResumeGraph{Graph: g})
	w.denied("capabilities")(w.do("admin", api.ResumeCommission{Name: "c"}))
	a.accept("ART-2")
	w.allowed(w.review("admin2"))
	w.grant(api.PromoteCapability{Name: "file.copy"})
	w.grant(api.ResumeCommission{Name: "c"})
	w.proves(w.ended(id, record.Succeeded).Steps[1].Operation, map[replay.Part]string{
		replay.PartCommission: granted("commission.create") + granted("commission.resume"),
		replay.PartGraph:      "graph.certify " + granted("graph.publish") + granted("graph.resume"),
		replay.PartCapability: granted("capability.promote"),
	})
	if falling, relied = w.impact(string(judgment)); falling != nil || relied[before.Steps[1].Operation] == "" || relied[waiting] != "" {
		t.Errorf("afterwards the impact is %v, and %v", falling, relied)
	}
}

// With the plane forbidden to check anything again, only the epoch stands in the way.
func TestNoStartAfterARevocationWhateverTheMonitorDoes(t *testing.T) {
	w := newWorld(t, setup{files: engine.Files{"no.cedar": `forbid (principal, action == Action::"capability.recheck", resource);`}})
	p := w.puppet("ws").pilot("file.hash")
	id := w.grant(hashing("in:a")).ID
	w.grant(api.RevokeEvidence{Evidence: get[record.Capability](w, "file.hash").Smoke.Receipt})
	p.idle("its smoke was revoked")
	w.waits(id, "checked since the last recall")
}

func TestRetirementSuspendsNothingAndRevocationDoes(t *testing.T) {
	w, _, _, g := commissioned(t)
	third, d, err := w.as("admin").Invite(t.Context(), invitation("admin3", "admin"))
	w.allowed(w.approve("admin2", w.held(d, err).Request))
	w.allowed(w.join(third, ""))
	w.second = "admin3"
	w.grant(api.RetirePrincipal{Name: "admin2"})
	w.ran(startC, record.Succeeded)

	late := must(w.as("auditor").Status(t.Context())).Entries
	w.grant(api.RevokeKey{Principal: "admin2", From: late})
	w.ran(startC, record.Succeeded)
	w.denied("keys")(w.do("admin", api.RevokeKey{Principal: api.Plane}))

	w.grant(api.RevokeKey{Principal: "admin2", From: 0})
	w.denied("commission")(w.do("admin", startC))
	w.becomes(record.KindGraph, g, record.Suspended, "capability", "evidence")
	if falling, _ := w.impact("admin2"); len(falling) != 5 {
		t.Errorf("the impact is %v", falling)
	}
}

func TestAFailedSmokeSuspends(t *testing.T) {
	w, a, b, g := commissioned(t)
	a.before(failing("copy.txt"))
	b.before(failing("copy.txt"))
	w.pass(24 * time.Hour)
	w.until("the daily smoke", func() bool {
		w.pass(10 * time.Minute)
		w.operation(w.grant(hashing("in:a")).ID, record.Succeeded) // so that the agent has been seen since
		time.Sleep(300 * time.Millisecond)                         // jobs read the clock five times a second
		return get[record.Capability](w, "file.copy").State == record.Suspended
	})
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "smoke")
	w.becomes(record.KindGraph, g, record.Suspended, "capability")

	a.before(failing("nothing"))
	a.smoke("file.copy", record.Succeeded)
	w.grant(api.ResumeCapability{Name: "file.copy"})
	w.becomes(record.KindCapability, "file.copy", record.Production)
}

func TestFieldResultsBelowTheFloorSuspend(t *testing.T) {
	w, a, _, _ := commissioned(t)
	// A person's own mistakes say nothing of the provider.
	for range 6 {
		w.operation(w.grant(copying("in:cases")).ID, record.Failed)
	}
	a.before(failing("cases/"))
	for range 4 {
		a.attempt("", record.Failed)
	}
	w.ran(startC, record.Succeeded)
	a.attempt("", record.Failed)
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "field")
	w.becomes(record.KindCommission, "c", record.Suspended, "graph")
}

func TestANewBuildPausesOnlyItsAgent(t *testing.T) {
	w, a, b, _ := commissioned(t)
	b.write("far:a", "art")
	b.stop()
	b.build.Store("2")
	b.before(failing("hello.txt"))
	b.start()
	w.until("the smoke that can pass", func() bool { return len(get[record.Agent](w, "b").Builds["file"].Passed) == 1 })
	b.smoke("file.hash", record.Failed)
	paused := w.grant(hashing("far:a")).ID
	w.waits(paused, "new build")
	w.ran(startC, record.Succeeded)
	a.has("in:a", "art")

	b.before(failing("nothing"))
	b.smoke("file.hash", record.Succeeded)
	w.operation(paused, record.Succeeded)
}

func TestARewordedContractInherits(t *testing.T) {
	w, a, _, g := commissioned(t)
	contract, _ := contracts.Find("file.copy")
	revise := func(change func()) {
		change()
		w.grant(api.AddCapability{Contract: contract})
		w.becomes(record.KindCommission, "c", record.Suspended, "revised")
		a.smoke("file.copy", record.Succeeded)
	}
	revise(func() { contract.TimeLimit++ })
	w.denied("narrower")(w.do("admin", api.InheritCapability{Name: "file.copy"}))
	revise(func() { contract.TimeLimit, contract.Summary = 60, "Duplicate a file." })
	w.grant(api.InheritCapability{Name: "file.copy"})
	w.becomes(record.KindGraph, g, record.Published)
	w.proves(w.ran(startC, record.Succeeded).Steps[1].Operation, map[replay.Part]string{
		replay.PartCapability: granted("capability.promote") + granted("capability.inherit"),
		replay.PartSmoke:      strings.Repeat("capability.smoke "+performed, 2),
	})
	w.attemptsAre(2)
}
