package commission

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// prepareCreate checks that a scope makes sense for its graph, reads its procedure, and seals it.
func (m *Monitor) prepareCreate(ctx context.Context, call transition.Call, r api.CreateCommission) (_ api.CreateCommission, err error) {
	w, scope := m.workspace, &r.Commission
	if r.Seal = nil; !w.MayAsk(ctx, call, r) {
		return r, nil
	}
	if err := cmp.Or(w.Sync(ctx), m.check(ctx, scope), standing.RefreshGraph(ctx, w, scope.Graph)); err != nil {
		return r, err
	}
	if scope.Procedure != "" {
		if err := m.observe(ctx, scope.Procedure, true); err != nil {
			return r, err
		}
	}
	data, err := api.Canonical(scope)
	if err != nil {
		return r, err
	}
	r.PlaneSealed, err = w.Seal(record.Charter{Scope: w.Scope(), Commission: *scope, Salt: rand.Text()}, scope.Name, api.DigestOf(data))
	return r, err
}

// prepareResume reads the procedure afresh.
func (m *Monitor) prepareResume(ctx context.Context, call transition.Call, r api.ResumeCommission) (api.ResumeCommission, error) {
	w := m.workspace
	if err := w.Sync(ctx); err != nil || !w.MayAsk(ctx, call, r) {
		return r, err
	}
	c, err := m.Find(ctx, r.Name)
	if err != nil {
		return r, err
	}
	// The first look may itself suspend it, and only a later one is fresh evidence.
	if err := m.Probe(ctx, c, 0); err != nil || c.Scope.Procedure == "" {
		return r, cmp.Or(err, standing.RefreshGraph(ctx, w, c.Graph.Name))
	}
	return r, cmp.Or(m.observe(ctx, c.Scope.Procedure, true), standing.RefreshGraph(ctx, w, c.Graph.Name))
}
