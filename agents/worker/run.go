package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/child"
	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// How long each half of a shutdown may take.
const (
	finishGrace = 2 * time.Second // for running work to end by itself
	settleGrace = 3 * time.Second // for the plane to take the receipts
)

// Options are how an agent runs. The zero value has no providers.
type Options struct {
	Providers []provider.Provider
	// Families make the providers that the home sets up.
	Families []provider.Family
	// Server overrides the plane's address.
	Server string
	// Log defaults to none.
	Log *slog.Logger
	// Clock defaults to the machine's.
	Clock Clock
	// OnStep is called at each step of each lease, on that lease's goroutine, so that a
	// test can stall or kill the agent there.
	OnStep func(Step, api.Lease)
}

// A Step is a point in a lease's life at which a crash has its own consequence.
type Step string

// The steps. A lease that ends early goes straight to [StepSealed].
const (
	StepOffered   Step = "offered"   // the offer is proved
	StepStarted   Step = "started"   // it will run; for a write, the journal is synced
	StepPerformed Step = "performed" // the provider is done, and its files are staged
	StepPublished Step = "published" // a write's files are in place, and not yet read back
	StepSealed    Step = "sealed"    // the receipt is synced
	StepSent      Step = "sent"      // the plane has the receipt, and the journal still does
)

// Steps lists the steps in order.
var Steps = []Step{StepOffered, StepStarted, StepPerformed, StepPublished, StepSealed, StepSent}

// An agent is one call of [Run].
type agent struct {
	Options
	home    home
	self    *credential.Credential
	journal *journal.Journal
	link    *link
	station atomic.Pointer[workstation]
	// heard is the health that the plane has.
	heard  atomic.Pointer[record.Health]
	leases *leases
	notes  *notebook
	// wake has the poll loop look again at what it should be asking.
	wake chan struct{}

	// Work and receipts outlive Run's context, each by its grace.
	working, sending context.Context
	workers, senders sync.WaitGroup
}

// Run serves the plane from home until ctx ends, and then returns nil. On its way out it
// finishes or cancels what is running, so that no write is left unknown. It returns
// [ErrRevoked] if the plane no longer knows the agent.
func Run(ctx context.Context, home string, o Options) error {
	a, err := open(home, o)
	if err != nil {
		return err
	}
	defer a.journal.Close()
	// What a killed agent left running must not go on acting while its operations are settled.
	child.EndOrphans(a.notes.read().Lineage)
	a.notes.change(func(n *note) { n.Lineage = child.Lineage() })
	defer a.notes.change(func(n *note) { n.Lineage = "" })
	surveyor := newSurveyor(a.home, o)
	surveyor.shelf.Serving = true
	defer surveyor.shelf.Close()
	station := surveyor.survey(ctx, 2*surveyEvery)
	if station.invalid != nil {
		return station.invalid
	}
	a.station.Store(station)
	a.announce(new(workstation), station)

	var stopWork context.CancelCauseFunc
	var stopSending context.CancelFunc
	a.working, stopWork = context.WithCancelCause(context.WithoutCancel(ctx))
	a.sending, stopSending = context.WithCancel(context.WithoutCancel(ctx))
	defer stopSending()

	// A stop must reach the work that a shutdown is waiting for, too.
	var sentry sync.WaitGroup
	defer sentry.Wait()
	defer stopWork(nil)
	sentry.Go(func() { a.watchMarkers(a.working) })

	p := &poller{agent: a}
	if err = a.resume(); err == nil {
		ctx, cancel := context.WithCancel(ctx)
		var watcher sync.WaitGroup
		watcher.Go(func() { a.watch(ctx, surveyor) })
		watcher.Go(func() { a.discover(ctx) })
		watcher.Go(func() { a.sweepVaults(ctx) })
		err = p.loop(ctx)
		cancel()
		watcher.Wait()
	}

	defer time.AfterFunc(finishGrace, func() { stopWork(errShutdown) }).Stop()
	a.workers.Wait()
	defer time.AfterFunc(settleGrace, stopSending).Stop()
	if err != nil || !p.farewell(a.sending) {
		stopSending()
	}
	a.senders.Wait()
	return errors.Join(err, a.journal.Flush())
}

func open(dir string, o Options) (*agent, error) {
	h, self, err := enrolled(dir)
	if err != nil {
		return nil, err
	}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	if o.Clock == nil {
		o.Clock = systemClock{time.Now()}
	}
	if o.OnStep == nil {
		o.OnStep = func(Step, api.Lease) {}
	}
	a := &agent{Options: o, home: h, self: self, leases: new(leases), wake: make(chan struct{}, 1)}
	if a.link, err = newLink(h, self, o.Server); err != nil {
		return nil, err
	}
	if a.journal, err = journal.Open(h.journalFile(), self.Key.Public().ID()); err != nil {
		return nil, err
	}
	a.notes = openNotebook(h, o.Log)
	return a, nil
}

// resume takes up what the last process left.
func (a *agent) resume() error {
	if err := errors.Join(os.RemoveAll(a.home.scratch()), os.Mkdir(a.home.scratch(), 0o700)); err != nil {
		return err
	}
	receipts, err := a.journal.Receipts()
	if err != nil {
		return fmt.Errorf("%s: %w", a.home.journalFile(), err)
	}
	interrupted, err := a.journal.Interrupted()
	if err != nil {
		return fmt.Errorf("%s: %w", a.home.journalFile(), err)
	}
	for _, r := range receipts {
		a.leases.hold(r.Lease, nil)
		a.senders.Go(func() { a.deliver(r) })
	}
	// Sweep before sealing: a lease with a receipt is never swept again.
	for _, w := range interrupted {
		for _, place := range w.Places {
			if err := roots.Sweep(w.Operation, place); err != nil {
				a.Log.Warn("temporary files named .fabric-* may be left beside a target", "target", place.Path, "cause", err)
			}
		}
		a.answer(w.Lease)
	}
	return nil
}

// watch keeps the agent's picture of the workstation current.
func (a *agent) watch(ctx context.Context, s *surveyor) {
	for sleep(ctx, surveyEvery) {
		now := s.survey(ctx, probeWait)
		if ctx.Err() != nil {
			return // providers that were cut short are not unhealthy
		}
		old := a.station.Swap(now)
		if !a.leases.running() {
			s.shelf.Tidy()
		}
		a.announce(old, now)
		if !reflect.DeepEqual(old.health, now.health) || old.concurrency != now.concurrency {
			a.nudge()
		}
	}
}

// announce logs what has changed.
func (a *agent) announce(old, now *workstation) {
	a.notes.change(func(n *note) { n.Settings = now.settings })
	known := old.problems()
	for _, problem := range now.problems() {
		if !slices.Contains(known, problem) {
			a.Log.Warn(problem)
		}
	}
	if old.rehearsal != now.rehearsal && old.rehearsal != "" {
		a.Log.Info("live control has ended", "root", old.rehearsal)
	}
	if old.rehearsal != now.rehearsal && now.rehearsal != "" {
		a.Log.Info("under live control", "root", now.rehearsal)
	}
	switch {
	case now.health.Paused && !old.health.Paused:
		a.Log.Info("paused; run `fabric-agent resume` to take work again")
	case old.health.Paused && !now.health.Paused:
		a.Log.Info("resumed")
	}
}

func (w *workstation) problems() (all []string) {
	if w.invalid != nil {
		return []string{"taking no work until this is corrected: " + w.invalid.Error()}
	}
	for _, err := range slices.Concat(w.missing, w.unwell) {
		all = append(all, err.Error())
	}
	return all
}

func (a *agent) nudge() {
	select {
	case a.wake <- struct{}{}:
	default:
	}
}
