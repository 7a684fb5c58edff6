// Package task folds the facts of a recording into its Task Workspace.
//
// The fold is pure, and converges: the same facts give the same workspace in any order, however often each is repeated.
package task

import (
	"cmp"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Facts are all that is known of a recording. The fold keeps pointers into them, and changes none.
type Facts struct {
	Recording    record.Recording
	Observations []*observe.Observation
	Operations   []Operation
	Remarks      []record.Remark
	// Void has the attestations and receipts that no longer stand.
	Void map[api.Digest]bool
	// Providers has the applications whose provider goes by another name.
	Providers map[string]string
	// Required returns the arguments, other than files, that a capability must have. It may be nil.
	Required func(capability string) []string
}

// A Workspace is the fold of some [Facts].
type Workspace struct {
	Steps        []*Step
	Applications []record.ApplicationState
	Outages      []record.Outage
	Handoffs     []record.Handoff
	// Triage has the latest word on each gap, unless that reopened it.
	Triage map[api.Digest]*api.Triage

	observations []*observe.Observation
}

// Fold returns the workspace.
func Fold(f Facts) *Workspace {
	w := &Workspace{Triage: map[api.Digest]*api.Triage{}}
	w.observations = distinct(f.Observations,
		func(a, b *observe.Observation) int { return cmp.Compare(a.Sequence, b.Sequence) },
		func(a, b *observe.Observation) int { return cmp.Compare(a.Digest, b.Digest) })
	w.foldHealth(f.Recording)
	var latest api.Time // so that a clock that is set back reorders nothing
	adapted := map[string]bool{}
	for _, o := range w.observations {
		switch latest = max(latest, o.At); {
		case o.Source == observe.Adapter && o.Kind == observe.Health && o.Report != nil:
			adapted[o.Application] = o.Report.Condition == observe.Working
		case o.Kind == observe.Changed || o.Kind == observe.Used:
			s := w.observed(&f, o)
			s.at, s.Shadowed = latest, o.Source != observe.Adapter && adapted[o.Application]
			w.Steps = append(w.Steps, s)
		}
	}
	byID := func(a, b Operation) int { return cmp.Compare(a.ID, b.ID) }
	for _, op := range distinct(f.Operations, byID, func(a, b Operation) int { return cmp.Compare(b.Version, a.Version) }) {
		w.foldOperation(&f, op)
	}
	slices.SortStableFunc(w.Steps, func(a, b *Step) int { return cmp.Compare(a.at, b.at) })
	slices.SortStableFunc(w.Outages, func(a, b record.Outage) int { return cmp.Compare(a.From, b.From) })
	for i, step := range w.Steps {
		step.Number = i + 1
	}
	w.foldRemarks(f.Remarks)
	w.foldHandoffs()
	return w
}

// distinct returns the items in order. Of those that have one place, it keeps the first by another order.
func distinct[T any](items []T, place, tie func(a, b T) int) []T {
	items = slices.Clone(items)
	slices.SortFunc(items, func(a, b T) int {
		if order := place(a, b); order != 0 {
			return order
		}
		return tie(a, b)
	})
	return slices.CompactFunc(items, func(a, b T) bool { return place(a, b) == 0 })
}

func (w *Workspace) observation(sequence int64) *observe.Observation {
	i, found := slices.BinarySearchFunc(w.observations, sequence, func(o *observe.Observation, n int64) int { return cmp.Compare(o.Sequence, n) })
	if !found {
		return nil
	}
	return w.observations[i]
}
