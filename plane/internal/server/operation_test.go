package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

func (p *puppet) idle(why string) {
	p.Helper()
	if p.poll(true).Offer != nil {
		p.Fatalf("work started although %s", why)
	}
}

func (w *world) waits(id, says string) {
	w.Helper()
	if got := w.operation(id, record.Queued).WaitsFor; !strings.Contains(got, says) {
		w.Errorf("it waits for %q, want %q", got, says)
	}
}

func TestOnlyAPassQualifies(t *testing.T) {
	w := newWorld(t, setup{})
	p, qualify := w.puppet("ws"), api.QualifyCapability{Name: "file.hash"}
	w.denied("capability")(w.do("admin", hashing("in:a")))
	w.denied("state")(w.do("admin", api.PilotCapability{Name: "file.hash"}))
	fail := func(r record.Receipt) record.Receipt { return ending(r, record.OutcomeFailed) }
	skip := func(r record.Receipt) record.Receipt { return ending(r, record.OutcomeSkipped) }
	for says, change := range map[string]func(record.Receipt) record.Receipt{
		"failed":          fail,
		"skipped":         skip,
		"checked nothing": func(r record.Receipt) record.Receipt { r.Checks = r.Checks[:1]; return r },
	} {
		p.smoke("file.hash", nil) // an earlier pass does not hide it
		p.smoke("file.hash", change)
		if line := w.denied("smoke")(w.do("admin", qualify)); !strings.Contains(line.Detail, says) {
			t.Errorf("got %q, want %q", line.Detail, says)
		}
	}

	p.pilot("file.hash")
	p.smoke("file.hash", fail)
	p.smoke("file.hash", skip)
	w.denied("capability")(w.do("admin", hashing("in:a")))
	resume := api.ResumeCapability{Name: "file.hash"}
	w.denied("smoke")(w.do("admin", resume))
	p.smoke("file.hash", nil)
	w.denied("capability")(w.do("admin", hashing("in:a")))
	w.allowed(w.approve("admin2", w.held(w.do("admin", resume)).Request))
	w.allowed(w.do("admin", hashing("in:a")))
}

func TestTwoWritesToOneTargetNeverOverlap(t *testing.T) {
	w := newWorld(t, setup{})
	shared := []record.RootOffer{{Name: "in", Shared: true}, {Name: "out", Writable: true, Shared: true}}
	a, b := w.puppet("a", shared...).pilot("file.copy"), w.puppet("b", shared...)
	a.queue("out:Caf\u00e9")
	blocked, free := b.queue("out:cafe\u0301/inside"), b.queue("out:elsewhere")

	running := a.take()
	if got := b.take(); got.Operation != free {
		t.Fatalf("%s started, want %s", got.Operation, free)
	} else {
		w.allowed(b.finish(got))
	}
	b.idle("its target is locked")
	w.waits(blocked, running.Operation)
	if denials := w.count("operation.start", api.Deny); denials != 1 {
		t.Errorf("the one refusal was logged %d times", denials)
	}
	w.allowed(a.finish(running))
	if got := b.take().Operation; got != blocked {
		t.Errorf("%s started, want %s", got, blocked)
	}
}

func TestALapsedWriteIsUnknownUntilAccountedFor(t *testing.T) {
	for name, account := range map[string]func(*puppet, record.Receipt) record.State{
		"a late receipt": func(p *puppet, r record.Receipt) record.State {
			p.allowed(p.finish(r))
			return record.Succeeded
		},
		"an operator": func(p *puppet, r record.Receipt) record.State {
			inspect := func(path string) api.Settle {
				id := p.allowed(p.do("admin", hashing(path))).ID
				p.allowed(p.finish(p.take()))
				return api.Settle{Operation: r.Operation, Inspection: id, Outcome: "failed"}
			}
			p.denied("inspection")(p.do("admin", inspect("out:other")))
			p.allowed(p.do("admin", inspect("out:a")))
			p.denied("lease")(p.finish(r))
			return record.Failed
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, setup{})
			p := w.puppet("ws").pilot("file.copy", "file.hash")
			first, second := p.queue("out:a"), p.queue("out:A")
			receipt := p.take()
			w.restart()
			w.pass(2 * time.Hour)
			w.operation(first, record.Unknown)
			p.idle("nobody knows what is at its target")

			w.operation(first, account(p, receipt))
			if got := p.take().Operation; got != second {
				t.Errorf("%s started, want %s", got, second)
			}
		})
	}
}

func TestOnlyASignedNotStartedOffersAWriteAgain(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	p.queue("out:a")
	lost := p.take()
	p.holding = nil
	if reply := p.poll(false); reply.Offer != nil || !slices.Equal(reply.Ask, []api.Lease{lost.Lease}) {
		t.Fatalf("after a lost offer: %+v", reply)
	}
	w.allowed(p.finish(ending(lost, record.OutcomeNotStarted)))
	again := p.take()
	w.denied("lease")(p.finish(lost))
	if w.allowed(p.finish(again)); again.Fence != 2 {
		t.Errorf("fence %d", again.Fence)
	}
	w.denied("lease")(p.finish(ending(again, record.OutcomeNotStarted)))
}

func TestReadsAreRetriedAndWaitsExpire(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.hash")
	id := w.allowed(w.do("admin", hashing("in:a"))).ID
	for range 5 {
		w.operation(id, record.Queued)
		p.take()
		w.pass(2 * time.Hour)
	}
	w.operation(id, record.Failed)

	id = w.allowed(w.do("admin", hashing("in:a"))).ID
	w.waits(id, "offline")
	w.pass(25 * time.Hour)
	w.operation(id, record.Expired)
}

func TestFalseReceiptsAreRefused(t *testing.T) {
	w := newWorld(t, setup{})
	p, other := w.puppet("ws").pilot("file.copy"), w.puppet("other")
	p.queue("out:a")
	r := p.take()
	w.denied("signed")(other.finish(r))
	for _, lie := range []func(*record.Receipt){
		func(r *record.Receipt) { r.Checks = nil },
		func(r *record.Receipt) { r.Checks = []record.Check{{Phase: record.Live, Name: "written"}} },
		func(r *record.Receipt) { r.Wrote = map[api.Path]api.Digest{"out:b": api.DigestOf(nil)} },
		func(r *record.Receipt) { r.Request = api.DigestOf(nil) },
	} {
		lying := r
		lie(&lying)
		w.denied("success")(p.finish(lying))
	}
	w.allowed(p.finish(r))
}

func TestCancelling(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	running, queued := p.queue("out:a"), p.queue("out:b")
	r := p.take()
	w.allowed(w.do("admin", api.Cancel{Operation: queued}))
	w.allowed(w.do("admin", api.Cancel{Operation: running}))
	if reply := p.poll(false); reply.Offer != nil || !slices.Equal(reply.Stop, []api.Lease{r.Lease}) {
		t.Fatalf("after cancelling: %+v", reply)
	}
	w.allowed(p.finish(ending(r, record.OutcomeCancelled)))
	w.denied("open")(w.do("admin", api.Cancel{Operation: running}))
}

func TestAStartIsDecidedAtThatMoment(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	id := p.queue("out:a")
	for says, change := range map[string]func(bool){
		"paused":              func(on bool) { p.health.Paused = on },
		"no working provider": func(on bool) { p.health.Providers[0].Healthy = !on },
		"read-only":           func(on bool) { p.health.Roots[1].Writable = !on },
	} {
		if change(true); !p.poll(true).Report {
			t.Fatal("the plane did not ask for the new health")
		}
		p.report()
		p.idle(says)
		w.waits(id, says)
		change(false)
		p.report()
	}
	w.allowed(w.do("admin", api.RevokeKey{Principal: "admin2"}))
	p.idle("its approval is void")
}

func TestADeniedStartIsTriedAgainWhenItsGateSays(t *testing.T) {
	w := newWorld(t, setup{files: engine.Files{"fabric/operation/start/freeze.rego": `package fabric.operation.start

import data.lib.clock
import input.records.operation as op

requires["thaw"] := {"says": "the time on its ticket has come"}

met contains "thaw" if op.mode == "smoke"

met contains "thaw" if {
	op.mode == "live"
	clock.reached(op.ticket)
}

output := {"retry_at": op.ticket}
`}})
	p := w.puppet("ws").pilot("file.hash")
	submit := hashing("in:a")
	submit.Ticket = api.At(time.Now().Add(time.Second)).String()
	id := w.allowed(w.do("admin", submit)).ID
	if got := p.take().Operation; got != id || w.count("operation.start", api.Deny) > 1 {
		t.Errorf("%s started, after %d denials", got, w.count("operation.start", api.Deny))
	}
}

func TestASharedRootGoesToAnAgentThatCanWriteIt(t *testing.T) {
	w := newWorld(t, setup{})
	w.puppet("a", record.RootOffer{Name: "in", Shared: true}, record.RootOffer{Name: "out", Shared: true}).pilot("file.copy")
	w.puppet("b", record.RootOffer{Name: "in", Shared: true}, record.RootOffer{Name: "out", Shared: true, Writable: true})
	submit := copying("out:a")
	submit.DryRun = true
	if agent := w.operation(w.allowed(w.do("admin", submit)).ID, record.Queued).Agent; agent != "b" {
		t.Errorf("it went to %s", agent)
	}
}

func TestARunThatCouldMeanTwoAgentsIsRefused(t *testing.T) {
	w := newWorld(t, setup{})
	w.puppet("a").pilot("file.hash")
	w.puppet("b")
	submit := hashing("in:./x")
	w.refused(http.StatusUnprocessableEntity, "--agent")(w.do("admin", submit))
	w.denied("permitted")(w.do("auditor", submit))
	w.denied("agent")(w.do("admin", hashing("nowhere:x")))
	w.allowed(w.do("admin", api.RetirePrincipal{Name: "a"}))
	if op := w.operation(w.allowed(w.do("admin", submit)).ID, record.Queued); op.Agent != "b" || op.Sources[0] != "in:x" {
		t.Errorf("got %+v", op)
	}
	submit.Agent = "a"
	w.denied("agent")(w.do("admin", submit))
}
