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
	for _, o := range w.observations {
		if o.Kind == observe.Changed || o.Kind == observe.Used {
			w.Steps = append(w.Steps, w.observed(&f, o))
		}
	}
	byID := func(a, b Operation) int { return cmp.Compare(a.ID, b.ID) }
	for _, op := range distinct(f.Operations, byID, func(a, b Operation) int { return cmp.Compare(b.Version, a.Version) }) {
		w.foldOperation(&f, op)
	}
	slices.SortStableFunc(w.Steps, func(a, b *Step) int { return cmp.Compare(a.After.At, b.After.At) })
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

// foldHandoffs links each file that a step read to the latest step, on another working copy, that wrote those very bytes.
func (w *Workspace) foldHandoffs() {
	writers, linked := map[api.Digest]Written{}, map[[2]string]bool{}
	for _, step := range w.Steps {
		if step.Review == record.Excluded {
			continue
		}
		for name, file := range step.Files() {
			from, known := writers[file.Digest]
			switch {
			case file.Digest == "":
			case file.Written:
				writers[file.Digest] = Written{step, name}
			case known && from.Step.Document() != step.Document():
				if step.Takes == nil {
					step.Takes = map[string]Written{}
				}
				step.Takes[name] = from
				// Each change to a document names the file that it was opened from.
				if link := [2]string{string(from.Step.ID), step.Document()}; !linked[link] {
					linked[link] = true
					w.Handoffs = append(w.Handoffs, record.Handoff{Digest: file.Digest, Name: file.Name, From: from.Step.Number, To: step.Number})
				}
			}
		}
	}
}

// Written names a file by the step and the argument that wrote it.
type Written struct {
	Step     *Step
	Argument string
}
