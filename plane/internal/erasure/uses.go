package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// follow notes a record that a decision wrote, if as it is now it rests on that decision or on the blobs.
// Whether its state still needs them is for the gate to say.
func (s *survey) follow(ctx context.Context, entry *api.Entry, w api.Write, show bool) error {
	if w.Kind == record.KindEvidence {
		return nil
	}
	now, err := s.workspace.Record(ctx, w.Key)
	if err != nil {
		return err
	}
	switch w.Kind {
	case record.KindOperation:
		op, err := transition.Decode[record.Operation](now)
		return cmp.Or(err, s.operation(ctx, op, show))
	case record.KindRun:
		return s.runOf(ctx, w.ID, show)
	case record.KindRequest:
		if s.use(w.Key, now.State()); show {
			s.show(w.Key)
		}
		return s.heldStep(ctx, entry, show)
	case record.KindCapability, record.KindGraph, record.KindCommission:
		// The decisions that granted it are made again under each new policy, with all that they cited.
		if w.Key == api.ParseKey(entry.Resource) && sameGrant(w.Value, now.Value) {
			s.use(w.Key, now.State())
		}
	}
	if s.mentions(now.Value) {
		s.use(w.Key, now.State())
	}
	return nil
}

// sameGrant reports whether a capability, a graph or a commission is the one that it was, or its heir.
func sameGrant(then, now api.JSON) bool {
	var a, b struct {
		Digest   api.Digest     `json:"digest"`
		Seal     api.Digest     `json:"seal"`
		Inherits []api.Digest   `json:"inherits"`
		Former   *record.Former `json:"former"`
	}
	if json.Unmarshal(then, &a) != nil || json.Unmarshal(now, &b) != nil {
		return true
	}
	if b.Former != nil {
		b.Inherits = slices.Concat(b.Inherits, b.Former.Inherits, []api.Digest{b.Former.Digest})
	}
	return a.Seal == b.Seal && (a.Digest == b.Digest || slices.Contains(b.Inherits, a.Digest))
}

func (s *survey) operation(ctx context.Context, op record.Operation, show bool) error {
	key := api.Key{Kind: record.KindOperation, ID: op.ID}
	if s.use(key, op.State); show {
		s.show(key)
	}
	if op.Step != nil {
		if err := s.runOf(ctx, op.Step.Run, show); err != nil {
			return err
		}
	}
	if !s.blobs[op.Receipt] {
		return nil
	}
	// A judgment lists a receipt in a casebook without citing it. A casebook has the state of its capability.
	for _, pin := range op.Capabilities {
		c, err := transition.Get[record.Capability](ctx, s.workspace, pin.Name)
		book, bookErr := s.workspace.Record(ctx, api.Key{Kind: record.KindCasebook, ID: c.Track()})
		if err := cmp.Or(err, bookErr); err != nil {
			return err
		}
		if s.mentions(book.Value) {
			s.use(api.Key{Kind: record.KindCasebook, ID: c.ID}, c.State)
		}
	}
	return nil
}

// heldStep notes the run that a held request was part of, which goes by what became of that.
func (s *survey) heldStep(ctx context.Context, entry *api.Entry, show bool) error {
	i := slices.IndexFunc(entry.Reads, func(r api.Read) bool { return r.As == record.KindRun && r.Version != 0 })
	if i < 0 {
		return nil
	}
	return s.runOf(ctx, entry.Reads[i].ID, show)
}

// runOf notes a run. One that the gate is shown is closed by the erasure, so that it cannot be started again.
func (s *survey) runOf(ctx context.Context, id string, show bool) error {
	key := api.Key{Kind: record.KindRun, ID: id}
	if s.used[key] && (!show || slices.Contains(s.shown, key)) {
		return nil
	}
	run, err := transition.Get[record.Run](ctx, s.workspace, id)
	if err != nil || run.Erased {
		return err
	}
	if s.use(key, run.State); show {
		s.show(key)
	}
	return nil
}
