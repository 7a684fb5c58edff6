package planner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// follow takes over the terms of the plan before, if there is one, and then the request's own.
func (d *draft) follow(ctx context.Context) error {
	r, terms := d.request, &d.made.Terms
	switch {
	case r.Follows != "" && r.Goal != "":
		return api.Invalidf("a plan that follows another keeps its goal; give none, or make a new plan")
	case r.Follows == "" && (r.Outcome != nil || r.Verify || r.Confirm != nil):
		return api.Invalidf("an outcome, a verification and a confirmation are of a plan; name it in follows")
	case r.Follows != "":
		if err := d.readFormer(ctx); err != nil {
			return err
		}
	}
	terms.Ceiling, terms.Overwrite = cmp.Or(r.Effect, terms.Ceiling), terms.Overwrite || r.Overwrite
	terms.Sources = slices.Compact(slices.Sorted(slices.Values(slices.Concat(terms.Sources, r.Sources))))
	terms.Branch, terms.Budget, terms.Local = cmp.Or(strings.TrimSpace(r.Branch), terms.Branch), cmp.Or(r.Budget, terms.Budget), terms.Local || r.Local
	d.reader.Local, terms.NoModel = terms.Local, terms.NoModel || r.NoModel
	return nil
}

func (d *draft) readFormer(ctx context.Context) error {
	plan, err := world.Get[record.Plan](ctx, d.state, d.request.Follows)
	if err != nil {
		return err
	}
	if plan.Version == 0 || !d.sees(record.KindPlan, plan.ID, plan.Requester) {
		return api.Problemf(http.StatusNotFound, "there is no plan %.63q that you can see; `fabric plan list` has them", d.request.Follows)
	}
	if d.former, err = transition.Statement[record.Planning](ctx, d.Workspace, plan.Seal); err != nil {
		return err
	}
	d.made.Terms, d.made.Head.Replans = d.former.Terms, plan.Replans
	switch {
	case d.request.Ticket != "" && plan.Ticket != "":
		return api.Invalidf("plan %s is for %s, and those that follow it keep that ticket; make a new plan", plan.ID, plan.Ticket)
	case d.request.Outcome != nil:
		if d.replanning = plan.Run != ""; d.replanning {
			d.made.Head.Replans++
		}
		d.failed, err = d.readRun(ctx, d.state, d.reader, d.request.Outcome.Run)
	case plan.Replaces != nil:
		d.failed, err = d.readRun(ctx, d.state, d.reader, plan.Replaces.Run)
	}
	return err
}

// formerly returns what the plan before called an input, or nothing. A composed one is named by which other steps there are.
func (d *draft) formerly(in *input) string {
	if in.step == "" || len(d.former.Steps) == 0 {
		return in.Name
	}
	for _, step := range d.former.Steps {
		for _, a := range step.Arguments {
			if step.Name == in.step && reading.Label(a.Name) == in.argument && len(a.Inputs) == 1 && !d.borrowed(step.Name, a.Inputs[0]) {
				return a.Inputs[0]
			}
		}
	}
	return ""
}

// borrowed reports whether, in the plan before, a step had an input from a step ahead of it.
func (d *draft) borrowed(step, input string) bool {
	first := slices.IndexFunc(d.former.Steps, func(s record.PlanStep) bool {
		return slices.ContainsFunc(s.Arguments, func(a record.Argument) bool { return slices.Contains(a.Inputs, input) })
	})
	return d.former.Steps[first].Name != step
}

// kept returns a person's answer for an input from the plan before, or nil.
func (d *draft) kept(in *input) *record.Binding {
	if d.former == nil {
		return nil
	}
	before := d.former.Values[d.formerly(in)]
	if _, err := language.CheckInput(in.Input, before.Value); before.From != record.FromPerson || err != nil {
		return nil
	}
	return &before
}

// drift returns what differs from the plan before, though nobody asked for that. A person who has read one plan may not read the next.
func (d *draft) drift() (problems []string) {
	if d.former == nil {
		return nil
	}
	if d.former.Goal != d.made.Goal {
		problems = append(problems, "the ticket's summary has changed since the plan before")
	}
	lost := maps.Clone(d.former.Values)
	for _, in := range d.inputs {
		before, now := lost[d.formerly(in)], d.made.Values[in.Name]
		if delete(lost, d.formerly(in)); before.Value != nil && now.Value != nil && now.From != record.FromPerson && !same(before, now) {
			problems = append(problems, fmt.Sprintf("%s was %.80s in the plan before", in.Name, before.Value))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lost)) {
		if lost[name].From == record.FromPerson && d.request.Use == nil {
			problems = append(problems, "no step takes the earlier answer for "+name)
		}
	}
	return problems
}
