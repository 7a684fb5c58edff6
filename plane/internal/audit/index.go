package audit

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// wakeAt is how many entries wait before they are indexed, unless a search comes first.
	wakeAt = 128
	// maxWaiting bounds the entries that are kept for the index. It reads any others from the store.
	maxWaiting = 2048
	// retryAfter spaces attempts while the store fails.
	retryAfter = 5 * time.Second
)

// An Index finds entries. It is derived from the log and built behind it: a decision only hands
// its entry over, and a search first waits until the index covers the head.
//
// The log is cut into segments. Each full one is stored in one transaction, as a row for each
// bucket of values, and the last is in memory, where a plane that starts makes it again. Every
// plane makes the same segments in order, so whichever stores one first is right.
type Index struct {
	workspace *transition.Workspace
	size      int64 // of a segment; tests make it smaller
	waiting   chan *api.Entry
	wake      chan struct{}

	turn  chan struct{} // held to use the rest
	spans []span        // of the stored segments
	tail  *tail
	next  *api.Entry // taken from waiting, and not yet added
	terms []term
}

// NewIndex returns the index of a workspace whose ledger is not yet running.
func NewIndex(w *transition.Workspace) *Index {
	x := &Index{
		workspace: w, size: segmentSize, tail: newTail(),
		waiting: make(chan *api.Entry, maxWaiting), wake: make(chan struct{}, 1), turn: make(chan struct{}, 1),
	}
	w.Follow(func(entry *api.Entry) {
		offer(x.waiting, entry)
		if len(x.waiting) >= wakeAt {
			offer(x.wake, struct{}{})
		}
	})
	return x
}

func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

// Run keeps the index near the head until ctx ends, so that searches have little to wait for.
func (x *Index) Run(ctx context.Context) {
	for ctx.Err() == nil {
		wake, retry := x.wake, (<-chan time.Time)(nil)
		if _, err := x.cover(ctx); err != nil && ctx.Err() == nil {
			x.workspace.Log.Warn("the audit index is behind the log", "error", err)
			wake, retry = nil, time.After(retryAfter)
		}
		select {
		case <-wake:
		case <-retry:
		case <-ctx.Done():
		}
	}
}

// A view is the index as it was when it covered some number of entries.
type view struct {
	*Index
	covered int64
	spans   []span // the tail's too
	tail    *tail
}

// cover indexes all up to the head.
func (x *Index) cover(ctx context.Context) (*view, error) {
	head := x.workspace.Head().Size
	select {
	case x.turn <- struct{}{}:
		defer func() { <-x.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for x.covered() < head || x.tail.size == x.size {
		if err := x.step(ctx, head); err != nil {
			return nil, fmt.Errorf("index entry %d: %w", x.covered(), err)
		}
	}
	n := len(x.spans)
	return &view{x, head, append(x.spans[:n:n], x.tail.span), x.tail}, nil
}

func (x *Index) covered() int64 { return int64(len(x.spans))*x.size + x.tail.size }

// step makes some progress towards head.
func (x *Index) step(ctx context.Context, head int64) error {
	from, segment := x.covered(), int64(len(x.spans))
	if x.tail.size == x.size {
		if err := x.workspace.Store().PutSegment(ctx, segment, x.tail.rows()); err != nil {
			return err
		}
		x.spans, x.tail = append(x.spans, x.tail.span), newTail()
		return nil
	}
	// Only the holder of the turn receives.
	for len(x.waiting) > 0 && (x.next == nil || x.next.Index < from) {
		x.next = <-x.waiting
	}
	if x.next != nil && x.next.Index == from {
		return x.add(ctx, x.next)
	}
	if adopted, err := x.adopt(ctx); adopted || err != nil {
		return err
	}
	to := min(head, (segment+1)*x.size)
	for leaf, err := range x.workspace.Leaves(ctx, from, to) {
		if err == nil {
			err = x.add(ctx, leaf.Entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// adopt takes over the segments that another plane has stored, or this one before it was restarted.
func (x *Index) adopt(ctx context.Context) (bool, error) {
	stored, err := x.workspace.Store().Postings(ctx, bySpan.first, int64(len(x.spans)), math.MaxInt64)
	adopted := false
	for _, p := range stored {
		if p.Segment != int64(len(x.spans)) {
			break
		}
		if len(p.Data) != 16 {
			return false, errDamaged
		}
		x.spans, adopted = append(x.spans, span{timeOf(p.Data), timeOf(p.Data[8:])}), true
	}
	if adopted {
		x.tail = newTail()
	}
	return adopted, err
}

func (x *Index) add(ctx context.Context, entry *api.Entry) (err error) {
	if x.terms, err = appendTerms(ctx, x.workspace, x.terms[:0], entry); err == nil {
		x.tail.add(entry.Time, x.terms)
	}
	return err
}
