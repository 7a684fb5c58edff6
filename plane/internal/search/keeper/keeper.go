// Package keeper tends an index in the background, and connects it to a workspace's models.
package keeper

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// pause lets changes gather between two passes.
	pause = 200 * time.Millisecond
	// What fails is tried again twice as late each time, up to lastRetry, and after at most half of look if it is woken.
	firstRetry, lastRetry = time.Second, 5 * time.Minute
	// look is how often a model that does not serve is looked for, which logs nothing.
	look = 30 * time.Second
)

// Config is what a workspace's keepers share.
type Config struct {
	Store store.Store
	// Log is the name under which the workspace is stored.
	Log string
	// Plane embeds passages.
	Plane Embedder
}

// A Keeper keeps one index up with its corpus and its model. It does nothing until the corpus first changes, unless there is an index already.
type Keeper struct {
	*search.Index
	Plane Embedder

	corpus string
	shared bool
	parts  map[string]*sync.Mutex

	// changes counts those of the corpus, of which the index is known to have so many.
	changes, indexed  atomic.Int64
	passages, vectors Bell
	failing           atomic.Bool
}

// New returns a keeper for a workspace whose ledger is not yet running.
func New(ctx context.Context, config Config, name string, corpus search.Corpus) (*Keeper, error) {
	w := config.Plane.Workspace
	k := &Keeper{
		Index: search.New(config.Store.Search(), store.Scope{Workspace: config.Log, Corpus: name}, corpus, w.Now),
		Plane: config.Plane, corpus: name, shared: config.Store.Shared(), passages: NewBell(), vectors: NewBell(),
		parts: map[string]*sync.Mutex{Passages: {}, Vectors: {}, Fetching: {}},
	}
	k.Wake, k.Damaged = k.vectors.Ring, k.Changed
	return k, transition.Follow(ctx, w, func(record.Routing) { k.vectors.Ring() })
}

// Changed says that the corpus has. It does not block.
func (k *Keeper) Changed() {
	k.changes.Add(1)
	k.passages.Ring()
}

// Recheck is [Keeper.Changed] for a change that only takes away, and so is no reason to begin an index.
func (k *Keeper) Recheck() { k.passages.Ring() }

// Behind counts the items that have changed since they were indexed.
func (k *Keeper) Behind(ctx context.Context) (int, error) {
	if k.indexed.Load() == k.changes.Load() {
		return 0, nil
	}
	return k.Pending(ctx)
}

// Status says how ready the index is.
func (k *Keeper) Status(ctx context.Context) (record.IndexView, error) {
	view, err := k.View(ctx, k.Plane)
	if !view.Ready { // the model may have changed, or another plane have died at its work
		k.Wake()
		k.Recheck()
	}
	if view.Pending > 0 && k.failing.Load() {
		view.Stalled, view.Problem = true, "the index could not be written; the plane's log says why"
	}
	return view, err
}

// CatchUp indexes what has changed before it returns, and leaves its vectors to follow.
func (k *Keeper) CatchUp(ctx context.Context) error {
	changed, err := k.Sync(ctx)
	if changed {
		k.vectors.Ring()
	}
	return err
}

// Run works until ctx ends.
func (k *Keeper) Run(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() { k.Loop(ctx, k.vectors, k.embed) })
	group.Go(func() {
		swept := false
		k.Recheck()
		k.Loop(ctx, k.passages, func(ctx context.Context) error {
			if begun, err := k.Begun(ctx); err != nil || !begun && k.changes.Load() == 0 {
				return err
			}
			err := k.index(ctx, !swept)
			swept = swept || err == nil
			return err
		})
	})
	group.Wait()
}

func (k *Keeper) index(ctx context.Context, sweep bool) error {
	changes := k.changes.Load()
	err := k.Alone(ctx, Passages, func(ctx context.Context) error {
		if _, err := k.Sync(ctx); err != nil || !sweep {
			return err
		}
		return k.Sweep(ctx)
	})
	k.failing.Store(err != nil && !errors.Is(err, ErrBusy))
	if err == nil {
		k.indexed.Store(changes)
		k.vectors.Ring()
	}
	return err
}

// errQuiet is a failure that status shows, and that the plane's log need not.
var errQuiet = errors.New("no model serves")

func (k *Keeper) embed(ctx context.Context) error {
	if begun, err := k.Begun(ctx); err != nil || !begun {
		return err
	}
	switch _, err := k.Plane.Model(ctx); {
	case errors.Is(err, search.ErrNoModel): // a new card rings
		return nil
	case err != nil:
		return errQuiet
	}
	return k.Alone(ctx, Vectors, func(ctx context.Context) error { return k.Embed(ctx, k.Plane) })
}

// A Bell wakes one [Keeper.Loop].
type Bell chan struct{}

// NewBell returns one that has not rung.
func NewBell() Bell { return make(Bell, 1) }

// Ring does not block.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// Loop calls f after a bell rings, and again until that works.
func (k *Keeper) Loop(ctx context.Context, bell Bell, f func(context.Context) error) {
	var again <-chan time.Time
	for retry, last := firstRetry, ""; ; {
		select {
		case <-bell:
		case <-again:
		case <-ctx.Done():
			return
		}
		wait := pause
		switch err := f(ctx); {
		case err == nil || ctx.Err() != nil:
			again, retry, last = nil, firstRetry, ""
		case errors.Is(err, ErrBusy):
			again = time.After(firstRetry)
		case errors.Is(err, errQuiet):
			again, retry = time.After(min(retry, look)), min(2*retry, look)
		default:
			if err.Error() != last {
				k.Plane.Workspace.Log.Warn("indexing failed, and is tried again", "index", k.corpus, "error", err)
			}
			// Searches ring while it fails, and each try may be a call of a model.
			again, wait, retry, last = time.After(retry), min(retry, look)/2, min(2*retry, lastRetry), err.Error()
		}
		sleep(ctx, wait)
	}
}
