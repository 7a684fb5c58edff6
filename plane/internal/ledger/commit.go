package ledger

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const (
	// maxBatch bounds a transaction.
	maxBatch = 256
	// maxLinger is how long a batch waits for requests that are still being decided.
	// A request that comes alone does not wait.
	maxLinger = 5 * time.Millisecond
	// redecideBudget bounds the time for which one batch decides stale requests
	// again. The rest go first in the next.
	redecideBudget = 25 * time.Millisecond
	// commitTimeout bounds a transaction, so that a lost database is an error and not a hang.
	commitTimeout = 20 * time.Second
)

// ErrUncertain wraps the error of a commit that may or may not have happened.
// Sending the request again under the same idempotency key finds out.
var ErrUncertain = errors.New("the decision could not be made durable")

var errStopped = api.Problemf(http.StatusServiceUnavailable, "the plane is shutting down; try again")

// A Proposal is a decided request, not yet in the log.
type Proposal struct {
	Entry *api.Entry
	Blobs []api.Blob
	// Guards are reads that must still be current, though the entry does not list them.
	Guards []api.Read
	// Search, unless it is zero, must not have been outdated.
	Search Search
	// Oversize returns the entry to log instead of one that passes [api.MaxEntryBytes].
	Oversize func() *api.Entry
}

// A Decider decides one request on a view. It may be called more than once, and has no effects.
type Decider func(context.Context, View) (*Proposal, error)

// Once makes a commit idempotent. The zero value does not.
type Once struct {
	Key   store.Idempotency
	Asked [16]byte // zero matches any request
}

type pending struct {
	ctx      context.Context
	once     Once
	decide   Decider
	proposal *Proposal
	size     int64 // the proposal's reads are no older than this
	done     chan result
}

// A result is a new entry, the memory of an earlier one, or an error.
type result struct {
	entry   *api.Entry
	earlier *store.Remembered
	err     error
}

// Commit decides a request and returns its entry once that is durable. If the
// idempotency key was used before, it returns the earlier entry, and false.
func (l *Ledger) Commit(ctx context.Context, once Once, decide Decider) (entry *api.Entry, fresh bool, err error) {
	p := &pending{ctx: ctx, once: once, decide: decide, done: make(chan result, 1)}
	r := l.submit(p)
	switch {
	case r.err != nil:
		return nil, false, r.err
	case r.earlier != nil:
		entry, err = l.earlier(ctx, once, *r.earlier)
		return entry, false, err
	default:
		return r.entry, true, nil
	}
}

func (l *Ledger) submit(p *pending) result {
	l.deciding.Add(1)
	p.size = l.cache.applied()
	// An error leaves no proposal, so the sequencer asks again: this plane may be behind.
	l.workers.do(func() { p.proposal, _ = p.decide(p.ctx, l) })
	l.deciding.Add(-1)
	for queue := l.queue; ; queue = nil {
		select {
		case queue <- p:
		case r := <-p.done:
			return r
		case <-p.ctx.Done():
			return result{err: p.ctx.Err()}
		case <-l.stopped:
			return result{err: errStopped}
		}
	}
}

// Recall returns the entry that an idempotency key was used for, or [store.ErrNotFound].
func (l *Ledger) Recall(ctx context.Context, once Once) (*api.Entry, error) {
	remembered, err := l.log.Recall(ctx, once.Key)
	if err != nil {
		return nil, err
	}
	if err := l.Sync(ctx); err != nil {
		return nil, err
	}
	return l.earlier(ctx, once, remembered)
}

func (l *Ledger) earlier(ctx context.Context, once Once, remembered store.Remembered) (*api.Entry, error) {
	if once.Asked != [16]byte{} && remembered.Asked != once.Asked {
		return nil, api.Invalidf("this Idempotency-Key was used for another request, decision %d; use a new key", remembered.Index)
	}
	leaf, err := l.Entry(ctx, remembered.Index)
	return leaf.Entry, err
}

func (l *Ledger) sequence(ctx context.Context) {
	var waiting []*pending
	for ctx.Err() == nil {
		if waiting = l.collect(ctx, waiting); len(waiting) > 0 {
			waiting = l.commit(context.WithoutCancel(ctx), waiting)
		}
	}
}

// collect adds to the requests that are left from the last batch.
func (l *Ledger) collect(ctx context.Context, waiting []*pending) []*pending {
	if len(waiting) == 0 {
		select {
		case p := <-l.queue:
			waiting = append(waiting, p)
		case <-ctx.Done():
			return nil
		}
	}
	for linger := time.After(maxLinger); len(waiting) < maxBatch && l.expecting(); {
		select {
		case p := <-l.queue:
			waiting = append(waiting, p)
		case <-linger:
			return waiting
		}
	}
	return waiting
}

// expecting reports whether another request is on its way. One that is still being read or parsed is
// not counted anywhere, so whatever can run goes first. Under load that halves the number of commits.
func (l *Ledger) expecting() bool {
	coming := func() bool { return len(l.queue) > 0 || l.deciding.Load() > 0 }
	if coming() {
		return true
	}
	runtime.Gosched()
	return coming()
}

// commit answers the requests that fit in one batch, and returns the rest.
func (l *Ledger) commit(ctx context.Context, waiting []*pending) (rest []*pending) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	var keys []store.Idempotency
	for _, p := range waiting {
		if p.once != (Once{}) {
			keys = append(keys, p.once.Key)
		}
	}
	var b *batch
	err := l.log.Append(ctx, keys, func(head store.Head, remembered map[store.Idempotency]store.Remembered) (*store.Batch, error) {
		if err := l.catchUp(ctx, head); err != nil {
			return nil, err
		}
		if b = l.newBatch(remembered); b.frontier.Size() != head.Size || l.Head().Size != head.Size {
			return nil, fmt.Errorf("%w: the store has %d entries, and this plane has seen %d", proof.ErrRewritten, head.Size, b.frontier.Size())
		}
		rest = b.fill(ctx, waiting)
		return b.seal()
	})
	l.unsure.Store(err != nil)
	if err != nil {
		for _, p := range waiting {
			p.done <- result{err: fmt.Errorf("%w: %w", ErrUncertain, err)}
		}
		return nil
	}
	l.adopt(b)
	for p, r := range b.results {
		p.done <- r
	}
	return rest
}

// adopt applies a batch that this plane committed, unless a Sync got there first.
func (l *Ledger) adopt(b *batch) {
	l.advancing.Lock()
	defer l.advancing.Unlock()
	if len(b.entries) == 0 || l.frontier.Size() >= b.frontier.Size() {
		return
	}
	for _, e := range b.entries {
		if e.Index >= l.frontier.Size() {
			l.apply(e.Entry, e.records)
		}
	}
	l.frontier = b.frontier
	l.publish(b.stored.Head)
}
