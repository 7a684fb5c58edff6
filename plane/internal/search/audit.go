package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

// Audit embeds a sample of the passages again, and says how they compare. If they differ, search is lexical until
// [Index.Embed] has made new vectors. The passages that were refused are tried again by that too.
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
	_, err = x.update(ctx, func(latest *manifest) bool {
		now := latest.under(c.Space)
		if now == nil || len(now.Refused) == 0 {
			return false
		}
		now.Refused = nil
		return true
	})
	if err != nil {
		return "", err
	}
	positions, err := x.sample(ctx, snap, c, sample)
	least := float32(1)
	for i := 0; err == nil && i < len(positions); i++ {
		var cosine float32
		cosine, err = x.compare(ctx, e, m, snap, positions[i])
		least = min(least, cosine)
	}
	if drift := m.disagreement(least); err == nil && drift != "" {
		err = errDrift(drift)
	}
	if _, drifted := errors.AsType[errDrift](err); drifted {
		err = fmt.Errorf("%w; the passages are being embedded again", err)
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

// sample returns up to n passages that have a vector, at random.
func (x *Index) sample(ctx context.Context, snap *snapshot, c *contract, n int) (positions []int32, err error) {
	keys, err := x.store.Keys(ctx, x.scope, c.Space)
	rand.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	for _, key := range keys {
		if at, ok := snap.first[key]; ok && len(positions) < n {
			positions = append(positions, at)
		}
	}
	return positions, err
}
