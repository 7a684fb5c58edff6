package server

import (
	"cmp"
	"context"
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/httpapi"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/recommission"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// stored returns the name that a workspace's log has in the store, and at the end of its origin.
func stored(workspace string, n int) string {
	if n == 1 {
		return workspace
	}
	return api.LogName(workspace, n)
}

// Workspace returns the latest log of a workspace that System has created or, for an [api.LogName],
// that log; or [store.ErrNotFound]. Whichever plane first opens a log makes its first entry.
func (p *Plane) Workspace(ctx context.Context, name string) (*httpapi.Workspace, error) {
	// No log is followed by another until it is closed.
	if w, ok := p.latest.Load(name); ok && !w.(*httpapi.Workspace).Closed() {
		return w.(*httpapi.Workspace), nil
	}
	workspace, n := api.SplitLog(name)
	if api.CheckName(workspace) != nil {
		return nil, store.ErrNotFound
	}
	system := p.opened(api.System)
	if err := system.Sync(ctx); err != nil {
		return nil, err
	}
	created, err := transition.Get[record.Workspace](ctx, system.Workspace, workspace)
	if err != nil || created.Version == 0 || n > created.Log() {
		return nil, cmp.Or(err, store.ErrNotFound)
	}
	w, err := p.openLog(context.WithoutCancel(ctx), created, cmp.Or(n, created.Log()))
	if err == nil && n == 0 {
		p.latest.Store(name, w)
	}
	return w, err
}

func (p *Plane) openLog(ctx context.Context, created record.Workspace, n int) (*httpapi.Workspace, error) {
	name := stored(created.ID, n)
	if w := p.opened(name); w != nil {
		return w, nil
	}
	head, err := p.store.Log(name).Head(ctx)
	first := founding{Workspace: created}
	switch {
	case err != nil || head.Size > 0:
	case n < created.Log():
		err = errors.New("the closed log " + api.LogName(created.ID, n) + " is not in the database; restore it from a backup")
	default:
		first.bundle, err = p.firstBundle(ctx, created)
	}
	if err != nil {
		return nil, err
	}
	return p.open(ctx, name, func() (founding, error) { return first, nil })
}

// firstBundle returns the bundle that a new log begins with: System's, or the one that it keeps from the log before.
func (p *Plane) firstBundle(ctx context.Context, created record.Workspace) (*engine.Bundle, error) {
	bundle, err := p.opened(api.System).BundleOf(ctx, created.Bundle)
	if created.Previous == nil || !errors.Is(err, store.ErrNotFound) {
		return bundle, err
	}
	previous, err := p.openLog(ctx, created, created.Previous.Number)
	if err != nil {
		return nil, err
	}
	return previous.BundleOf(ctx, created.Bundle)
}

func (p *Plane) logs() recommission.Logs {
	return recommission.Logs{Rehearse: p.rehearse, Open: func(ctx context.Context, name string) (*transition.Workspace, error) {
		w, err := p.Workspace(ctx, name)
		if err != nil {
			return nil, err
		}
		return w.Workspace, nil
	}}
}

// rehearse decides a first entry on a ledger that never runs.
func (p *Plane) rehearse(ctx context.Context, next record.Workspace) (api.Decision, error) {
	name := stored(next.ID, next.Log())
	signer, signerErr := p.config.signer(name)
	bundle, err := p.firstBundle(ctx, next)
	if err := cmp.Or(signerErr, err); err != nil {
		return api.Decision{}, err
	}
	l, err := ledger.Open(ctx, p.store, name, signer, p.Clock)
	if err != nil {
		return api.Decision{}, err
	}
	w := transition.NewWorkspace(next.ID, l, Actions, p.config.SealKey, p.Log)
	return w.TryFound(ctx, p.firstEntry(w, founding{next, bundle}), bundle)
}

func (p *Plane) firstEntry(w *transition.Workspace, f founding) api.InitWorkspace {
	return api.InitWorkspace{
		CreateWorkspace: api.CreateWorkspace{Name: w.Name, Founders: f.Founders}, Trust: w.Trust(),
		SealKey: p.config.SealKey.Public().PEM(), RecoveryKey: f.RecoveryKey, Bundle: f.bundle.Blob.Digest, Previous: f.Previous,
	}
}
