package planner

import (
	"cmp"
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"net/http"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/memory"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/run"
	"github.com/fabric-intelligence/fabric/plane/internal/skill"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// cachedDefinitions is above the families of any studio.
const cachedDefinitions = 1024

// Config is all that a planner reads.
type Config struct {
	Workspace   *transition.Workspace
	Sources     *sources.Reader
	Desk        *operation.Desk
	Runs        *run.Supervisor
	Smith       *toolsmith.Smith
	Knowledge   *knowledge.Base
	Memories    *memory.Library
	Skills      *skill.Library
	Specialists *specialist.Gateway
}

// A Planner makes one workspace's plans.
type Planner struct {
	Config
	key []byte
	// outlines has, by a definition's digest, the graph of its first handlers. Its inputs never change.
	outlines *lru.Cache[api.Digest, api.Graph]
}

// New returns that of a workspace whose ledger is not yet running. The secret is one that the plane's replicas share.
func New(config Config, secret []byte) (*Planner, error) {
	key, keyErr := hkdf.Key(sha256.New, secret, nil, "fabric/habit/"+config.Workspace.Name, sha256.Size)
	outlines, err := lru.New[api.Digest, api.Graph](cachedDefinitions)
	p := &Planner{config, key, outlines}
	transition.Prepare(config.Workspace, p.prepare)
	return p, cmp.Or(keyErr, err)
}

// prepare plans as the caller. A request that the gate would refuse costs no call of a model, and opens no acquisition.
func (p *Planner) prepare(ctx context.Context, call transition.Call, r api.MakePlan) (api.MakePlan, error) {
	if r.Seal = nil; !p.Workspace.MayAsk(ctx, call, r) {
		return r, nil
	}
	d, err := p.byRules(ctx, call, r)
	if err != nil {
		return r, err
	}
	ref, err := d.refer(ctx)
	if err != nil {
		return r, err
	}
	if ref.Made() || d.hasGaps() {
		sealed, trial, err := d.try(ctx)
		if err != nil || trial.Verdict == api.Deny {
			return sealed, err
		}
	}
	if err := d.consult(ctx, ref); err != nil {
		return r, err
	}
	if c := d.made.Consulted; r.Verify && c.Outcome != string(record.Heeded) {
		return r, api.Problemf(http.StatusConflict, "no specialist has verified plan %s, which is as it was: %s", r.Follows, c.Why)
	}
	if err := d.acquire(ctx); err != nil {
		return r, err
	}
	return d.seal(ctx)
}

// Try returns what rules alone would plan. It logs nothing, and asks no model.
func (p *Planner) Try(ctx context.Context, call transition.Call, r api.MakePlan) (view record.PlanView, err error) {
	if r.Seal = nil; !p.Workspace.MayAsk(ctx, call, r) {
		return view, api.Problemf(http.StatusForbidden, "policy does not permit %s to plan; ask as another identity, or ask an admin for a role", call.Principal)
	}
	d, err := p.byRules(ctx, call, r)
	if err == nil {
		err = d.consult(ctx, specialist.Referral{Request: specialist.Request{Role: d.role()}})
	}
	if err != nil {
		return view, err
	}
	_, trial, err := d.try(ctx)
	if err == nil && trial.Verdict != api.Allow {
		err = api.Problemf(http.StatusForbidden, "%v", trial.Err())
	}
	view.Plan, _ = transition.Written[record.Plan](trial.Entry)
	view.Meta, view.PlanBody = record.Meta{}, &d.made.PlanBody
	return view, err
}

// View adds all that is in a plan's seal.
func (p *Planner) View(ctx context.Context, plan record.Plan) (record.PlanView, error) {
	made, err := transition.Statement[record.Planning](ctx, p.Workspace, plan.Seal)
	if errors.Is(err, store.ErrErased) {
		return record.PlanView{Plan: plan, Erased: true}, nil
	} else if err != nil {
		return record.PlanView{}, err
	}
	return record.PlanView{Plan: plan, PlanBody: &made.PlanBody}, nil
}

// reader returns the caller, with Cedar's word on what they may read.
func (p *Planner) reader(ctx context.Context, bundle *engine.Bundle, call transition.Call, local bool) (knowledge.Reader, *engine.Record, error) {
	caller, err := p.Workspace.Record(ctx, api.Key{Kind: record.KindPrincipal, ID: call.Principal})
	call.Key = "" // that is the plan's
	return knowledge.Reader{
		Caller: gateway.Caller{Call: call, Wishes: api.Wishes{Local: local}},
		May:    func(r engine.Resource) bool { return bundle.Permits(caller, engine.Read, r) },
	}, caller, err
}
