package erasure

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// interval is how often the plane looks for what has come of age.
	interval = time.Minute
	// revisit is how often it goes back to what was still needed then.
	revisit = 24 * time.Hour
)

// retention asks for the erasure of what has passed its term. It has no authority: the gate checks
// each age. Each erasure writes how far the plane has come, so planes take turns and resume from there.
type retention struct {
	*Eraser
	sweeps map[string]*sweep // by action
}

// A sweep is a record of retention, moved on by what was passed over since it was written.
type sweep struct {
	api.Sweep
	revisited api.Time
}

func (r *retention) run(ctx context.Context) (again api.Time, err error) {
	again = r.workspace.Now().Add(interval)
	bundle, err := r.workspace.Bundle(ctx)
	if err == nil && len(bundle.Settings.Retention) > 0 {
		err = r.all(ctx, bundle)
	}
	return again, err
}

func (r *retention) all(ctx context.Context, bundle *engine.Bundle) (err error) {
	if !r.workspace.MayAsk(ctx, transition.AsPlane, api.EraseContent{}) {
		return errors.New("the policy's data has a retention, but no Cedar policy lets the plane ask for content.erase")
	}
	for _, action := range slices.Sorted(maps.Keys(bundle.Catalogue)) {
		if bundle.Settings.Term(action) == 0 || !bundle.Catalogue.Erasable(action, api.Allow) {
			continue
		}
		// What is moot, another plane is at.
		if failed := r.action(ctx, bundle, action); !errors.Is(failed, transition.ErrMoot) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (r *retention) action(ctx context.Context, bundle *engine.Bundle, action string) error {
	stored, err := transition.Get[record.Retention](ctx, r.workspace, action)
	if err != nil {
		return err
	}
	s, now := cmp.Or(r.sweeps[action], &sweep{Sweep: api.Sweep{Action: action}}), r.workspace.Now()
	if r.sweeps[action] = s; stored.Version != s.Version {
		s.Version, s.Next, s.Kept = stored.Version, stored.Next, stored.Kept
	}
	if s.Kept != 0 && now.Sub(s.revisited) >= revisit {
		var kept int64
		err := r.pass(ctx, bundle, s, s.Kept, s.Next, func(_, first int64) { kept = cmp.Or(kept, first) })
		if err != nil {
			return err
		}
		s.Kept, s.revisited = kept, now
	}
	// Times are in order only to within the lag, so the sweep ends at the first that is too young.
	end := r.workspace.Head().Size
	young, err := r.search(ctx, api.Query{Action: action, From: s.Next, Since: max(1, now.Add(-bundle.Settings.Term(action).Duration()))}, 1)
	if err != nil {
		return err
	}
	return r.pass(ctx, bundle, s, s.Next, slices.Min(append(young, end)), func(next, first int64) {
		if s.Next = next; s.Kept == 0 {
			s.Kept, s.revisited = first, now
		}
	})
}

// pass erases what it can of an action's decisions from one index up to another. After each
// page it calls done with the index that follows, and with the first that it left, or 0.
func (r *retention) pass(ctx context.Context, bundle *engine.Bundle, s *sweep, from, to int64, done func(next, kept int64)) error {
	for from < to {
		indexes, err := r.search(ctx, api.Query{Action: s.Action, From: from, To: to}, page)
		if err != nil || indexes == nil {
			return err
		}
		groups, err := r.newGrouper(bundle).groups(ctx, indexes)
		if err != nil {
			return err
		}
		var kept int64
		for _, batch := range pack(groups) {
			left, err := r.erase(ctx, s, batch)
			if err != nil {
				return err
			}
			if left {
				kept = indexes[0]
			}
		}
		from = indexes[len(indexes)-1] + 1
		done(from, kept)
	}
	return nil
}

// erase asks for what the gate would allow, and reports whether anything is left.
func (r *retention) erase(ctx context.Context, s *sweep, batch []group) (left bool, err error) {
	erasures, err := r.sift(ctx, transition.AsPlane, api.EraseContent{Sweep: &s.Sweep}, batch)
	if err != nil {
		return false, err
	}
	for _, erasure := range erasures {
		if erasure.Refusal != nil {
			left = true
			continue
		}
		result, err := r.workspace.Do(ctx, transition.AsPlane, erasure.Request)
		if err != nil {
			return false, err
		}
		if written, ok := transition.Written[record.Retention](result.Entry); ok {
			s.Version = written.Version
		}
		left = left || result.Verdict != api.Allow
	}
	return left, nil
}
