package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// triggerProbeAge lets the runs that one query starts share a fetch of their procedure.
const triggerProbeAge = 2 * time.Second

// prepare brings what a run would rest on up to date, and seals its inputs.
func (s *Supervisor) prepare(ctx context.Context, call transition.Call, r api.StartRun) (api.StartRun, error) {
	w := s.workspace
	if r.Seal = nil; !w.MayAsk(ctx, call, r) {
		return r, nil
	}
	if err := w.Sync(ctx); err != nil {
		return r, err
	}
	under := record.CommissionView{Scope: new(api.Commission)}
	if r.Commission != "" {
		var err error
		if under, err = s.commissions.Find(ctx, r.Commission); err != nil {
			return r, err
		}
		var maxAge time.Duration
		if call.Principal == api.Plane {
			maxAge = triggerProbeAge
		}
		if err := s.commissions.Probe(ctx, under, maxAge); err != nil {
			return r, err
		}
		r.Graph = cmp.Or(r.Graph, under.Graph.Name)
	}
	if err := standing.RefreshGraph(ctx, w, r.Graph); err != nil {
		return r, err
	}
	_, err := s.seal(ctx, call.Principal, &r, under)
	return r, err
}

// Try says what starting a run would come to. It logs nothing, so it neither fetches a procedure nor checks a standing again.
func (s *Supervisor) Try(ctx context.Context, call transition.Call, r api.StartRun) (record.RunTrial, error) {
	result, inputs, err := s.Rehearse(ctx, call, r)
	return record.RunTrial{Verdict: result.Verdict, Unmet: result.Causes(), Inputs: inputs}, err
}

// Rehearse is [Supervisor.Try] with the whole of the decision.
func (s *Supervisor) Rehearse(ctx context.Context, call transition.Call, r api.StartRun) (result transition.Result, inputs record.Inputs, err error) {
	under := record.CommissionView{Scope: new(api.Commission)}
	if r.Commission != "" {
		if under, err = s.commissions.Find(ctx, r.Commission); err != nil {
			return result, inputs, err
		}
		r.Graph = cmp.Or(r.Graph, under.Graph.Name)
	}
	if inputs, err = s.seal(ctx, call.Principal, &r, under); err == nil {
		result, err = s.workspace.Try(ctx, call, r)
	}
	return result, inputs, err
}

// seal finds a request's inputs, and puts the plane's seal on them in it.
func (s *Supervisor) seal(ctx context.Context, requester string, r *api.StartRun, under record.CommissionView) (inputs record.Inputs, err error) {
	w := s.workspace
	g, err := graph.Find(ctx, w, r.Graph)
	if err != nil {
		return inputs, err
	}
	if agent, err := transition.Get[record.Agent](ctx, w, r.Agent); err != nil || r.Agent != "" && agent.Version == 0 {
		return inputs, cmp.Or(err, api.Invalidf("there is no agent %q; `fabric get agent` lists them", r.Agent))
	}
	if r.Inputs, err = checked(r.Inputs, *g.Compiled); err != nil {
		return inputs, err
	}
	if r.Plan == "" {
		inputs, err = s.inputs(ctx, requester, *r, g, under)
	} else if made, planErr := s.planned(ctx, r.Plan); planErr != nil {
		return inputs, planErr
	} else {
		inputs, err = s.planInputs(ctx, requester, r.Plan, made)
	}
	if err == nil {
		r.PlaneSealed, err = w.Seal(inputs, g.ID, g.Digest)
	}
	return inputs, err
}

func checked(given map[string]api.JSON, g api.Graph) (map[string]api.JSON, error) {
	clean := map[string]api.JSON{}
	for name, value := range given {
		input, ok := g.Inputs[name]
		if !ok {
			return nil, api.Invalidf("%s has no input %.63q; it has %s", g.ID(), name, slices.Sorted(maps.Keys(g.Inputs)))
		}
		var err error
		if clean[name], err = language.CheckInput(input, value); err != nil {
			return nil, api.Invalidf("input %s: %v", name, err)
		}
	}
	return clean, nil
}

// inputs finds each input's value, with where it came from. One that has none is listed, and never guessed.
func (s *Supervisor) inputs(ctx context.Context, requester string, r api.StartRun, g record.GraphView, under record.CommissionView) (record.Inputs, error) {
	var fields []string
	for _, input := range g.Compiled.Inputs {
		if input.Jira != "" {
			fields = append(fields, input.Jira)
		}
	}
	ticket, issue, err := s.sources.Ticket(ctx, r.Ticket, fields...)
	in := record.Inputs{
		Scope: s.workspace.Scope(), Graph: record.Pin{Name: g.ID, Digest: g.Digest}, Requester: requester,
		Ticket: ticket, Values: map[string]record.Given{}, Salt: rand.Text(),
	}
	for _, name := range slices.Sorted(maps.Keys(g.Compiled.Inputs)) {
		switch input := g.Compiled.Inputs[name]; {
		case r.Inputs[name] != nil:
			in.Values[name] = record.Given{Value: r.Inputs[name], From: "request", By: requester}
		case under.Scope.Inputs[name] != nil:
			in.Values[name] = record.Given{Value: under.Scope.Inputs[name], From: "commission", By: under.Requester}
		case input.Default != nil:
			in.Values[name] = record.Given{Value: input.Default, From: "graph", By: g.Author}
		case input.Jira == "":
			in.Missing = append(in.Missing, name)
		default:
			if value, lack := field(issue, input); lack != "" {
				in.Missing = append(in.Missing, fmt.Sprintf("%s (the ticket's field %s %s)", name, input.Jira, lack))
			} else {
				in.Values[name] = record.Given{Value: value, From: "jira", By: input.Jira}
			}
		}
	}
	return in, err
}

// field reads an input from a ticket, or says what is lacking. That enters the log, so it quotes nothing.
func field(issue source.Issue, input api.Input) (value api.JSON, lack string) {
	text, ok, err := issue.Text(input.Jira)
	if err == nil && ok {
		value, err = language.ParseInput(input, text)
	}
	switch {
	case issue.ID == "":
		return nil, "needs a Jira ticket"
	case err != nil:
		return nil, "does not have the type " + input.Type
	case !ok:
		return nil, "is empty"
	}
	return value, ""
}
