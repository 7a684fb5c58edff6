package activation

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// stretch is how many decisions a worker takes at once.
	stretch = 250
	// earlier is how many of an action's decisions are tried from before the latest, which one busy action may fill.
	earlier = 1000
	// maxOverruns is how often an action's gate may run out of time before it is tried no more.
	maxOverruns = 2
	// flipTime is when a preview leaves off. That is no refusal, or a slow bundle could keep itself in force.
	flipTime = 2 * time.Minute
)

// A flipper decides past requests again, on all cores.
type flipper struct {
	workspace  *transition.Workspace
	past       *transition.Past
	comparison *engine.Comparison
	deadline   time.Time

	mu       sync.Mutex
	preview  *api.Preview
	overruns map[string]int
}

// A span is the decisions from one index up to another.
type span struct{ from, to int64 }

// findFlips fills in a preview's flips, over the decisions that it covers.
func (b *Bench) findFlips(ctx context.Context, base, draft *engine.Bundle, p *api.Preview, progress func(done, total int64)) error {
	comparison, err := engine.Compare(base, draft)
	if err != nil {
		return err
	}
	spans, err := b.spans(ctx, comparison, base.Catalogue, p)
	if err != nil {
		return err
	}
	f := &flipper{
		workspace: b.workspace, past: b.workspace.Past(), comparison: comparison, deadline: time.Now().Add(flipTime),
		preview: p, overruns: map[string]int{},
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var done, told int64
	for _, s := range spans {
		group.Go(func() error {
			err := f.cover(ctx, s)
			f.mu.Lock()
			defer f.mu.Unlock()
			if done += s.to - s.from; done-told >= stretch {
				progress(done, p.To-p.From+p.Earlier)
				told = done
			}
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
	p.Tallies, p.Unseen = tally(p.Flips), comparison.Unseen
	return nil
}

// spans returns the earlier decisions of each affected action, and then the latest of all, newest first.
func (b *Bench) spans(ctx context.Context, comparison *engine.Comparison, catalogue engine.Catalogue, p *api.Preview) (spans []span, err error) {
	for action := range catalogue {
		if p.From == 0 || !comparison.Affects(action) {
			continue
		}
		found := 0
		for index, err := range b.index.Search(ctx, api.Query{Action: action, Newest: true, To: p.To}) {
			if err != nil {
				return nil, err
			}
			if index < p.From {
				spans, p.Earlier = append(spans, span{index, index + 1}), p.Earlier+1
			}
			if found++; found == earlier {
				break
			}
		}
	}
	for to := p.To; to > p.From; to -= stretch {
		spans = append(spans, span{max(p.From, to-stretch), to})
	}
	return spans, nil
}

func (f *flipper) cover(ctx context.Context, s span) error {
	var entries []*api.Entry
	for leaf, err := range f.workspace.Leaves(ctx, max(s.from, 1), s.to) { // the first entry is its own bundle's alone
		if err != nil {
			return err
		}
		if f.comparison.Affects(leaf.Action) {
			entries = append(entries, leaf.Entry)
		}
	}
	for batch := range slices.Chunk(entries, 32) { // each request may be megabytes long
		questions, err := f.past.Questions(ctx, batch)
		if err != nil && !errors.Is(err, store.ErrErased) {
			return err
		}
		for i, entry := range batch {
			if f.worthTrying(entry, questions[i]) {
				was, would := f.comparison.Outcomes(ctx, questions[i], entry)
				f.note(entry, was, would)
			}
		}
	}
	return ctx.Err()
}

func (f *flipper) worthTrying(entry *api.Entry, q *engine.Question) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case q == nil || f.overruns[entry.Action] >= maxOverruns:
		f.preview.Skipped++
	case time.Now().After(f.deadline):
		f.preview.Unreached++
	default:
		return true
	}
	return false
}

func (f *flipper) note(entry *api.Entry, was, would api.Outcome) {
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
	case t.Would == api.Allow || t.Would == api.LetThrough:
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
