package erasure

import (
	"context"
	"slices"
	"testing"
)

// standInDecisions has one at every index, two to a page, and notes which are read.
type standInDecisions struct{ needed, read []int64 }

func (*standInDecisions) find(_ context.Context, from, to int64) ([]int64, error) {
	return []int64{from, from + 1}[:min(2, to-from)], nil
}

func (d *standInDecisions) erase(_ context.Context, indexes []int64) ([]int64, error) {
	d.read = append(d.read, indexes...)
	return slices.DeleteFunc(slices.Clone(indexes), func(index int64) bool { return !slices.Contains(d.needed, index) }), nil
}

func TestARevisitReadsOnlyWhatIsLeftOrNew(t *testing.T) {
	var s sweep
	s.Kept = 2
	for day, c := range []struct {
		next, kept   int64
		needed, read []int64
	}{
		{7, 2, []int64{2, 5}, []int64{2, 3, 4, 5, 6}},
		{9, 2, []int64{2, 8}, []int64{2, 5, 7, 8}},
		{9, 8, []int64{8}, []int64{2, 8}},
		{9, 0, nil, []int64{8}},
	} {
		d := &standInDecisions{needed: c.needed}
		s.Next = c.next
		if err := s.revisit(t.Context(), d); err != nil || s.Kept != c.kept || !slices.Equal(d.read, c.read) {
			t.Errorf("day %d read %v and kept %d, want %v and %d: %v", day, d.read, s.Kept, c.read, c.kept, err)
		}
	}
}
