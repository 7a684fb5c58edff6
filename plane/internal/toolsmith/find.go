package toolsmith

import (
	"cmp"
	"context"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// How much of each list a finding has.
const (
	maxMatches = 10
	maxNear    = 3
	maxLeads   = 5
)

var fits = []record.Fit{record.FitReady, record.FitWaits, record.FitShipped, record.FitGap}

// Find compares a need with all that the caller may see. It only reads.
func (s *Smith) Find(ctx context.Context, need api.Need, sees Sight) (record.Finding, error) {
	n, err := match.Parse(need)
	if err != nil {
		return record.Finding{}, err
	}
	stock, stockErr := s.stock(ctx, sees)
	fleet, err := s.fleet(ctx)
	if err := cmp.Or(stockErr, err); err != nil {
		return record.Finding{}, err
	}
	matches, near := compare(n, stock.items)
	for i := range matches {
		fleet.place(&matches[i], n)
	}
	// Each meets the whole need, so what can be used soonest is best.
	slices.SortStableFunc(matches, func(a, b item) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), slices.Index(fits, a.Fit)-slices.Index(fits, b.Fit))
	})
	found := record.Finding{Fit: record.FitGap, More: max(len(matches)-maxMatches, 0)}
	for i, it := range matches {
		if found.Fit = fits[min(slices.Index(fits, found.Fit), slices.Index(fits, it.Fit))]; i < maxMatches {
			if err := s.advise(ctx, &it); err != nil {
				return found, err
			}
			found.Matches = append(found.Matches, it.Hit)
		}
	}
	for _, it := range near[:min(len(near), maxNear)] {
		found.Near = append(found.Near, it.Hit)
	}
	if found.Fit == record.FitReady {
		return found, nil
	}
	leads, _ := compare(n, stock.leads)
	for _, it := range leads[:min(len(leads), maxLeads)] {
		found.Leads = append(found.Leads, it.Hit)
	}
	if found.Fit != record.FitGap {
		return found, nil
	}
	job, err := transition.Get[record.Acquisition](ctx, s.workspace, s.id(n))
	found.Acquisition, found.State, found.Proposal = job.ID, job.State, propose(n, leads, stock.taken)
	return found, err
}

// compare returns the items that meet a need and those that just miss, each with the best first.
// Beside a match, only what has all of the words has just missed.
func compare(n match.Need, items []item) (matches, near []item) {
	var closest []item
	for _, it := range items {
		r := n.Compare(it.profile)
		switch it.Score, it.Why, it.Misses = r.Score, r.Why, r.Misses; {
		case r.Meets():
			matches = append(matches, it)
		case r.Close:
			closest = append(closest, it)
		case r.Near:
			near = append(near, it)
		}
	}
	for _, list := range [][]item{matches, closest, near} {
		slices.SortStableFunc(list, func(a, b item) int {
			return cmp.Or(cmp.Compare(a.Kind, b.Kind), len(a.Misses)-len(b.Misses), b.Score-a.Score,
				slices.Index(match.Risks, a.Risk)-slices.Index(match.Risks, b.Risk), changes(a)-changes(b), cmp.Compare(a.Name, b.Name))
		})
	}
	if matches != nil {
		return matches, closest
	}
	return nil, append(closest, near...)
}

func changes(it item) int {
	return slices.Index(api.Effects, it.Effect)
}
