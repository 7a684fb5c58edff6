package activation

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Try decides one request, new or past, and logs nothing.
func (b *Bench) Try(ctx context.Context, caller string, ask api.AskTrial) (trial api.Trial, err error) {
	try := func(bundle *engine.Bundle) error {
		var q *engine.Question
		var entry *api.Entry
		if ask.Decision != nil {
			q, entry, err = b.tryPast(ctx, bundle, *ask.Decision, &trial)
		} else {
			q, entry, err = b.tryNew(ctx, bundle, cmp.Or(ask.Principal, caller), ask.Action, ask.Body)
		}
		if err != nil {
			return err
		}
		trial.Explanation = bundle.Explain(entry, q.Request.ID)
		trial.Input, _ = bundle.Input(q) // if there is none, the decision says why
		if ask.Trace {
			limited, cancel := context.WithTimeout(ctx, 5*api.MaxEvaluation)
			defer cancel()
			trial.Trace = bundle.Trace(limited, q)
		}
		return nil
	}
	if ask.Bundle != nil {
		return trial, b.with(ctx, *ask.Bundle, try)
	}
	inForce, err := b.workspace.Bundle(ctx)
	if err == nil {
		err = try(inForce)
	}
	return trial, err
}

// tryPast notes in the trial what the log lacked.
func (b *Bench) tryPast(ctx context.Context, bundle *engine.Bundle, index int64, trial *api.Trial) (*engine.Question, *api.Entry, error) {
	leaf, err := b.workspace.Entry(ctx, index)
	if errors.Is(err, store.ErrNotFound) {
		err = api.Problemf(http.StatusNotFound, "there is no decision %d; the last is %d", index, b.workspace.Head().Size-1)
	}
	if err != nil {
		return nil, nil, err
	}
	questions, err := b.workspace.Past().Questions(ctx, []*api.Entry{leaf.Entry})
	switch {
	case errors.Is(err, store.ErrErased):
		return nil, nil, api.Problemf(http.StatusGone, "decision %d cannot be decided again: its content was erased", index)
	case err != nil:
		return nil, nil, err
	case questions[0] == nil:
		trial.Afresh = true
		return b.tryAfresh(ctx, bundle, leaf.Entry)
	}
	limited, cancel := context.WithTimeout(ctx, api.MaxEvaluation)
	defer cancel()
	entry := bundle.Reconsider(limited, questions[0], leaf.Entry)
	entry.Index = index
	trial.Ungated = engine.Ungated(leaf.Entry) && !engine.Ungated(entry)
	return bundle.Suppose(limited, questions[0], leaf.Entry), entry, nil
}

// tryAfresh tries the request of an entry that records a failure, and so no facts, on those of now.
func (b *Bench) tryAfresh(ctx context.Context, bundle *engine.Bundle, failed *api.Entry) (*engine.Question, *api.Entry, error) {
	blobs, err := b.workspace.Store().Blobs(ctx, failed.Request)
	if err != nil {
		return nil, nil, err
	}
	var request api.Request
	if err := api.Unmarshal(blobs[0], &request); err != nil {
		return nil, nil, err
	}
	return b.tryNew(ctx, bundle, request.Principal, request.Action, request.Body)
}

func (b *Bench) tryNew(ctx context.Context, bundle *engine.Bundle, principal, name string, body api.JSON) (*engine.Question, *api.Entry, error) {
	definition := b.workspace.Definition(name)
	if definition == nil {
		return nil, nil, api.Invalidf("there is no action %.80q; actions.yaml in the bundle lists them", name)
	}
	if body == nil {
		body = api.JSON("{}")
	}
	action, err := definition.Decode(body)
	if err != nil {
		return nil, nil, api.Invalidf("the body of %s: %v", name, err)
	}
	r, err := b.workspace.Rehearse(ctx, bundle)
	if err != nil {
		return nil, nil, err
	}
	if err := b.grants.Recheck(ctx, r, bundle, nil); err != nil {
		return nil, nil, err
	}
	result, q, err := r.Do(ctx, transition.Call{Principal: principal}, action)
	if errors.Is(err, transition.ErrMoot) {
		err = api.Problemf(http.StatusConflict, "for that request %v", err)
	}
	return q, result.Entry, err
}
