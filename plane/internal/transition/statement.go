package transition

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
)

// Scope names the workspace in a predicate.
func (w *Workspace) Scope() record.Scope { return record.Scope{Workspace: w.Trust().Origin} }

// Seal signs, as the plane, a statement about one thing.
func (w *Workspace) Seal(predicate record.Predicate, name string, digest api.Digest) (api.PlaneSealed, error) {
	blob, err := w.sealKey.Seal(predicate, seal.About(name, digest))
	if len(blob.Data) > api.MaxBodyBytes {
		return api.PlaneSealed{}, api.Invalidf("sealed, it would take over %d MiB; send less", api.MaxBodyBytes>>20)
	}
	return api.PlaneSealed{Seal: &blob}, err
}

// Statement returns the predicate of evidence that the workspace holds, outside any decision.
// It says nothing of whether that still stands. The value is shared: do not change it.
func Statement[P record.Predicate](ctx context.Context, w *Workspace, digest api.Digest) (*P, error) {
	e, err := w.verified(ctx, digest, "")
	if err != nil {
		return nil, err
	}
	predicate, ok := any(e.Predicate()).(*P)
	if !ok {
		return nil, fmt.Errorf("%s is not of the type %s", digest, (*new(P)).Type())
	}
	return predicate, nil
}

// verified returns evidence that the workspace holds. If that is keyless, it is as it verifies under a bundle.
func (w *Workspace) verified(ctx context.Context, digest, bundle api.Digest) (*engine.Evidence, error) {
	d := &Draft{ctx: ctx, workspace: w, view: w.Ledger, request: new(request)}
	e, err := d.verify(digest)
	if errors.Is(err, evidence.ErrKeyless) && bundle != "" {
		if d.bundle, err = loadBundle(ctx, w.Ledger, bundle); err == nil {
			e, err = d.verify(digest)
		}
	}
	return e, cmp.Or(d.err, err)
}

// Brought returns the predicate of evidence that comes with a request, if that verifies and is of a type.
// It is for [Prepare], and says nothing of who signed it.
func Brought[P record.Predicate](ctx context.Context, w *Workspace, blob api.Blob) (predicate *P, ok bool) {
	if api.DigestOf(blob.Data) != blob.Digest || w.Sync(ctx) != nil {
		return nil, false
	}
	d := &Draft{ctx: ctx, workspace: w, view: w.Ledger, request: new(request), blobs: []api.Blob{blob}}
	predicate, ok = any(d.Cite(blob.Digest)).(*P)
	return predicate, ok
}
