package search

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
)

// Sweep drops all that the index does not use, such as what a crash left.
func (x *Index) Sweep(ctx context.Context) error {
	x.syncing.Lock()
	defer x.syncing.Unlock()
	return x.sweep(ctx, true)
}

// sweep lists before it reads the manifest, so it never takes what was added meanwhile for what is left over.
// If thorough, it ends the epoch for which any segment was written and not promoted.
func (x *Index) sweep(ctx context.Context, thorough bool) error {
	segments, err := x.store.Segments(ctx, x.scope)
	if err != nil {
		return err
	}
	var m manifest
	_, err = x.update(ctx, func(latest *manifest) bool {
		ahead := thorough && slices.ContainsFunc(segments, func(name string) bool { return epochOf(name) > latest.Epoch })
		if ahead {
			latest.Epoch = epochOf(slices.MaxFunc(segments, func(a, b string) int { return cmp.Compare(epochOf(a), epochOf(b)) }))
		}
		m = *latest
		return ahead
	})
	if err == nil {
		err = x.sweepVectors(ctx)
	}
	for _, name := range segments { // last, since while one is left the index is not ready
		if err == nil && m.spent(name) {
			err = x.store.DropSegment(ctx, x.scope, name)
		}
	}
	if err == nil {
		x.swept = m.Epoch
	}
	return err
}

// spent reports whether a segment is no part of the index, and never will be.
func (m *manifest) spent(segment string) bool {
	return epochOf(segment) <= m.Epoch && !slices.Contains(m.Segments, segment)
}

func epochOf(segment string) int64 {
	number, _, _ := strings.Cut(segment, "-")
	epoch, _ := strconv.ParseInt(number, 10, 64) // what has none is left over
	return epoch
}

func (x *Index) sweepVectors(ctx context.Context) error {
	if x.store.Vectorless() != "" {
		return nil
	}
	spaces, err := x.store.Spaces(ctx, x.scope)
	for i := 0; err == nil && i < len(spaces); i++ {
		err = x.sweepSpace(ctx, spaces[i])
	}
	return err
}

func (x *Index) sweepSpace(ctx context.Context, space string) error {
	keys, keysErr := x.store.Keys(ctx, x.scope, space)
	snap, err := x.load(ctx)
	switch err := cmp.Or(keysErr, err); {
	case err != nil:
		return err
	case snap.under(space) == nil:
		return x.store.DropSpace(ctx, x.scope, space)
	case len(snap.segments) < len(snap.Segments): // a damaged segment's passages will be back
		return nil
	}
	keys = slices.DeleteFunc(keys, func(key int64) bool { _, used := snap.first[key]; return used })
	if len(keys) == 0 {
		return nil
	}
	return x.store.DropVectors(ctx, x.scope, space, keys)
}
