package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// A sampler keeps the changes with the lowest SHA-256 of "SEED:INDEX". Anyone can draw the
// same sample without Fabric, and a larger one under the same seed includes a smaller.
type sampler struct {
	seed   string
	size   int
	lowest []lot // in order
}

type lot struct {
	rank   api.Digest
	change *Change
}

func (s *sampler) offer(c Change) {
	rank := api.DigestOf(fmt.Appendf(nil, "%s:%d", s.seed, c.Index))
	if i, _ := slices.BinarySearchFunc(s.lowest, rank, func(l lot, rank api.Digest) int { return cmp.Compare(l.rank, rank) }); i < s.size {
		s.lowest = slices.Insert(s.lowest[:min(len(s.lowest), s.size-1)], i, lot{rank, &c})
	}
}

// chosen returns the sample in the log's order.
func (s *sampler) chosen() (sample []Change) {
	for _, l := range s.lowest {
		sample = append(sample, *l.change)
	}
	slices.SortFunc(sample, func(a, b Change) int { return cmp.Compare(a.Index, b.Index) })
	return sample
}
