package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/engine"
)

const oneCopy = `nodes: {make: {uses: file.copy, with: {source: "in:a", dest: "out:x"}}}`

func TestAStepNeedsItsRequestersOwnPermission(t *testing.T) {
	w, a, _ := studio(t, setup{files: engine.Files{
		"x.cedar": `forbid (principal in Group::"contractors", action == Action::"operation.submit", resource);`,
	}})
	w.add("oli", "operator")
	a.write("in:a", "art")
	g := w.publish(oneCopy, nil)
	w.grant(api.UpdatePrincipal{Name: "oli", Grant: api.Grant{Roles: []string{"operator"}, Groups: []string{"contractors"}}})
	id := w.allowed(w.do("oli", api.StartRun{Graph: g})).ID
	says(t, w.ended(id, record.Failed).Cause, "x.cedar")

	w.grant(api.UpdatePrincipal{Name: "oli", Grant: api.Grant{Roles: []string{"auditor"}}})
	w.denied("permitted")(w.do("oli", api.ResumeRun{Run: id}))
	w.grant(api.ResumeRun{Run: id})
	w.ended(id, record.Failed)
	a.has("out:x", "")
}

func TestWhoeverResumesARunCannotApproveInIt(t *testing.T) {
	w, _, _ := studio(t, setup{})
	w.add("oli", "operator")
	id := w.allowed(w.do("oli", api.StartRun{Graph: w.publish(`nodes: {ok: {approval: "Ship?"}}`, nil)})).ID
	w.allowed(w.do("admin2", api.Reject{Request: w.event(id, at("ok", record.Held)).Request}))
	w.ended(id, record.Failed)
	w.grant(api.ResumeRun{Run: id})
	held := w.event(id, func(p record.Progress) bool { return at("ok", record.Held)(p) && p.Round == 1 })
	w.held(w.approve("admin", held.Request))
	w.allowed(w.approve("admin2", held.Request))
	w.ended(id, record.Succeeded)
}

func TestNothingStartsAfterAResumptionUntilTheReadBack(t *testing.T) {
	w, a, b := studio(t, setup{})
	a.write("in:a", "art")
	b.write("far:a", "art")
	g := w.publish(`
nodes:
  make: {uses: file.copy, with: {source: "in:a", dest: "out:x"}}
  ship: {uses: file.copy, with: {source: "far:a", dest: "far:x"}, after: make}
`, nil)
	b.stop()
	id := w.grant(api.StartRun{Graph: g}).ID
	queued := w.event(id, at("ship", record.Queued)).Operation
	w.grant(api.StopRun{Run: id})
	w.operation(queued, record.Cancelled)
	a.write("out:x", "tampered")
	b.start()
	w.grant(api.ResumeRun{Run: id})
	says(t, w.ended(id, record.Failed).Cause, "out:x")
	b.has("far:x", "")

	// A person's cancelling is not tried again.
	a.write("out:x", "art")
	b.stop()
	w.grant(api.ResumeRun{Run: id})
	w.grant(api.Cancel{Operation: w.event(id, func(p record.Progress) bool { return at("ship", record.Queued)(p) && p.Round == 2 }).Operation})
	says(t, w.ended(id, record.Failed).Cause, "cancelled")
}

func TestARunOutlastsALongStop(t *testing.T) {
	w, a, _ := studio(t, setup{})
	a.write("in:a", "art")
	g := w.publish(oneCopy, nil)
	a.stop()
	id := w.grant(api.StartRun{Graph: g}).ID
	first := w.event(id, at("make", record.Queued)).Operation
	w.grant(api.StopWorkspace{})
	w.pass(25 * time.Hour)
	w.event(id, func(p record.Progress) bool { return at("make", record.Queued)(p) && p.Operation != first })
	w.grant(api.ResumeWorkspace{})
	a.start()
	w.ended(id, record.Succeeded)
}

func TestARunWaitsOutASuspensionAndEndsWithItsCommission(t *testing.T) {
	page := sourcetest.NewConfluenceStandIn(t, "How to", "<p>one</p>")
	w, a, _ := studio(t, setup{}, "hosts: []", fmt.Sprintf("hosts: [%q]", page.Host))
	a.write("in:a", "art")
	g := w.publish(`
nodes:
  rest: {wait: 30m}
  make: {uses: file.copy, with: {source: "in:a", dest: "out:${run.id}"}, after: rest}
`, nil)
	w.grant(w.commission("c", g, func(c *api.Commission) { c.Procedure, c.Schedule = page.Address, "@every 40m" }))
	id := w.grant(startC).ID
	page.Fail(sourcetest.Status(http.StatusNotFound))
	w.pass(time.Minute)
	w.until("no answer", func() bool { return get[record.CommissionView](w, "c").Problems != nil })
	w.pass(11 * time.Minute)
	w.becomes(record.KindCommission, "c", record.Suspended, "procedure_unreachable")
	w.pass(30 * time.Minute)
	w.until("the step's refusal", func() bool { return w.count("operation.submit", api.Deny) == 1 })
	page.Recover()
	w.pass(time.Minute)
	w.ended(id, record.Succeeded)
	if c := get[record.CommissionView](w, "c"); c.Used != 1 || c.Next.Sub(c.Since) < 39*time.Minute {
		t.Errorf("a time that was missed during the suspension counts: %+v", c)
	}

	id = w.grant(startC).ID
	w.grant(api.RevokeCommission{Name: "c"})
	says(t, w.ended(id, record.Failed).Cause, "was revoked")
}

func TestAStoppedScheduleIsRefusedOnce(t *testing.T) {
	w, a, _ := studio(t, setup{})
	a.write("in:a", "art")
	g := w.publish(stamp, nil)
	w.grant(api.StopWorkspace{})
	w.grant(w.commission("c", g, func(c *api.Commission) { c.Schedule = "@every 1m" }))
	for range 4 {
		w.pass(time.Minute)
		time.Sleep(300 * time.Millisecond) // jobs read the clock five times a second
	}
	w.grant(api.ResumeWorkspace{})
	w.pass(time.Minute)
	w.until("a run", func() bool { return get[record.Commission](w, "c").Used > 0 })
	if refusals := w.count("run.start", api.Deny); refusals > 1 {
		t.Errorf("%d refusals were logged", refusals)
	}
}
