package specialist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/model"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// The lines of the gate advice.ask that are read here.
const unmetNeeded, unmetSpecialist, unmetRecord = "needed", "specialist", "record"

// A Gateway is one workspace's Intelligence Gateway.
type Gateway struct {
	workspace *transition.Workspace
	models    *gateway.Gateway
	lock      model.Lock
}

// New returns that of a workspace whose ledger is not yet running.
func New(w *transition.Workspace, models *gateway.Gateway, start model.Start) *Gateway {
	g := &Gateway{w, models, start.Lock()}
	transition.Prepare(w, g.examine)
	return g
}

// A Request is one caller's, in the gateway's workspace.
type Request struct {
	Call transition.Call
	Role string
	api.Bounds
	Rules api.Ruling
	// Lane and Limit are a definition's say, which can only narrow.
	Lane  string
	Limit api.Allowance
	// About is the held request that it is for, if any. The remarks are then kept.
	About string
}

// caller has no idempotency key, which is that of the request that needs the advice.
func (r Request) caller(only string) gateway.Caller {
	return gateway.Caller{Call: transition.Call{Principal: r.Call.Principal, Credential: r.Call.Credential}, Wishes: api.Wishes{Only: only, Local: r.Local}}
}

func (g *Gateway) observing(call transition.Call) transition.Call {
	call.Key, call.Observed = "", g.lock
	return call
}

// A Referral is the gate's word, so far unlogged, on who would advise.
type Referral struct {
	Request
	// Why nobody would. It is empty too if rules suffice.
	Why    string
	ask    api.AskAdvice
	window int64
	output int64
}

// Made reports whether there is a specialist to consult.
func (r Referral) Made() bool { return r.ask.Model != "" }

// Refer finds the one specialist for a request, if it needs one. It logs nothing, so doing without is quiet.
func (g *Gateway) Refer(ctx context.Context, r Request) (Referral, error) {
	bundle, err := g.workspace.Bundle(ctx)
	if err != nil {
		return Referral{}, err
	}
	settings := bundle.Settings.Advice
	ref := Referral{Request: r, output: settings.Output, ask: api.AskAdvice{
		Role: r.Role, Branch: r.Branch, Rules: r.Rules, About: r.About, Exam: exams()[r.Role].digest, Budget: api.Allowance{
			Calls:   narrowed(r.Budget.Calls, settings.Budget.Calls, r.Limit.Calls),
			Tokens:  narrowed(r.Budget.Tokens, settings.Budget.Tokens, r.Limit.Tokens),
			Seconds: narrowed(r.Budget.Seconds, settings.Budget.Seconds, r.Limit.Seconds),
		},
	}}
	unmet, err := g.unmet(ctx, r.Call, ref.ask)
	if err != nil || slices.ContainsFunc(unmet, func(l api.Line) bool { return l.ID == unmetNeeded }) {
		return ref, err
	}
	if i := slices.IndexFunc(unmet, func(l api.Line) bool { return l.ID != unmetSpecialist }); i >= 0 {
		ref.Why = worded(unmet[i])
		return ref, nil
	}
	lanes := settings.Lanes[r.Role]
	if r.Lane != "" {
		lanes = []string{r.Lane}
	}
	return g.choose(ctx, ref, lanes)
}

func narrowed[N int | int64 | api.Seconds](asked, most, limit N) N {
	return min(cmp.Or(asked, most), cmp.Or(limit, asked, most))
}

// choose takes the model with the best result that can serve now.
func (g *Gateway) choose(ctx context.Context, ref Referral, lanes []string) (Referral, error) {
	results, err := g.results(ctx, ref.Role)
	for _, result := range results {
		for _, lane := range lanes {
			if result.State != record.Qualified {
				continue
			}
			server, why := g.models.Serving(ctx, ref.caller(result.Model), lane)
			if why != nil {
				if !errors.Is(why, gateway.ErrEmptyLane) {
					ref.Why = cmp.Or(ref.Why, why.Error())
				}
				continue
			}
			ask := ref.ask
			ask.Lane, ask.Model, ask.Weights = lane, result.Model, server.Digest
			unmet, err := g.unmet(ctx, ref.Call, ask)
			if err != nil || len(unmet) == 0 {
				ref.ask, ref.window, ref.Why = ask, min(server.Card.Context, ask.Budget.Tokens/int64(ask.Budget.Calls)), ""
				return ref, err
			}
			ref.Why = worded(unmet[0])
		}
	}
	ref.Why = cmp.Or(ref.Why, fmt.Sprintf("no model has qualified for %s in the lanes %v; an admin runs: fabric advice qualify %[1]s", ref.Role, lanes))
	return ref, err
}

func (g *Gateway) unmet(ctx context.Context, call transition.Call, ask api.AskAdvice) ([]api.Line, error) {
	trial, err := g.workspace.Try(ctx, g.observing(call), ask)
	return slices.DeleteFunc(trial.Unmet, func(l api.Line) bool { return l.ID == unmetRecord }), err
}

func worded(l api.Line) string {
	if l.Detail != "" {
		l.Says += " (" + l.Detail + ")"
	}
	return "policy requires that " + l.Says + "; next: " + l.Next
}

// results returns a role's, the best first.
func (g *Gateway) results(ctx context.Context, role string) (all []record.Specialist, err error) {
	for r, err := range g.workspace.Records(ctx, store.Query{Kind: record.KindSpecialist, Prefix: record.SpecialistID(role, "")}) {
		if err != nil {
			return nil, err
		}
		result, err := transition.Decode[record.Specialist](r)
		if err != nil {
			return nil, err
		}
		all = append(all, result)
	}
	slices.SortStableFunc(all, func(a, b record.Specialist) int { return b.Passed*a.Cases - a.Passed*b.Cases })
	return all, nil
}

// Status says whether advice is on, and who would advise a caller in each role.
func (g *Gateway) Status(ctx context.Context, call transition.Call) (status record.AdviceStatus, err error) {
	w := g.workspace
	routing, routingErr := transition.Get[record.Routing](ctx, w, w.Name)
	bundle, err := w.Bundle(ctx)
	if err := cmp.Or(routingErr, err); err != nil {
		return status, err
	}
	status = record.AdviceStatus{Enabled: routing.Muted == nil && !g.lock.Muted, Off: routing.Muted, Locked: g.lock.Muted, Budget: bundle.Settings.Advice.Budget}
	for _, role := range api.Specialists {
		ref, referErr := g.Refer(ctx, Request{Call: call, Role: role, Rules: api.Ruling{Open: 1}})
		results, err := g.results(ctx, role)
		if err := cmp.Or(referErr, err); err != nil {
			return status, err
		}
		status.Roles = append(status.Roles, record.RoleStatus{Role: role, Lanes: bundle.Settings.Advice.Lanes[role], Model: ref.ask.Model, Why: ref.Why, Results: results})
	}
	status.Reason, err = w.StopReason(ctx, routing.Muted)
	return status, err
}
