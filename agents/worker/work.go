package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

var (
	errStopped  = job.Interruption{Why: "it was cancelled", Comfort: ", and nothing was written"}
	errShutdown = job.Interruption{Why: "the agent was shut down", Comfort: ", and nothing was written; run it again"}
	errPaused   = errors.New("the agent is paused; run `fabric-agent resume` on its workstation")
	errNeverRan = errors.New("the offer did not reach the agent, or the agent refused it or restarted; its log says which")
)

// accept runs an offer if it can be proved. One that cannot is not even held: nothing in
// it is known to be true, and the plane will ask about any lease that it did start.
func (a *agent) accept(offer *api.Offer, q *question, tree tlog.Tree) bool {
	o, err := prove(offer, a.self, q.Nonce, tree)
	if err == nil && q.Busy {
		err = errors.New("the agent had asked for none")
	}
	if err != nil {
		a.Log.Error("refused an offer", "cause", err)
		a.leases.wasted(a.nudge)
		return false
	}
	ctx, cancel := context.WithCancelCause(a.working)
	if !a.leases.hold(o.Lease, cancel) {
		cancel(nil)
		return false
	}
	a.workers.Go(func() {
		defer cancel(nil)
		a.OnStep(StepOffered, o.Lease)
		result := a.work(ctx, o, q.sent)
		a.leases.ended(o.Lease)
		a.nudge()
		a.conclude(result)
	})
	return true
}

// work takes an order to its outcome.
func (a *agent) work(ctx context.Context, o *order, sent stopwatch) account {
	ctx, cancel := context.WithTimeoutCause(ctx, o.lifetime-sent.elapsed(), errExpired)
	defer cancel()
	station := a.station.Load()
	ctx, controlled := a.home.tether(ctx, o, station.rehearsal)
	// The timer does not run while the machine sleeps.
	alive := func() error {
		if sent.elapsed() >= o.lifetime {
			return errExpired
		}
		return cmp.Or(context.Cause(ctx), a.home.halted(), controlled())
	}
	if err := a.admit(o, alive); err != nil {
		return a.handBack(o, err)
	}
	// Hand-offs come before the start, so that a crash during a long download leaves no write unknown.
	j, calls, err := o.unpack()
	j.Providers, j.Roots, j.Scratch, j.Sandbox = station.providers, station.roots, a.home.scratch(), station.sandbox
	j.Private, j.Memory = a.home.guard().Private, provider.Memory(a.home.memory())
	c := &courier{link: a.link, order: o}
	defer c.discard()
	if err == nil {
		err = c.serve(ctx, &j, station.sends)
	}
	result, started := job.Refuse(err), err == nil
	if started {
		if err := a.start(o, station, alive); err != nil {
			return a.handBack(o, err)
		}
		a.leases.used()
		a.OnStep(StepStarted, o.Lease)
		j.Performed = func() { a.OnStep(StepPerformed, o.Lease) }
		j.Published = func() { a.OnStep(StepPublished, o.Lease) }
		if o.writes() {
			j.Write = alive
		}
		result = job.Run(ctx, j)
	}
	switch {
	case result.Outcome != record.OutcomeFailed:
	case errors.Is(result.Err, errStopped):
		result.Outcome = record.OutcomeCancelled
	case errors.Is(result.Err, errShutdown) && (!started || !o.writes()):
		return a.unstarted(o.Lease, errShutdown)
	}
	return account{o.Lease, result, &o.operation, calls}
}

// admit returns nil if the order may start now. It records nothing.
func (a *agent) admit(o *order, alive func() error) error {
	if a.home.paused() {
		return errPaused
	}
	if err := alive(); err != nil {
		return err
	}
	return a.journal.Admit(o.Lease)
}

// start is the last point at which an order can be handed back.
func (a *agent) start(o *order, station *workstation, alive func() error) error {
	if err := alive(); err != nil || !o.writes() {
		return err
	}
	return a.journal.Start(journal.Write{Lease: o.Lease, Places: roots.Places(station.roots, o.operation.Targets)})
}

func (a *agent) handBack(o *order, cause error) account {
	a.leases.wasted(a.nudge)
	return a.unstarted(o.Lease, cause)
}

// unstarted accounts for a lease that this process did not run. An earlier one may have.
func (a *agent) unstarted(l api.Lease, cause error) account {
	result := job.Result{Outcome: record.OutcomeNotStarted, Err: cause}
	if err := a.journal.Admit(l); errors.Is(err, journal.ErrStarted) {
		result.Outcome = record.OutcomeUnknown
		result.Err = fmt.Errorf("%w, and the agent has no result for it; inspect the targets, then settle the operation", err)
	} else if errors.Is(cause, errStopped) {
		result.Outcome = record.OutcomeCancelled
	}
	return account{Lease: l, Result: result}
}

// answer accounts for a lease that the agent is not holding. Every receipt in the journal
// is held, and already on its way.
func (a *agent) answer(l api.Lease) {
	if a.leases.hold(l, nil) {
		a.conclude(a.unstarted(l, errNeverRan))
	}
}
