package standing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// causeUnchecked is given for what a draft refuses to check, which then starts nothing.
const causeUnchecked = "unchecked"

// Foresee rehearses the checks that would follow a draft's activation, and returns what they would change.
func (g *Grants) Foresee(ctx context.Context, draft *engine.Bundle) (shifts []api.Shift, err error) {
	r, err := g.workspace.Rehearse(ctx, draft)
	if err == nil {
		err = g.Recheck(ctx, r, draft, func(s api.Shift) { shifts = append(shifts, s) })
	}
	return shifts, err
}

// Recheck brings all that is granted up to a rehearsal's epoch. Shifted, unless it is nil, hears of each change of state.
func (g *Grants) Recheck(ctx context.Context, r *transition.Rehearsal, bundle *engine.Bundle, shifted func(api.Shift)) error {
	workspace, err := transition.Rehearsed[record.Workspace](ctx, r, g.workspace.Name)
	if err != nil {
		return err
	}
	past := g.workspace.Past()
	for _, kind := range inOrder {
		for _, state := range watched[kind] {
			for before, err := range g.workspace.Records(ctx, store.Query{Kind: kind, State: string(state)}) {
				if err != nil {
					return err
				}
				if before.Epoch() == workspace.Epoch {
					continue
				}
				shift, err := g.rehearse(ctx, r, past, bundle, before)
				if err != nil {
					return err
				}
				if shifted != nil && (shift.Was != shift.Would || slices.Contains(shift.Causes, causeUnchecked)) {
					shifted(shift)
				}
			}
		}
	}
	return nil
}

func (g *Grants) rehearse(ctx context.Context, r *transition.Rehearsal, past *transition.Past, bundle *engine.Bundle, before *engine.Record) (api.Shift, error) {
	shift := api.Shift{Key: before.Key, Was: string(before.State()), Would: string(before.State())}
	regrant, err := g.regrant(ctx, past, bundle, before)
	if err != nil {
		return shift, err
	}
	result, _, err := r.Do(ctx, transition.AsPlane, check(before, regrant))
	switch {
	case errors.Is(err, transition.ErrMoot): // it has moved on meanwhile, or what it depends on is unchecked
		return shift, nil
	case err != nil:
		return shift, err
	case result.Failure == api.FailTimeout:
		return shift, api.Invalidf("the gate of %s runs out of time", result.Action)
	case result.Verdict != api.Allow:
		shift.Causes = []string{causeUnchecked}
		return shift, nil
	}
	after, readErr := r.Record(ctx, before.Key)
	if readErr != nil {
		return shift, readErr
	}
	s, err := standingOf(after)
	if shift.Would, shift.Causes = string(after.State()), s.Causes; regrant.Unmet != nil {
		shift.Regrant = regrant
	}
	return shift, cmp.Or(err, ctx.Err())
}

func standingOf(r *engine.Record) (s record.Standing, err error) {
	if r.Version != 0 {
		err = json.Unmarshal(r.Value, &s)
	}
	return s, err
}
