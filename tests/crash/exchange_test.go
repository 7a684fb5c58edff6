package crash

import (
	"errors"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
)

// A moment picks out exchanges at the proxy.
type moment func(*exchange) bool

func before(action api.Action) moment {
	return func(x *exchange) bool { return x.route == action.Action() && x.reply == nil }
}

func after(action api.Action) moment {
	return func(x *exchange) bool { return x.route == action.Action() && x.reply != nil }
}

func offered(x *exchange) bool {
	_, ok := x.offer()
	return ok
}

// A write is offered and finished twice: as its dry run, and then for real.
func TestKillingThePlaneAtEachExchange(t *testing.T) {
	t.Parallel()
	once, twice := []string{straight}, []string{reoffered}
	for _, test := range []struct {
		name   string
		at     moment
		nth    int32
		states []string
	}{
		{"submission unsent", before(api.Submit{}), 1, once},
		{"dry run's offer lost", offered, 1, once},
		{"dry run's receipt unsent", before(api.Finish{}), 1, once},
		{"dry run's receipt unanswered", after(api.Finish{}), 1, once},
		{"submission unanswered", after(api.Submit{}), 1, once},
		{"approval unsent", before(api.Approve{}), 1, once},
		{"approval unanswered", after(api.Approve{}), 1, []string{straight, reoffered}}, // the kill may or may not take an offer with it
		{"offer lost", offered, 2, twice},
		{"receipt unsent", before(api.Finish{}), 2, once},
		{"receipt unanswered", after(api.Finish{}), 2, once},
	} {
		t.Run(test.name, func(t *testing.T) {
			eachStore(t, func(w *world) {
				a := w.ambush(test.at, test.nth)
				s := w.workstation(w.proxy.URL)
				held := a.insist("operator", resize("a.png"), api.Hold)
				var approval api.Approve
				a.survive(func() (err error) {
					approval, err = w.approval(held.ID)
					return err
				})
				approved := a.insist("reviewer", approval, api.Allow)
				a.recover()
				w.granted(held.ID)
				w.wrote(held.ID, "a.png")
				s.await(reached(worker.StepSent, held.ID), 1)

				// Long afterwards, and on another process, the keys still stand for those decisions.
				again := []api.Decision{a.insist("operator", resize("a.png"), api.Hold), a.insist("reviewer", approval, api.Allow)}
				if !reflect.DeepEqual(again, []api.Decision{held, approved}) {
					w.Errorf("the callers heard %+v and %+v, and then %+v", held, approved, again)
				}
				s.performed("a.png", 1)
				x := w.verify()
				x.holds(held)
				x.holds(approved)
				if a.unheard.ID != "" {
					x.holds(a.unheard)
				}
				// The dry run and the write are each allowed once.
				got := [...]int{x.count(api.Submit{}, api.Hold), x.count(api.Submit{}, api.Allow), x.count(api.Approve{}, api.Allow), x.count(api.Approve{}, api.Deny)}
				if want := [...]int{1, 2, 1, 0}; got != want {
					w.Errorf("holds, operations, approvals and refused approvals are %v, want %v", got, want)
				}
				x.went(held.ID, test.states...)
			})
		})
	}
}

// An ambush kills the plane once, at an exchange, which it drops.
type ambush struct {
	w      *world
	sprung chan struct{}
	// unheard is the decision in the reply that was dropped, if there was one.
	unheard   api.Decision
	recovered bool
}

func (w *world) ambush(at moment, nth int32) *ambush {
	a := &ambush{w: w, sprung: make(chan struct{})}
	var seen atomic.Int32
	w.proxy.listen(func(x *exchange) error {
		if !at(x) || seen.Add(1) != nth {
			return nil
		}
		w.proxy.cut()
		x.plane.Kill()
		_ = json.Unmarshal(x.reply, &a.unheard) // not every exchange has one
		close(a.sprung)
		return errCut
	})
	return a
}

// recover waits for the kill, and starts the next plane unless it has already.
func (a *ambush) recover() {
	a.w.Helper()
	select {
	case <-a.sprung:
	case <-a.w.ctx.Done():
		a.w.Fatal("the plane was never killed")
	}
	if !a.recovered {
		a.recovered = true
		a.w.serve()
	}
}

// survive makes a request again if the kill came in its way.
func (a *ambush) survive(request func() error) {
	a.w.Helper()
	err := request()
	if errors.Is(err, api.ErrUnreachable) && !a.recovered {
		a.recover()
		err = request()
	}
	a.w.must(err)
}

// insist asks for an action through the proxy, always under the same key.
func (a *ambush) insist(name string, action api.Action, want api.Verdict) (d api.Decision) {
	a.w.Helper()
	a.survive(func() (err error) {
		d, err = a.w.clientAt(a.w.proxy.URL, name).DoOnce(a.w.ctx, action.Action(), action)
		return err
	})
	if d.Verdict != want {
		a.w.Fatalf("%+v; want %s", d, want)
	}
	return d
}
