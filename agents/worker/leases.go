package worker

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

// maxListed is how many leases a poll may list.
const maxListed = 1000

// leases are those that the agent is running, or has a receipt for.
type leases struct {
	mu   sync.Mutex
	held []*lease // oldest first

	// After an offer comes to nothing the plane makes it again, so the agent rests first.
	rest      backoff
	restUntil time.Time
}

type lease struct {
	api.Lease
	cancel   context.CancelCauseFunc // nil unless it is running
	stopping bool
}

func (ls *leases) find(l api.Lease) int {
	return slices.IndexFunc(ls.held, func(h *lease) bool { return h.Lease == l })
}

// hold reports whether the lease is new. With cancel, it counts as running.
func (ls *leases) hold(l api.Lease, cancel context.CancelCauseFunc) bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if ls.find(l) >= 0 {
		return false
	}
	ls.held = append(ls.held, &lease{Lease: l, cancel: cancel})
	return true
}

// ended frees a running lease's place for other work.
func (ls *leases) ended(l api.Lease) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if i := ls.find(l); i >= 0 {
		ls.held[i].cancel = nil
	}
}

func (ls *leases) release(l api.Lease) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	ls.held = slices.DeleteFunc(ls.held, func(h *lease) bool { return h.Lease == l })
}

// stop cancels a lease, and reports whether that was news.
func (ls *leases) stop(l api.Lease) bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	i := ls.find(l)
	if i < 0 || ls.held[i].stopping {
		return false
	}
	h := ls.held[i]
	if h.stopping = true; h.cancel != nil {
		h.cancel(errStopped)
	}
	return true
}

// halt cancels every running lease.
func (ls *leases) halt() {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for _, h := range ls.held {
		if h.cancel != nil {
			h.cancel(errHalted)
		}
	}
}

func (ls *leases) running() bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	return slices.ContainsFunc(ls.held, func(h *lease) bool { return h.cancel != nil })
}

func (ls *leases) list() (holding, stopping []api.Lease) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for _, h := range ls.held[max(0, len(ls.held)-maxListed):] {
		holding = append(holding, h.Lease)
		if h.stopping {
			stopping = append(stopping, h.Lease)
		}
	}
	return holding, stopping
}

// ready reports whether the agent can take an offer.
func (ls *leases) ready(concurrency int) bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for _, h := range ls.held {
		if h.cancel != nil {
			concurrency--
		}
	}
	return concurrency > 0 && !time.Now().Before(ls.restUntil)
}

// wasted starts a rest, longer each time until [leases.used], and calls wake when it is over.
func (ls *leases) wasted(wake func()) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	d := ls.rest.next(maxRest)
	ls.restUntil = time.Now().Add(d)
	time.AfterFunc(d, wake)
}

func (ls *leases) used() {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	ls.rest = 0
}
