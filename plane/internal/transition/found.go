package transition

import (
	"context"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// TryFound says what [Workspace.Found] would decide. It logs nothing.
func (w *Workspace) TryFound(ctx context.Context, init api.InitWorkspace, bundle *engine.Bundle) (api.Decision, error) {
	r, err := w.newRequest(AsPlane, init)
	if err != nil {
		return api.Decision{}, err
	}
	r.bundle = bundle
	p, err := w.decide(ctx, w.Ledger, r)
	if err != nil {
		return api.Decision{}, err
	}
	return bundle.Decision(p.Entry, r.ID), nil
}
