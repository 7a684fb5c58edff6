package erasure

import (
	"context"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// decisions are those of one action.
type decisions interface {
	// find returns the first page of them from one index up to another.
	find(ctx context.Context, from, to int64) ([]int64, error)
	// erase erases what it can of a page, and returns the rest in order.
	erase(ctx context.Context, indexes []int64) (left []int64, err error)
}

// A sweep is a record of retention, moved on by what was passed over since it was written.
type sweep struct {
	api.Sweep
	revisited api.Time
	// left has each decision below scanned that was still needed when this plane last looked.
	left    []int64
	scanned int64
}

// revisit goes back to what was passed over. The record has only the first of that, which may be needed for
// years. So a plane reads on from there once, and after that only what it found to be left and what is new.
func (s *sweep) revisit(ctx context.Context, d decisions) error {
	var still []int64
	for some := range slices.Chunk(s.left, page) {
		left, err := d.erase(ctx, some)
		if err != nil {
			return err
		}
		still = append(still, left...)
	}
	s.left = still
	err := pass(ctx, d, max(s.Kept, s.scanned), s.Next, func(next int64, left []int64) {
		s.scanned, s.left = next, append(s.left, left...)
	})
	if err != nil {
		return err
	}
	if s.Kept = 0; len(s.left) > 0 {
		s.Kept = s.left[0]
	}
	return nil
}

// pass erases what it can from one index up to another. After each page it calls done with
// the index that follows, and with the decisions that it left.
func pass(ctx context.Context, d decisions, from, to int64, done func(next int64, left []int64)) error {
	for from < to {
		indexes, err := d.find(ctx, from, to)
		if err != nil || indexes == nil {
			return err
		}
		left, err := d.erase(ctx, indexes)
		if err != nil {
			return err
		}
		from = indexes[len(indexes)-1] + 1
		done(from, left)
	}
	return nil
}
