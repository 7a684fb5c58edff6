package transition

import (
	"context"
	"errors"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
)

// A Rehearsal takes requests down the transition path under any bundle, on the workspace as
// it is, and keeps their writes to itself. Nothing in it is logged, so it allows nothing.
// It is not safe for concurrent use.
type Rehearsal struct {
	workspace *Workspace
	bundle    *engine.Bundle
	size      int64 // of the log, had its decisions been made
	ahead     time.Duration
	records   map[api.Key]*engine.Record
	blobs     map[api.Digest][]byte
}

var _ ledger.View = (*Rehearsal)(nil)

// Rehearse begins a rehearsal. Unless the bundle is in force, it begins just after an activation of it.
func (w *Workspace) Rehearse(ctx context.Context, bundle *engine.Bundle) (*Rehearsal, error) {
	r := &Rehearsal{w, bundle, w.Head().Size, 0, map[api.Key]*engine.Record{}, map[api.Digest][]byte{}}
	workspace, err := Get[record.Workspace](ctx, w, w.Name)
	if err != nil || workspace.Bundle == bundle.Blob.Digest {
		return r, err
	}
	before, err := Get[record.Policy](ctx, w, string(workspace.Bundle))
	after := record.Policy{State: record.Active, Since: w.Now(), Requester: api.Plane, Previous: workspace.Bundle}
	before.State, workspace.Bundle, workspace.Epoch = record.Retired, bundle.Blob.Digest, workspace.Epoch+1
	workspace.Activated = workspace.Epoch
	return r, errors.Join(err, Suppose(r, before.ID, before), Suppose(r, string(workspace.Bundle), after), Suppose(r, w.Name, workspace))
}

// Suppose writes a record in a rehearsal, without a decision.
func Suppose[T record.Value](r *Rehearsal, id string, value T) error {
	data, err := stored(value)
	r.size++
	r.write(api.Write{Key: api.Key{Kind: value.Kind(), ID: id}, Value: data})
	return err
}

func (r *Rehearsal) write(writes ...api.Write) {
	for _, w := range writes {
		r.records[w.Key] = engine.NewRecord(w.Key, r.size, w.Value)
	}
}

// Now implements [ledger.View].
func (r *Rehearsal) Now() api.Time { return r.workspace.Now().Add(r.ahead) }

// Wait lets time pass.
func (r *Rehearsal) Wait(d time.Duration) { r.ahead += d }

// Record implements [ledger.View].
func (r *Rehearsal) Record(ctx context.Context, key api.Key) (*engine.Record, error) {
	if written := r.records[key]; written != nil {
		return written, nil
	}
	return r.workspace.Record(ctx, key)
}

// Blob implements [ledger.View].
func (r *Rehearsal) Blob(ctx context.Context, digest api.Digest) ([]byte, error) {
	if data := r.blobs[digest]; data != nil {
		return data, nil
	}
	return r.workspace.Blob(ctx, digest)
}

// Rehearsed reads a record as a rehearsal has left it.
func Rehearsed[T record.Value](ctx context.Context, r *Rehearsal, id string) (value T, err error) {
	read, err := r.Record(ctx, api.Key{Kind: value.Kind(), ID: id})
	if err != nil {
		return value, err
	}
	return Decode[T](read)
}

// StandIn returns a key that is a principal's in this rehearsal alone, so that what it signs is worth nothing outside.
func (r *Rehearsal) StandIn(principal string) (*seal.Key, error) {
	key, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		return nil, err
	}
	return key, Suppose(r, key.Public().ID(), record.Key{State: record.Active, Principal: principal, Public: key.Public().PEM()})
}

// Do decides a request, and returns what it was decided on too. It prepares no more than [Resolve] does.
func (r *Rehearsal) Do(ctx context.Context, call Call, action api.Action) (_ Result, _ *engine.Question, err error) {
	if resolve := r.workspace.resolve[action.Action()]; resolve != nil {
		if action, err = resolve(ctx, action); err != nil {
			return Result{}, nil, err
		}
	}
	request, err := r.workspace.newRequest(call, action)
	if err != nil {
		return Result{}, nil, err
	}
	return r.decide(ctx, request)
}

// Resume decides a request that the rehearsal has held and approved.
func (r *Rehearsal) Resume(ctx context.Context, held record.Request) (Result, error) {
	request, err := r.workspace.resumed(ctx, r, held)
	if err != nil {
		return Result{}, err
	}
	result, _, err := r.decide(ctx, request)
	return result, err
}

func (r *Rehearsal) decide(ctx context.Context, request *request) (Result, *engine.Question, error) {
	request.bundle = r.bundle
	d, _, err := r.workspace.draft(ctx, r, request)
	if err != nil {
		return Result{}, nil, err
	}
	entry, err := d.decide()
	if err != nil {
		return Result{}, nil, err
	}
	entry.Index = r.size
	r.size++
	r.write(entry.Writes...)
	if entry.Verdict == api.Hold || len(entry.Evidence) > 0 { // no others are read again
		for _, blob := range d.blobs {
			r.blobs[blob.Digest] = blob.Data
		}
	}
	return Result{r.bundle.Decision(entry, request.ID), entry}, &d.question, nil
}

// Definition returns that of an action, or nil if this release does not know it.
func (w *Workspace) Definition(action string) Definition { return w.actions[action] }

// Resolve gives a [Rehearsal] the part of a type's preparation that has no effects. Call it before the ledger runs.
func Resolve[R api.Action](w *Workspace, f func(context.Context, R) (R, error)) {
	var zero R
	w.resolve[zero.Action()] = func(ctx context.Context, a api.Action) (api.Action, error) { return f(ctx, a.(R)) }
}
