package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api/record"
)

// View says how ready the index is. It asks no model.
func (x *Index) View(ctx context.Context, e Embedder) (record.IndexView, error) {
	snap, loadErr := x.load(ctx)
	stamps, err := x.corpus.Stamps(ctx)
	stored, listErr := x.store.Segments(ctx, x.scope)
	if err := cmp.Or(loadErr, listErr, err); err != nil {
		return record.IndexView{}, err
	}
	m, modelErr := e.Model(ctx)
	v := record.IndexView{
		Why: x.whyLexical(snap, func() (Model, error) { return m, modelErr }), Pending: snap.pending(stamps), Items: len(snap.items),
		Chunks: len(snap.first), Duplicates: len(snap.keys) - len(snap.first), Generation: snap.generation, Built: snap.Built, Took: snap.Took,
	}
	if slices.ContainsFunc(stored, snap.spent) { // something is still to be dropped
		v.Pending = max(v.Pending, 1)
	}
	v.Mode, v.Ready = Mode(v.Why), v.Pending == 0
	for _, item := range snap.items {
		v.Problem = cmp.Or(v.Problem, item.Problem)
	}
	if x.store.Vectorless() != "" {
		return v, nil
	}
	missing, refused := make([]int32, v.Chunks), 0
	if c := cmp.Or(snap.Next, snap.Contract); c != nil {
		missing, err = x.missing(ctx, snap, c)
		refused = len(slices.DeleteFunc(slices.Clone(c.Refused), func(key int64) bool { _, there := snap.first[key]; return !there }))
	}
	v.Embedded = v.Chunks - len(missing) - refused
	if refused > 0 {
		v.Problem = cmp.Or(v.Problem, fmt.Sprintf("the model fails on %d of the passages, which are found by their words alone; `fabric knowledge audit` tries them again", refused))
	}
	if snap.Contract != nil {
		v.Contract = &snap.Contract.EmbeddingContract
	}
	if snap.Next != nil {
		v.Building = &snap.Next.EmbeddingContract
	}
	if modelErr == nil && v.Chunks > 0 && (v.Why != "" || len(missing) > 0) {
		v.Ready, v.Stalled, v.Problem = false, snap.Stalled != "" && v.Pending == 0, cmp.Or(snap.Stalled, v.Problem)
	}
	return v, err
}

// Pending counts the items that have changed since they were indexed.
func (x *Index) Pending(ctx context.Context) (int, error) {
	snap, loadErr := x.load(ctx)
	stamps, err := x.corpus.Stamps(ctx)
	if err := cmp.Or(loadErr, err); err != nil {
		return 0, err
	}
	return snap.pending(stamps), nil
}

// Indexed returns a function that gives an item's stamp and title in the index as it is now, or nothing.
func (x *Index) Indexed(ctx context.Context) (func(id string) (stamp, title string), error) {
	snap, err := x.load(ctx)
	return func(id string) (stamp, title string) {
		if item := snap.byID[id]; item != nil {
			return item.Stamp, item.Title
		}
		return "", ""
	}, err
}
