package planner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// check lists what was looked at. What a failure costs is for the gate to say, by each check's id.
func (d *draft) check(ctx context.Context) error {
	d.made.Checks = nil
	add := func(id, says string, problems ...string) {
		problems = slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
		d.made.Checks = append(d.made.Checks, record.PlanCheck{ID: id, Says: says, Passed: len(problems) == 0, Detail: strings.Join(problems[:min(len(problems), 8)], "; ")})
	}
	if d.graph != nil || d.fault != "" {
		registered, graphErr := d.registered(ctx)
		unproven, provenErr := d.unproven(ctx)
		misfits, unplaced, outside, callsErr := d.tryCalls(ctx)
		refusals, err := d.refusals(ctx, registered)
		if err := cmp.Or(graphErr, provenErr, callsErr, err); err != nil {
			return err
		}
		add("graph", "its steps make a graph that is not suspended", d.fault, when(registered.State == record.Suspended, registered.ID+" is suspended"))
		add("capabilities", "its capabilities are in pilot or production", unproven...)
		add("arguments", "its values fit the contracts", misfits...)
		add("gates", "no stop is in its way, nor its commission's scope, bounds or budget", slices.Concat(refusals, outside)...)
		add("workstation", "a workstation has each step's provider and roots", unplaced...)
		add("chosen", "rules or people chose each step beyond doubt", d.allDoubts()...)
	}
	add("agrees", "nothing in the goal or the ticket says otherwise", slices.Concat(d.disagreements, d.unmet(), d.drift())...)
	if d.ticket.ID != "" {
		add("open", "the ticket is not done", when(d.ticket.done, "Jira has it as done"))
	}
	if d.failed != nil {
		d.failed.compare(d)
		add("changed", "something differs from the run that failed", when(!d.failed.differs(d), "it only tries the same again"))
	}
	if concerns, looked := d.concerns(); looked {
		add("verified", "a specialist has looked, and has no concern", concerns)
	}
	return nil
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func (d *draft) allDoubts() []string {
	for _, c := range d.made.Choices {
		if c.Step == "" && (c.By == record.FromModel || c.By == record.FromAssistant) {
			return append([]string{familyQuestion + ": " + c.Because}, d.doubts...)
		}
	}
	return slices.Clone(d.doubts)
}

// concerns returns a verifier's. They stay with a plan's line until it is verified again, or a person changes its steps or values.
func (d *draft) concerns() (detail string, looked bool) {
	if c := d.made.Consulted; d.request.Verify {
		return when(len(c.Concerns) > 0, c.Model+" has raised some"), true
	}
	if d.former == nil || d.replanning {
		return "", false
	}
	i := slices.IndexFunc(d.former.Checks, func(c record.PlanCheck) bool { return c.ID == "verified" && !c.Passed })
	unchanged := reflect.DeepEqual(d.former.Head.Graph, d.made.Head.Graph) && maps.EqualFunc(d.former.Values, d.made.Values, same)
	if i < 0 || d.personal && !unchanged {
		return "", false
	}
	d.made.Consulted.Concerns = d.former.Consulted.Concerns
	return d.former.Checks[i].Detail, true
}

// registered returns the plan's graph, if the workspace has that very one.
func (d *draft) registered(ctx context.Context) (g record.Graph, err error) {
	pin := d.made.Head.Graph
	if pin != nil {
		if g, err = world.Get[record.Graph](ctx, d.state, pin.Name); g.Digest == pin.Digest {
			return g, err
		}
	}
	return record.Graph{}, err
}

func (d *draft) unproven(ctx context.Context) (problems []string, err error) {
	for _, pin := range d.made.Capabilities {
		c, _, err := d.working(ctx, pin.Name)
		if err != nil {
			return nil, err
		}
		if c.Digest != pin.Digest && !slices.Contains(c.Inherits, pin.Digest) {
			problems = append(problems, fmt.Sprintf("%s is not, as it is pinned; see fabric why %[1]s", pin.Name))
		}
	}
	return problems, nil
}

// tryCalls holds each argument that is known already to its contract and to any commission, and looks for each step's workstation.
func (d *draft) tryCalls(ctx context.Context) (misfits, unplaced, outside []string, err error) {
	if d.graph == nil {
		return nil, nil, nil, nil
	}
	scope := language.Scope{Inputs: map[string]api.JSON{}}
	scope.Run.ID, scope.Run.Ticket, scope.Run.Date = api.NewID(d.Workspace.Now()), d.made.Head.Ticket, d.Workspace.Now().Std().Format("2006-01-02")
	for name, value := range d.made.Values {
		scope.Inputs[name] = value.Value
	}
	for _, node := range d.graph.Nodes {
		for _, step := range node.Steps {
			need, misfit, err := d.tryCall(ctx, &scope, step)
			if err != nil {
				return nil, nil, nil, err
			}
			if c := d.commission; c != nil {
				outside = slices.Concat(outside, beyond("writes", need.Targets, c.Write), beyond("reads", need.Sources, slices.Concat(c.Read, c.Write)))
			}
			if misfit != nil {
				misfits = append(misfits, fmt.Sprintf("%s: %.300v", step.Name, misfit))
			}
			agent, err := d.Desk.Choose(ctx, need)
			if api.StatusOf(err) == http.StatusUnprocessableEntity { // there are several, and --agent can say which
				continue
			}
			offer, offerErr := world.Get[record.Agent](ctx, d.state, agent)
			if err := cmp.Or(err, offerErr); err != nil {
				return nil, nil, nil, err
			}
			if problem := unreached(offer, need); problem != "" && !slices.Contains(unplaced, problem) {
				unplaced = append(unplaced, problem)
			}
		}
	}
	return misfits, unplaced, outside, nil
}

// beyond foresees what the gate of each step will find, so that a run does not begin which must fail half way.
func beyond(verb string, paths, folders []api.Path) (problems []string) {
	for _, path := range paths {
		if !slices.ContainsFunc(folders, func(folder api.Path) bool { return folder == path || folder.Holds(path) }) {
			problems = append(problems, fmt.Sprintf("it %s %s, which is outside the commission", verb, path))
		}
	}
	return problems
}

// tryCall evaluates those of a step's arguments that need no earlier result, and no missing value.
func (d *draft) tryCall(ctx context.Context, scope *language.Scope, step api.Step) (need operation.Need, misfit, err error) {
	contract, err := operation.Contract(ctx, d.Workspace, step.Digest)
	if err != nil {
		return need, nil, err
	}
	known := api.Step{Name: step.Name, With: map[string]api.Expr{}}
	for name, e := range step.With {
		inputs, steps := language.Origins(e)
		spelt := language.Spell(e)
		if len(steps) == 0 && !strings.Contains(spelt, "${item") && !strings.Contains(spelt, "${loop") && !slices.ContainsFunc(inputs, func(input string) bool { return scope.Inputs[input] == nil }) {
			known.With[name] = e
		}
	}
	need = operation.Need{Provider: contract.Provider, Contract: step.Digest}
	calls, misfit := scope.Calls([]api.Step{known}, language.Item{})
	if misfit != nil {
		return need, misfit, nil
	}
	arguments := calls[0].Arguments
	for _, path := range operation.Paths(arguments, contract.Sources) {
		need.Sources = append(need.Sources, path)
	}
	for _, path := range operation.Paths(arguments, contract.Targets) {
		need.Targets = append(need.Targets, path)
	}
	if len(arguments) == len(step.With) {
		whole, err := api.Marshal(arguments)
		_, misfit = contract.Bind(whole)
		return need, misfit, err
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		var value any
		misfit = cmp.Or(misfit, api.Unmarshal(arguments[name], &value), contract.CheckArgument(name, value))
	}
	return need, misfit, nil
}

// unreached says what an agent, which may be absent, lacks for a step.
func unreached(agent record.Agent, need operation.Need) string {
	var roots []string
	for _, path := range slices.Concat(need.Targets, need.Sources) {
		roots = append(roots, path.Root())
	}
	for i, name := range roots {
		at := slices.IndexFunc(agent.Roots, func(root record.RootOffer) bool { return root.Name == name })
		if at < 0 {
			return "none has the roots " + strings.Join(slices.Compact(slices.Sorted(slices.Values(roots))), " and ")
		} else if i < len(need.Targets) && !agent.Roots[at].Writable {
			return agent.ID + " may not write in " + name
		}
	}
	return when(!slices.ContainsFunc(agent.Providers, func(p record.ProviderHealth) bool { return p.Name == need.Provider && p.Healthy }), "none with its roots has a healthy "+need.Provider)
}

// refusals are what the gate of run.start would have against the plan, whoever accepted it and however far its graph has come.
func (d *draft) refusals(ctx context.Context, registered record.Graph) (problems []string, err error) {
	w, made := d.Workspace, &d.made
	workspace, err := world.Get[record.Workspace](ctx, d.state, w.Name)
	if err != nil || workspace.Stop != nil {
		return []string{"the workspace is stopped"}, err
	}
	if made.Head.Commission == "" || registered.Version == 0 {
		return nil, nil
	}
	checklist, err := d.starting(ctx)
	for _, line := range checklist.Unmet {
		// A replan has the ticket's one run, and one that continues spends nothing.
		if line.ID == "commission" || line.ID == "bounds" || line.ID == "once" && d.failed == nil || line.ID == "budget" && !d.failed.continues() {
			problems = append(problems, fmt.Sprintf("it requires that %s (%s)", line.Says, line.Detail))
		}
	}
	return problems, err
}

// starting returns what the gate of run.start says of the plan under its commission, with the values so far.
func (d *draft) starting(ctx context.Context) (checklist api.Explanation, err error) {
	w, made := d.Workspace, &d.made
	inputs := record.Inputs{Scope: w.Scope(), Graph: *made.Head.Graph, Ticket: made.Lookup, Values: map[string]record.Given{}}
	for name, value := range made.Values {
		inputs.Values[name] = record.Given{Value: value.Value}
	}
	start := api.StartRun{Graph: inputs.Graph.Name, Commission: made.Head.Commission}
	if start.PlaneSealed, err = w.Seal(inputs, inputs.Graph.Name, inputs.Graph.Digest); err != nil {
		return checklist, err
	}
	return w.ChecklistOf(ctx, d.reader.Call, start)
}
