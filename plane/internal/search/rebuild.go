package search

import (
	"cmp"
	"context"
	"errors"
)

// Rebuild makes every segment and every vector again, and then promotes them together. If any item or the model fails,
// the index stays as it was. request tells one from another, so that it goes on after a crash.
func (x *Index) Rebuild(ctx context.Context, e Embedder, request int64) error {
	next, err := x.reembed(ctx, e, request)
	if err == nil {
		err = x.sync(ctx, true, func(m *manifest) {
			if next != nil { // as it stands now
				next = cmp.Or(m.under(next.Space), next)
			}
			m.adopt(next, x.now())
		})
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	_, updateErr := x.update(ctx, func(m *manifest) bool {
		ours := m.Next != nil && m.Next.Rebuild != 0
		m.Next = nil
		return ours
	})
	return errors.Join(err, updateErr, x.Sweep(ctx))
}

// reembed returns nil where there is no model to wait for.
func (x *Index) reembed(ctx context.Context, e Embedder, request int64) (*contract, error) {
	m, modelErr := e.Model(ctx)
	if errors.Is(modelErr, ErrNoModel) || x.store.Vectorless() != "" {
		return nil, nil //nolint:nilnil // as it says
	}
	_, err := x.Sync(ctx)
	if err := cmp.Or(modelErr, err); err != nil {
		return nil, err
	}
	snap, err := x.load(ctx)
	if err != nil {
		return nil, err
	}
	next, err := x.begin(ctx, e, m, snap.Next, request)
	if err != nil {
		return nil, err
	}
	return next, x.fill(ctx, e, m, next)
}
