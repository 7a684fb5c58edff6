package planner

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// A draft is one plan as it is made.
type draft struct {
	*Planner
	request  api.MakePlan
	reader   knowledge.Reader
	settings *engine.PlanningSettings
	state    *world.State
	// personal is set if a person asks, and no assistant in their name. The gate holds the plan to that.
	personal bool
	// replanning is set if it is the first plan to answer a failed run, and not one that revises such a plan.
	replanning bool
	// drafting is set if the steps are for a definition, in which some may be for people.
	drafting bool

	former   *record.Planning
	failed   *failedRun
	ticket   ticket
	families []*family
	// summaries are those of the capabilities that were looked at.
	summaries map[string]string
	// advice is empty until a specialist has answered.
	advice specialist.Answer
	// hits are the passages that were retrieved, if any were.
	hits specialist.Brief

	made record.Planning
	pass
}

// A pass is what is worked out afresh once a specialist has answered.
type pass struct {
	family *family
	slots  []*slot
	inputs []*input
	graph  *api.Graph
	// heard are the description's orders that were read for values or left out, and title the summary if it asks for nothing.
	heard []reading.Clause
	title string
	// commission is the one that the plan is under, if any.
	commission *api.Commission
	// fault is why there is no graph. doubts are about choices, and disagreements about values.
	fault                 string
	doubts, disagreements []string
}

func (p *Planner) newDraft(ctx context.Context, call transition.Call, r api.MakePlan) (*draft, error) {
	state, stateErr := world.Now(ctx, p.Workspace)
	bundle, err := p.Workspace.Bundle(ctx)
	if err := cmp.Or(stateErr, err); err != nil {
		return nil, err
	}
	reader, caller, err := p.reader(ctx, bundle, call, r.Local)
	if err != nil {
		return nil, err
	}
	d := &draft{Planner: p, request: r, reader: reader, settings: &bundle.Settings.Planning, state: state, summaries: map[string]string{}, personal: caller.Type() == "person" && !r.Assisted}
	d.made = record.Planning{Scope: p.Workspace.Scope(), Head: record.PlanHead{Requester: call.Principal, Follows: r.Follows}, Salt: rand.Text()}
	d.made.Terms = record.PlanTerms{Author: call.Principal, Assisted: !d.personal}
	_, err = world.Get[record.Workspace](ctx, state, p.Workspace.Name)
	return d, err
}

// byRules takes a request as far as it goes with no model.
func (p *Planner) byRules(ctx context.Context, call transition.Call, r api.MakePlan) (*draft, error) {
	d, err := p.newDraft(ctx, call, r)
	if err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{d.follow, d.listFamilies, d.read, d.plan} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *draft) sees(kind, id, owner string) bool {
	return d.reader.May(engine.Resource{Key: api.Key{Kind: kind, ID: id}, Owner: owner})
}

// plan chooses and binds all that it can.
func (d *draft) plan(ctx context.Context) error {
	d.pass = pass{}
	body := &d.made.PlanBody
	body.Choices, body.Steps, body.Capabilities, body.Missing, body.Values, body.GraphFile = nil, nil, nil, nil, map[string]record.Binding{}, ""
	d.made.Head.Family, d.made.Head.Commission, d.made.Head.Graph, d.made.Head.Effect = "", "", nil, api.EffectRead
	if err := d.chooseFamily(ctx); err != nil {
		return err
	}
	switch {
	case d.family == nil && body.Missing != nil:
		return nil
	case d.family == nil || d.family.steps != nil:
		return d.compose(ctx)
	default:
		return d.fill(ctx)
	}
}

// seal checks the plan, and returns its request as it is to be decided.
func (d *draft) seal(ctx context.Context) (r api.MakePlan, err error) {
	r, made := d.request, &d.made
	if err := cmp.Or(d.checkRequest(), d.check(ctx)); err != nil {
		return r, err
	}
	made.Head.Advised = slices.ContainsFunc(made.Choices, func(c record.PlanChoice) bool { return c.By == record.FromModel || c.By == record.FromAssistant })
	if made.Consulted.Outcome == "" || made.Consulted.Outcome == record.ByRules {
		made.Consulted.Outcome, made.Context = record.ByRules, d.brief().Envelope()
	}
	if made.Head.Envelope, err = made.Context.Digest(); err != nil {
		return r, err
	}
	r.Answers, r.Confirm = d.spelt()
	r.PlaneSealed, err = d.Workspace.Seal(*made, "envelope", made.Head.Envelope)
	return r, err
}

// try asks the gate, and logs nothing.
func (d *draft) try(ctx context.Context) (api.MakePlan, transition.Result, error) {
	r, err := d.seal(ctx)
	if err != nil {
		return r, transition.Result{}, err
	}
	trial, err := d.Workspace.Try(ctx, d.reader.Call, r)
	return r, trial, err
}

func (d *draft) lack(l record.Lack) { d.made.Missing = append(d.made.Missing, l) }

// by is what the caller's own word counts as.
func (d *draft) by() string {
	if d.personal {
		return record.FromPerson
	}
	return record.FromAssistant
}
