package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

// Audit embeds a sample of the passages again, and says how they compare. If they differ, search is lexical until
// [Index.Embed] has made new vectors.
func (x *Index) Audit(ctx context.Context, e Embedder, sample int) (result string, err error) {
	snap, err := x.load(ctx)
	if err != nil || snap.Contract == nil || x.store.Vectorless() != "" {
		return "there are no vectors", err
	}
	c := snap.Contract
	m, err := e.Model(ctx)
	if err != nil {
		return "", err
	}
	if misfit := c.misfit(m); misfit != "" {
		return "", errors.New(misfit)
	}
	keys, err := x.store.Keys(ctx, x.scope, c.Space)
	rand.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	var positions []int32
	for _, key := range keys {
		if at, ok := snap.first[key]; ok && len(positions) < sample {
			positions = append(positions, at)
		}
	}
	least := float32(1)
	for i := 0; err == nil && i < len(positions); i++ {
		var cosine float32
		cosine, err = x.compare(ctx, e, m, snap, positions[i])
		least = min(least, cosine)
	}
	if drift := m.disagreement(least); err == nil && drift != "" {
		err = errDrift(drift)
	}
	return fmt.Sprintf("%d sampled, and their least cosine is %.4f", len(positions), least), x.noteDrift(ctx, c, err)
}

// compare returns the cosine of a passage's stored vector and a new one.
func (x *Index) compare(ctx context.Context, e Embedder, m Model, snap *snapshot, at int32) (float32, error) {
	key := snap.keys[at]
	fresh, err := x.vectors(ctx, e, m, snap, snap.Contract, []int32{at})
	if err != nil {
		return 0, err
	}
	near, err := x.store.Nearest(ctx, x.scope, snap.Contract.Space, fresh[key], 1, []int64{key})
	if len(near) == 0 {
		return 1, err // it has just been removed
	}
	return near[0].Cosine, err
}
