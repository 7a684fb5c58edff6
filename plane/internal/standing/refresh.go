package standing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// watched has the states in which each kind is checked again. Some suspensions lift by themselves.
var watched = map[string][]record.State{
	record.KindCapability: {record.Pilot, record.Production},
	record.KindGraph:      {record.Published, record.Suspended},
	record.KindCommission: {record.Active, record.Suspended},
}

// inOrder has each kind after those that it depends on.
var inOrder = []string{record.KindCapability, record.KindGraph, record.KindCommission}

// sweepers is enough for checks to fill their commits.
const sweepers = 64

func stale(kind string, state record.State, checked, epoch int64) bool {
	return checked != epoch && slices.Contains(watched[kind], state)
}

// ErrRefused means that policy refused to check a record, which so stays out of date and starts nothing.
var ErrRefused = errors.New("policy refused to check it again")

// Refresh has capabilities, graphs or commissions checked if they are out of date, each after all that it depends on.
func Refresh(ctx context.Context, w *transition.Workspace, kind string, ids ...string) error {
	for _, id := range ids {
		if err := refresh(ctx, w, api.Key{Kind: kind, ID: id}); err != nil {
			return err
		}
	}
	return nil
}

// RefreshGraph is [Refresh] for a graph in any state, and for its capabilities.
func RefreshGraph(ctx context.Context, w *transition.Workspace, id string) error {
	g, err := transition.Get[record.Graph](ctx, w, id)
	return cmp.Or(err, Refresh(ctx, w, record.KindCapability, record.Names(g.Capabilities)...), Refresh(ctx, w, record.KindGraph, id))
}

func refresh(ctx context.Context, w *transition.Workspace, key api.Key) error {
	for {
		workspace, workspaceErr := w.Record(ctx, api.Key{Kind: record.KindWorkspace, ID: w.Name})
		r, err := w.Record(ctx, key)
		if err := cmp.Or(workspaceErr, err); err != nil || !stale(key.Kind, r.State(), r.Epoch(), workspace.Epoch()) {
			return err
		}
		if err := refreshGrounds(ctx, w, r); err != nil {
			return err
		}
		// Under a key, a policy that refuses the check logs that once, not at every poll.
		call := transition.Call{Principal: api.Plane, Key: fmt.Sprint(key, "@", r.Version, "@", workspace.Epoch())}
		switch result, err := w.Do(ctx, call, check(r, nil)); {
		case errors.Is(err, transition.ErrMoot):
		case err != nil:
			return err
		case result.Verdict != api.Allow:
			return fmt.Errorf("%s: %w; see fabric why %d", key, ErrRefused, result.Index)
		}
	}
}

// refreshGrounds refreshes what a record depends on.
func refreshGrounds(ctx context.Context, w *transition.Workspace, r *engine.Record) error {
	switch r.Kind {
	case record.KindCommission:
		c, err := transition.Decode[record.Commission](r)
		return cmp.Or(err, Refresh(ctx, w, record.KindGraph, c.Graph.Name))
	case record.KindGraph:
		g, err := transition.Decode[record.Graph](r)
		return cmp.Or(err, Refresh(ctx, w, record.KindCapability, record.Names(g.Capabilities)...))
	default:
		return nil
	}
}

// check returns the request for a record's own check.
func check(r *engine.Record, regrant *api.Regrant) api.Action {
	switch r.Kind {
	case record.KindCommission:
		return api.RecheckCommission{Name: r.ID, Version: r.Version, Regrant: regrant}
	case record.KindGraph:
		return api.RecheckGraph{Graph: r.ID, Version: r.Version, Regrant: regrant}
	default:
		return api.RecheckCapability{Name: r.ID, Version: r.Version, Regrant: regrant}
	}
}

// Follow has everything checked again whenever the epoch rises, and once at the start.
func Follow(ctx context.Context, w *transition.Workspace) error {
	var swept int64
	return transition.Follow(ctx, w, func(workspace record.Workspace) {
		if workspace.ID == w.Name && workspace.Epoch > swept {
			swept = workspace.Epoch
			w.Jobs.Set(api.Key{Kind: record.KindWorkspace, ID: w.Name}, 0, func(ctx context.Context) error {
				return sweep(ctx, w, workspace.Epoch)
			})
		}
	})
}

// sweep leaves off when the epoch rises again, since another sweep then begins.
func sweep(ctx context.Context, w *transition.Workspace, epoch int64) error {
	var failed error
	for _, kind := range inOrder {
		var group errgroup.Group
		group.SetLimit(sweepers)
		for r, err := range w.Records(ctx, store.Query{Kind: kind}) {
			workspace, workspaceErr := w.Record(ctx, api.Key{Kind: record.KindWorkspace, ID: w.Name})
			if err := cmp.Or(err, workspaceErr); err != nil || workspace.Epoch() != epoch {
				return cmp.Or(err, group.Wait())
			}
			group.Go(func() error { return Refresh(ctx, w, kind, r.ID) })
		}
		failed = cmp.Or(failed, group.Wait())
	}
	return failed
}
