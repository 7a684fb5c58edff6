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
	d := actionDecisions{r, bundle, s}
	if s.Kept != 0 && now.Sub(s.revisited) >= revisit {
		if err := s.revisit(ctx, d); err != nil {
			return err
		}
		s.revisited = now
	}
	// Times are in order only to within the lag, so the sweep ends at the first that is too young.
	end := r.workspace.Head().Size
	young, err := r.search(ctx, api.Query{Action: action, From: s.Next, Since: max(1, now.Add(-bundle.Settings.Term(action).Duration()))}, 1)
	if err != nil {
		return err
	}
	return pass(ctx, d, s.Next, slices.Min(append(young, end)), func(next int64, left []int64) {
		if s.Next = next; s.Kept == 0 && len(left) > 0 {
			s.Kept, s.revisited = left[0], now
		}
	})
}

// actionDecisions are the [decisions] of one sweep's action, in the log.
type actionDecisions struct {
	*retention
	bundle *engine.Bundle
	sweep  *sweep
}

func (d actionDecisions) find(ctx context.Context, from, to int64) ([]int64, error) {
	return d.search(ctx, api.Query{Action: d.sweep.Action, From: from, To: to}, page)
}

func (d actionDecisions) erase(ctx context.Context, indexes []int64) ([]int64, error) {
	groups, err := d.newGrouper(d.bundle).groups(ctx, indexes)
	if err != nil {
		return nil, err
	}
	var left []int64
	for _, batch := range pack(groups) {
		refused, err := d.ask(ctx, d.sweep, batch)
		if err != nil {
			return nil, err
		}
		left = append(left, refused...)
	}
	// Their groups have other decisions too.
	return slices.DeleteFunc(slices.Clone(indexes), func(index int64) bool { return !slices.Contains(left, index) }), nil
}

// ask asks for what the gate would allow, and returns the decisions that are left.
func (r *retention) ask(ctx context.Context, s *sweep, batch []group) (left []int64, err error) {
	erasures, err := r.sift(ctx, transition.AsPlane, api.EraseContent{Sweep: &s.Sweep}, batch)
	if err != nil {
		return nil, err
	}
	for _, erasure := range erasures {
		if erasure.Refusal != nil {
			left = append(left, erasure.Request.Decisions...)
			continue
		}
		result, err := r.workspace.Do(ctx, transition.AsPlane, erasure.Request)
		if err != nil {
			return nil, err
		}
		if written, ok := transition.Written[record.Retention](result.Entry); ok {
			s.Version = written.Version
		}
		if result.Verdict != api.Allow {
			left = append(left, erasure.Request.Decisions...)
		}
	}
	return left, nil
}
