package replay

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// examine replays an entry or, if a later one erased what that needs, checks all else of it. Calls may overlap.
func (v *verifier) examine(ctx context.Context, s *step) (*engine.Bundle, error) {
	bundle, err := v.replay(ctx, s)
	if f, ok := errors.AsType[*fault](err); !ok || !f.missing {
		return bundle, err
	}
	var gone []api.Digest
	for _, digest := range append([]api.Digest{s.entry.Request}, s.entry.Evidence...) {
		name := api.ExportBlob(digest)
		if _, err := fs.Lstat(v.blobs.export, name); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		by, err := v.erasures.of(ctx, digest)
		if err != nil {
			return nil, err
		}
		if by <= s.index {
			return nil, unreadable(name, fs.ErrNotExist)
		}
		if gone = append(gone, digest); !slices.Contains(s.erasedBy, by) {
			s.erasedBy = append(s.erasedBy, by)
		}
	}
	if gone == nil {
		return nil, err // it is the bundle, which nothing excuses
	}
	return v.vet(ctx, s, gone)
}

// vet is [verifier.replay] without the gate.
func (v *verifier) vet(ctx context.Context, s *step, gone []api.Digest) (*engine.Bundle, error) {
	e := s.entry
	request := api.Request{Origin: v.trust.Origin, Principal: e.Principal, Action: e.Action}
	if i := slices.IndexFunc(e.Reads, func(r api.Read) bool { return r.As == engine.SlotHold }); i >= 0 {
		request.ID = e.Reads[i].ID
	}
	if !slices.Contains(gone, e.Request) {
		var err error
		if request, err = v.request(e); err == nil {
			err = v.checkCredential(e, request)
		}
		if err != nil {
			return nil, err
		}
	}
	bundle, err := v.checkForm(ctx, s)
	if err != nil || e.Failure != "" {
		return bundle, err
	}
	rest := *e
	rest.Evidence = slices.DeleteFunc(slices.Clone(e.Evidence), func(d api.Digest) bool { return slices.Contains(gone, d) })
	q := &engine.Question{Time: e.Time, Request: request, Digest: e.Request, Observed: e.Observed, Proposed: engine.Proposal(e)}
	if err := v.gather(&rest, bundle, q); err != nil {
		return nil, err
	}
	if err := bundle.Vet(q, e, gone); err != nil {
		return nil, faultf("the entry's content was erased, and what is left of it is false: %v", err)
	}
	return bundle, nil
}

func (r *Report) countErased(action string) {
	if r.ErasedByAction == nil {
		r.ErasedByAction = map[string]int64{}
	}
	// A denial may name any action, and memory must not grow by them.
	if action = printable(action); r.ErasedByAction[action] == 0 && len(r.ErasedByAction) >= maxActions {
		action = "other"
	}
	r.Erased++
	r.ErasedByAction[action]++
}
