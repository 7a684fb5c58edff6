package transition

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
)

// Do decides a request and returns once the decision is durable. An error means that
// there is no decision or, if it is [ledger.ErrUncertain], that there may be one.
func (w *Workspace) Do(ctx context.Context, call Call, action api.Action) (Result, error) {
	once, err := call.once(action)
	if err != nil {
		return Result{}, err
	}
	if prepare := w.prepare[action.Action()]; prepare != nil {
		prepared, err := prepare(ctx, call, action)
		if err == nil {
			action = prepared
		} else if entry, recallErr := w.Recall(ctx, once); recallErr == nil {
			return w.Result(ctx, entry) // a retry gets its first answer, even if it could not be prepared now
		} else if w.MayAsk(ctx, call, action) {
			return Result{}, err // anyone else gets Cedar's refusal, and learns nothing
		}
	}
	r, err := w.newRequest(call, action)
	if err != nil {
		return Result{}, err
	}
	return w.commit(ctx, once, r)
}

// Found makes the first entry, under the bundle that it pins, and stores some blobs besides. A refusal is returned
// as an error and leaves the log empty, since there is no workspace to log it in.
func (w *Workspace) Found(ctx context.Context, init api.InitWorkspace, bundle *engine.Bundle, besides ...api.Blob) error {
	r, err := w.newRequest(AsPlane, init)
	if err != nil {
		return err
	}
	r.bundle, r.blobs = bundle, append(append(r.blobs, bundle.Blob), besides...)
	bundles.Add(bundle.Blob.Digest, bundle)
	_, _, err = w.Commit(ctx, ledger.Once{}, func(ctx context.Context, view ledger.View) (*ledger.Proposal, error) {
		p, err := w.decide(ctx, view, r)
		if err != nil {
			return nil, err
		}
		if err := (Result{Decision: bundle.Decision(p.Entry, r.ID)}).Err(); err != nil {
			return nil, err
		}
		return p, nil
	})
	return err
}

// Resume decides a held request again, as its requester, now that it has a new approval.
func (w *Workspace) Resume(ctx context.Context, held record.Request) (Result, error) {
	r, err := w.resumed(ctx, w.Ledger, held)
	if err != nil {
		return Result{}, err
	}
	// One decision for each approval, however many planes ask and however often.
	return w.commit(ctx, ledger.Once{Key: Call{Principal: api.Plane, Key: fmt.Sprint(held.ID, "@", held.Version)}.idempotency()}, r)
}

func (w *Workspace) resumed(ctx context.Context, view ledger.View, held record.Request) (*request, error) {
	blob, err := view.Blob(ctx, held.Digest)
	if err != nil {
		return nil, err
	}
	r := &request{digest: held.Digest, approved: held.Version, definition: w.actions[held.Action]}
	if err := api.Unmarshal(blob, &r.Request); err != nil {
		return nil, err
	}
	if r.definition == nil {
		return nil, fmt.Errorf("this release does not know the action %s", held.Action)
	}
	r.action, err = r.definition.Decode(r.Body)
	return r, err
}

func (w *Workspace) commit(ctx context.Context, once ledger.Once, r *request) (Result, error) {
	entry, fresh, err := w.surveyed(ctx, once, r)
	switch {
	case err != nil:
		return Result{}, err
	case fresh:
		return w.result(ctx, entry, r.ID)
	default:
		return w.Result(ctx, entry)
	}
}

func (w *Workspace) decide(ctx context.Context, view ledger.View, r *request) (*ledger.Proposal, error) {
	d, guards, err := w.draft(ctx, view, r)
	if err != nil {
		return nil, err
	}
	p := &ledger.Proposal{Guards: guards, Search: r.search, Oversize: func() *api.Entry {
		return d.bundle.Fail(&d.question, api.FailSize, fmt.Sprintf("an entry may have %d bytes", api.MaxEntryBytes))
	}}
	if p.Entry, err = d.decide(); err != nil {
		return nil, err
	}
	p.Blobs = d.blobs
	if _, ok := r.action.(api.Confidential); ok && p.Entry.Verdict == api.Deny {
		p.Blobs = slices.DeleteFunc(slices.Clone(p.Blobs), func(b api.Blob) bool {
			return b.Digest != r.digest && !slices.Contains(p.Entry.Evidence, b.Digest)
		})
	}
	return p, nil
}

// draft reads what every decision does.
func (w *Workspace) draft(ctx context.Context, view ledger.View, r *request) (d *Draft, guards []api.Read, err error) {
	d = &Draft{Now: view.Now(), ctx: ctx, workspace: w, view: view, request: r, bundle: r.bundle, blobs: slices.Clip(r.blobs)}
	d.question = engine.Question{Time: d.Now, Request: r.Request, Digest: r.digest, Observed: r.observed}
	d.Workspace.Load(d, w.Name)
	d.Roster.Load(d, w.Name)
	d.Caller.Load(d, r.Principal)
	d.Hold.Load(d, r.ID)
	if guards, err = d.guard(); err != nil {
		return nil, nil, err
	}
	if d.bundle == nil {
		if d.bundle, err = loadBundle(ctx, view, d.Workspace.read.Bundle()); err != nil {
			return nil, nil, err
		}
	}
	d.Settings = &d.bundle.Settings
	d.bundle.Ready(r.Action)
	if d.Hold.Found() {
		for _, approval := range d.Hold.Get().Approvals {
			d.Cite(approval)
		}
	}
	return d, guards, nil
}

func (d *Draft) decide() (entry *api.Entry, err error) {
	defer func() {
		if recover() != nil {
			entry, err = d.bundle.Fail(&d.question, api.FailPanic, "gathering the facts panicked"), nil
		}
	}()
	err = d.request.definition.draft(d, d.request.action)
	if bad, ok := errors.AsType[unverifiable](err); ok {
		return d.bundle.Fail(&d.question, api.FailEvidence, bad.Error()), nil
	}
	if err != nil {
		return nil, err
	}
	limited, cancel := d.limited()
	defer cancel()
	return d.bundle.Decide(limited, &d.question), nil
}

// guard ends a request that has lost its standing since it arrived, and returns the
// reads that must not change before it commits. The workspace is among them for the
// sake of failures, whose entries cite a bundle and list no reads.
func (d *Draft) guard() ([]api.Read, error) {
	guards := []api.Read{{Key: d.Workspace.read.Key, Version: d.Workspace.read.Version}}
	r := d.request
	if d.err == nil && d.Hold.read.Version != r.approved {
		return nil, ErrMoot
	}
	if r.approved == 0 && r.Credential != (api.Key{}) {
		credential := d.read(r.Credential)
		if d.err == nil && credential.State() != record.Active {
			return nil, api.Problemf(http.StatusUnauthorized, "the caller's %s was %s", credential.Kind, credential.State())
		}
		if d.err == nil && credential.Resource().Owner != r.Principal { // an account can be linked to someone else
			return nil, api.Problemf(http.StatusUnauthorized, "the caller's %s is no longer %s's", credential.Kind, r.Principal)
		}
		if state := d.Caller.read.State(); d.err == nil && d.Caller.Found() && state != record.Active {
			return nil, api.Problemf(http.StatusUnauthorized, "%s was %s", r.Principal, state)
		}
		guards = append(guards, api.Read{Key: credential.Key, Version: credential.Version})
	}
	return guards, d.err
}
