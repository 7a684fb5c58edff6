package activation

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// stretch is how many decisions a worker takes at once.
	stretch = 250
	// maxOverruns is how often an action's gate may run out of time before it is tried no more.
	maxOverruns = 2
)

// A flipper decides past requests again, on all cores.
type flipper struct {
	workspace  *transition.Workspace
	past       *transition.Past
	comparison *engine.Comparison

	mu       sync.Mutex
	preview  *api.Preview
	overruns map[string]int
	done     int64
}

// findFlips fills in a preview's flips, over the decisions that it covers.
func findFlips(ctx context.Context, w *transition.Workspace, base, draft *engine.Bundle, p *api.Preview, progress func(done, total int64)) error {
	comparison, err := engine.Compare(base, draft)
	if err != nil {
		return err
	}
	f := &flipper{workspace: w, past: w.Past(), comparison: comparison, preview: p, overruns: map[string]int{}}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := p.From; from < p.To; from += stretch {
		group.Go(func() error {
			to := min(from+stretch, p.To)
			err := f.cover(ctx, from, to)
			f.mu.Lock()
			defer f.mu.Unlock()
			f.done += to - from
			progress(f.done, p.To-p.From)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	slices.Sort(p.Overruns)
	slices.SortFunc(p.Flips, func(a, b api.Flip) int {
		return cmp.Or(gravity(tallyOf(a))-gravity(tallyOf(b)), cmp.Compare(a.Index, b.Index))
	})
	p.Tallies = tally(p.Flips)
	return nil
}

func (f *flipper) cover(ctx context.Context, from, to int64) error {
	var entries []*api.Entry
	for leaf, err := range f.workspace.Leaves(ctx, from, to) {
		if err != nil {
			return err
		}
		// The first entry was decided by no bundle's leave but its own.
		if leaf.Index > 0 && f.comparison.Affects(leaf.Action) {
			entries = append(entries, leaf.Entry)
		}
	}
	for batch := range slices.Chunk(entries, 32) { // each request may be megabytes long
		questions, err := f.past.Questions(ctx, batch)
		if err != nil && !errors.Is(err, store.ErrErased) {
			return err
		}
		for i, entry := range batch {
			f.reconsider(ctx, entry, questions[i])
		}
	}
	return ctx.Err()
}

func (f *flipper) reconsider(ctx context.Context, entry *api.Entry, q *engine.Question) {
	f.mu.Lock()
	skip := q == nil || f.overruns[entry.Action] >= maxOverruns
	if skip {
		f.preview.Skipped++
	}
	f.mu.Unlock()
	if skip {
		return
	}
	limited, cancel := context.WithTimeout(ctx, api.MaxEvaluation)
	defer cancel()
	was, would := f.comparison.Outcomes(limited, q, entry)

	f.mu.Lock()
	defer f.mu.Unlock()
	if would.Failure == api.FailTimeout {
		if f.overruns[entry.Action]++; f.overruns[entry.Action] == 1 {
			f.preview.Overruns = append(f.preview.Overruns, entry.Action)
		}
	}
	if was.Verdict != would.Verdict {
		f.preview.Flips = append(f.preview.Flips, api.Flip{
			Index: entry.Index, Action: entry.Action, Principal: entry.Principal, Resource: entry.Resource, Was: was, Would: would,
		})
	}
}

func tallyOf(f api.Flip) api.Tally {
	return api.Tally{Action: f.Action, Was: f.Was.Verdict, Would: f.Would.Verdict}
}

// gravity puts what a draft opens before what it closes.
func gravity(t api.Tally) int {
	switch {
	case t.Would == api.Allow:
		return 0
	case t.Was == api.Deny:
		return 1
	default:
		return 2
	}
}

func tally(flips []api.Flip) (tallies []api.Tally) {
	counts := map[api.Tally]int{}
	for _, f := range flips {
		counts[tallyOf(f)]++
	}
	tallies = slices.SortedFunc(maps.Keys(counts), func(a, b api.Tally) int {
		return cmp.Or(gravity(a)-gravity(b), cmp.Compare(a.Action, b.Action), cmp.Compare(a.Was, b.Was), cmp.Compare(a.Would, b.Would))
	})
	for i, t := range tallies {
		tallies[i].Count = counts[t]
	}
	return tallies
}
