package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"time"
)

// haltEvery is how soon a marker is noticed. Each look lists one small folder.
const haltEvery = 100 * time.Millisecond

// watchMarkers cancels all work at each new marker, whatever the poller is waiting for.
func (a *agent) watchMarkers(ctx context.Context) {
	var known []string
	for ok := true; ok; ok = sleep(ctx, haltEvery) {
		names, _ := a.home.markers() // work asks for itself before it starts or publishes
		if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
			a.leases.halt()
			a.nudge()
			a.Log.Warn("EMERGENCY STOP: cancelled all work, and starting none")
		}
		known = names
	}
}

// handOver has the plane take over each marker's stop, and reports whether any is left.
//
// It runs between polls. So every offer that was decided before the stop is either held,
// and cancelled here, or was lost with its poll; every later one has passed the plane's gate.
func (p *poller) handOver(ctx context.Context) (halted bool, err error) {
	names, _ := p.home.markers() // a marker that is missed stays
	if len(names) == 0 {
		p.stopPause, p.stopAfter = 0, time.Time{}
		return false, nil
	}
	p.leases.halt()
	if time.Now().Before(p.stopAfter) {
		return true, nil
	}
	for _, name := range names {
		key := name
		if p.stopPause > 0 {
			key = rand.Text() // the old key would only repeat the denial
		}
		d, err := p.link.logStop(ctx, name, key)
		if transient(err) {
			return true, err
		}
		if err = refusal(d, err); err == nil {
			err = os.RemoveAll(p.home.file(name))
		}
		if err != nil {
			// Each attempt is an entry, so they come ever more slowly.
			p.stopAfter = time.Now().Add(p.stopPause.next(maxRest))
			p.Log.Error("the emergency stop holds here, but could not be handed to the plane", "cause", err)
			return true, nil
		}
	}
	p.Log.Warn("the plane has the emergency stop; `fabric resume " + p.self.Name + "` lifts it")
	return false, nil
}

func (p *poller) halted() bool { return errors.Is(p.home.halted(), errHalted) }
