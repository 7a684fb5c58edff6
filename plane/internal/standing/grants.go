package standing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// causePolicy is that of a suspension for which only a new [api.Regrant] can say whether it has ended.
const causePolicy = "policy"

// Grants finds the decisions by which something was granted, and asks a bundle whether it would make them too.
type Grants struct {
	workspace *transition.Workspace
	index     *audit.Index
}

// NewGrants has each check that follows an activation carry that answer. Call it before the ledger runs.
func NewGrants(w *transition.Workspace, index *audit.Index) *Grants {
	g := &Grants{w, index}
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.RecheckCapability) (_ api.RecheckCapability, err error) {
		r.Regrant, err = g.inForce(ctx, api.Key{Kind: record.KindCapability, ID: r.Name})
		return r, err
	})
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.RecheckGraph) (_ api.RecheckGraph, err error) {
		r.Regrant, err = g.inForce(ctx, api.Key{Kind: record.KindGraph, ID: r.Graph})
		return r, err
	})
	transition.Prepare(w, func(ctx context.Context, _ transition.Call, r api.RecheckCommission) (_ api.RecheckCommission, err error) {
		r.Regrant, err = g.inForce(ctx, api.Key{Kind: record.KindCommission, ID: r.Name})
		return r, err
	})
	return g
}

// unanswered reports whether a check lacks the answer that it needs, as when an activation has overtaken it.
func unanswered(workspace record.Workspace, s record.Standing, answer *api.Regrant) bool {
	needed := s.Epoch < workspace.Activated || slices.Contains(s.Causes, causePolicy)
	return needed && (answer == nil || answer.Bundle != workspace.Bundle)
}

func (g *Grants) inForce(ctx context.Context, key api.Key) (*api.Regrant, error) {
	w := g.workspace
	workspace, err := transition.Get[record.Workspace](ctx, w, w.Name)
	if err != nil || workspace.Activated == 0 {
		return nil, err
	}
	r, err := w.Record(ctx, key)
	if err != nil {
		return nil, err
	}
	if s, err := standingOf(r); err != nil || !unanswered(workspace, s, nil) {
		return nil, err
	}
	bundle, err := w.BundleOf(ctx, workspace.Bundle)
	if err != nil {
		return nil, err
	}
	return g.regrant(ctx, w.Past(), bundle, r)
}

func (g *Grants) regrant(ctx context.Context, past *transition.Past, bundle *engine.Bundle, r *engine.Record) (*api.Regrant, error) {
	entries, err := g.decisions(ctx, r)
	if err != nil {
		return nil, err
	}
	answer := &api.Regrant{Bundle: bundle.Blob.Digest}
	questions, err := past.Questions(ctx, entries)
	if err != nil && !errors.Is(err, store.ErrErased) {
		return nil, err
	}
	for i, entry := range entries {
		outcome := api.Outcome{Unmet: []string{"erased"}}
		if questions[i] != nil {
			limited, cancel := context.WithTimeout(ctx, api.MaxEvaluation)
			outcome = engine.OutcomeOf(bundle.Reconsider(limited, questions[i], entry))
			cancel()
		}
		if outcome.Failure == api.FailTimeout { // a busy machine must not suspend anything
			return nil, api.Invalidf("the gate of %s runs out of time on decision %d, which granted %s", entry.Action, entry.Index, r.Key)
		}
		if outcome.Verdict != api.Allow {
			answer.Decision, answer.Unmet = entry.Index, outcome.Unmet
			break
		}
	}
	return answer, nil
}

// decisions returns those on which a live capability, graph or commission stands: those
// that granted it its state and, if one has renewed that since, the latest to do so.
func (g *Grants) decisions(ctx context.Context, r *engine.Record) ([]*api.Entry, error) {
	var grants, renews []api.Action
	switch {
	case r.Kind == record.KindCommission:
		grants = []api.Action{api.CreateCommission{}}
	case r.Kind == record.KindGraph:
		certified, certifyErr := g.latest(ctx, r.Key, []api.Action{api.CertifyGraph{}})
		published, err := g.latest(ctx, r.Key, []api.Action{api.PublishGraph{}})
		if certified == nil || published == nil {
			return nil, cmp.Or(certifyErr, err, errUngranted(r))
		}
		return []*api.Entry{certified, published}, nil
	case r.State() == record.Production:
		grants, renews = []api.Action{api.PromoteCapability{}}, []api.Action{api.InheritCapability{}, api.ResumeCapability{}}
	default:
		grants, renews = []api.Action{api.PilotCapability{}, api.ResumeCapability{}}, []api.Action{api.InheritCapability{}}
	}
	granted, grantErr := g.latest(ctx, r.Key, grants)
	renewed, err := g.latest(ctx, r.Key, renews)
	switch {
	case grantErr != nil || err != nil:
		return nil, cmp.Or(grantErr, err)
	case granted == nil && renewed == nil:
		return nil, errUngranted(r)
	case granted == nil || renewed == nil:
		return []*api.Entry{cmp.Or(granted, renewed)}, nil
	case renewed.Index < granted.Index:
		return []*api.Entry{granted}, nil
	default:
		return []*api.Entry{granted, renewed}, nil
	}
}

func errUngranted(r *engine.Record) error {
	return errors.New("no decision in the log granted " + r.String())
}

// latest returns nil if none of the actions was ever allowed on the record.
func (g *Grants) latest(ctx context.Context, key api.Key, actions []api.Action) (*api.Entry, error) {
	latest := int64(-1)
	for _, action := range actions {
		for index, err := range g.index.Search(ctx, api.Query{Action: action.Action(), Wrote: key.String(), Verdict: api.Allow, Newest: true}) {
			if err != nil {
				return nil, err
			}
			latest = max(latest, index)
			break
		}
	}
	if latest < 0 {
		return nil, nil
	}
	leaf, err := g.workspace.Entry(ctx, latest)
	return leaf.Entry, err
}
