package planner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

const (
	unfinished = "unfinished"
	// maxUnknown operations are named. One is enough to refuse a replan.
	maxUnknown = 8
)

// A failedRun is the one that a replan answers. Its methods take nil for none.
type failedRun struct {
	record.RunFailure
	run   record.RunView
	graph api.Graph
	// begun are the nodes that have ended well, or have done some of their items.
	begun map[string]bool
}

// Outcome returns how a plan's run ended, or else the one that it replans. A replan must repeat that.
func (p *Planner) Outcome(ctx context.Context, reader knowledge.Reader, plan record.Plan) (api.RunOutcome, error) {
	if plan.Run == "" && plan.Replaces != nil {
		plan.Run = plan.Replaces.Run
	}
	if plan.Run == "" {
		return api.RunOutcome{}, api.Problemf(http.StatusConflict, "plan %s has had no live run; change it with `fabric plan answer %[1]s`", plan.ID)
	}
	state, err := world.Now(ctx, p.Workspace)
	if err != nil {
		return api.RunOutcome{}, err
	}
	f, err := p.readRun(ctx, state, reader, plan.Run)
	if err != nil {
		return api.RunOutcome{}, err
	}
	return f.RunOutcome, nil
}

// readRun reads a run with every one of its steps. Its World State is those, its graph and its capabilities.
func (p *Planner) readRun(ctx context.Context, outer *world.State, reader knowledge.Reader, id string) (*failedRun, error) {
	run, err := world.Get[record.Run](ctx, outer, id)
	if err != nil {
		return nil, err
	}
	if run.Version == 0 || !reader.May(engine.Resource{Key: api.Key{Kind: record.KindRun, ID: id}, Owner: run.Requester}) {
		return nil, api.Problemf(http.StatusNotFound, "there is no run %.63q that you can see", id)
	}
	state, f := outer.Fork(), &failedRun{begun: map[string]bool{}}
	_, runErr := world.Get[record.Run](ctx, state, id)
	g, graphErr := world.Get[record.Graph](ctx, state, run.Graph.Name)
	view, viewErr := graph.View(ctx, p.Workspace, g)
	f.run, err = p.Runs.Head(ctx, run)
	if err := cmp.Or(runErr, graphErr, viewErr, err); err != nil {
		return nil, err
	}
	if f.run.Given == nil {
		return nil, store.ErrErased
	}
	f.graph, f.Run, f.Nodes, f.Cause = *view.Compiled, id, map[string]string{}, f.run.Cause
	for _, node := range f.graph.Nodes {
		end := run.Nodes[node.Name].State
		f.Nodes[node.Name], f.begun[node.Name] = cmp.Or(string(end), unfinished), end == record.Succeeded || end == record.Skipped
	}
	for _, pin := range g.Capabilities {
		_, pinErr := world.Get[record.Capability](ctx, state, pin.Name)
		err = cmp.Or(err, pinErr)
	}
	if err := cmp.Or(err, f.readSteps(ctx, p.Workspace, state)); err != nil {
		return nil, err
	}
	f.State, err = state.World().Digest()
	return f, err
}

func (f *failedRun) readSteps(ctx context.Context, w *transition.Workspace, state *world.State) error {
	effects := map[api.StepRef]bool{}
	var undone []api.StepRef
	for r, err := range w.Records(ctx, store.Query{Kind: record.KindStep, Prefix: f.Run + "/"}) {
		if err != nil {
			return err
		}
		step, stepErr := world.Get[record.Step](ctx, state, r.ID)
		op, err := world.Get[record.Operation](ctx, state, step.Operation)
		if err := cmp.Or(stepErr, err); err != nil {
			return err
		}
		switch {
		case op.Step == nil: // it came after this state
		case op.State != record.Succeeded:
			if (op.State == record.Unknown || op.State == record.Running || op.SettledBy != "") && len(f.Unknown) < maxUnknown {
				f.Unknown = append(f.Unknown, op.ID)
			}
		case op.Step.Rollback:
			undone = append(undone, api.StepRef{Node: op.Step.Node, Item: op.Step.Item})
		default:
			if f.begun[op.Step.Node] = true; op.Effect != api.EffectRead {
				effects[api.StepRef{Node: op.Step.Node, Item: op.Step.Item}] = true
			}
		}
	}
	for _, ref := range undone {
		delete(effects, ref)
	}
	for ref := range effects {
		f.Stands = append(f.Stands, ref.Node)
	}
	f.Stands = slices.Compact(slices.Sorted(slices.Values(f.Stands)))
	return nil
}

// continues reports whether the run is to go on, since it has effects that a new one would repeat.
func (f *failedRun) continues() bool { return f != nil && len(f.Stands) > 0 && !f.run.RolledBack }

func (f *failedRun) finished(node string) bool {
	return f.continues() && f.Nodes[node] == string(record.Succeeded)
}

// kept reports whether a node has done something that the run will not do again.
func (f *failedRun) kept(node string) bool { return f.continues() && f.begun[node] }

// compare puts in a plan what it replaces, and which of the nodes that the run keeps it would change.
func (f *failedRun) compare(d *draft) {
	failure := f.RunFailure
	for _, node := range f.graph.Nodes {
		inputs, _ := language.Origins(language.Exprs(node)...)
		if f.kept(node.Name) && (d.graph == nil || !sameNode(node, d.graph.Nodes) || slices.ContainsFunc(inputs, func(name string) bool { return f.altered(d, name) })) {
			failure.Changed = append(failure.Changed, node.Name)
		}
	}
	d.made.Failure, d.made.Head.Replaces = &failure, &record.Replaced{Run: f.Run, Version: f.run.Version, Continues: f.continues()}
}

func sameNode(node api.Node, among []api.Node) bool {
	was, err := api.Canonical(node)
	return err == nil && slices.ContainsFunc(among, func(other api.Node) bool {
		is, err := api.Canonical(other)
		return err == nil && bytes.Equal(was, is)
	})
}

func (f *failedRun) altered(d *draft, input string) bool {
	now, bound := d.made.Values[input]
	return bound && !bytes.Equal(now.Value, f.run.Given.Values[input].Value)
}

// differs reports whether the plan is more than the failed run over again.
func (f *failedRun) differs(d *draft) bool {
	pin := d.made.Head.Graph
	return pin == nil || *pin != f.run.Graph || len(d.made.Missing) > 0 ||
		slices.ContainsFunc(slices.Collect(maps.Keys(d.made.Values)), func(input string) bool { return f.altered(d, input) })
}

// broke reports whether a step is in a node that failed having done nothing.
func (f *failedRun) broke(step string) bool {
	return slices.ContainsFunc(f.graph.Nodes, func(node api.Node) bool {
		return f.Nodes[node.Name] == string(record.Failed) && !f.kept(node.Name) && slices.ContainsFunc(node.Steps, func(s api.Step) bool { return s.Name == step })
	})
}

// results words each node's outcome. Those that failed have the cause.
func (f *failedRun) results() (lines []string) {
	for _, node := range f.graph.Nodes {
		if line := node.Name + " " + f.Nodes[node.Name]; f.Nodes[node.Name] == string(record.Failed) {
			lines = append(lines, fmt.Sprintf("%s: %.600s", line, f.Cause))
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

// replace gives a step that failed the option after its own, unless the caller has said what to change.
func (d *draft) replace(s *slot) {
	r := d.request
	if !d.replanning || !d.failed.broke(s.Step) || len(r.Answers)+len(r.Use) > 0 {
		return
	}
	if advised := d.advice.Choices[s.Step]; advised != s.Chosen && slices.Contains(s.Options, advised) {
		d.heed(&s.PlanChoice, advised)
	} else if next := slices.Index(s.Options, s.Chosen) + 1; s.matched && next < len(s.Options) {
		s.Chosen, s.By, s.Because = s.Options[next], record.FromRules, s.Chosen+" failed, and this is the next that does the same"
	}
}

// suspects returns the choices and the inputs of the nodes that failed, less those that the run keeps.
func (d *draft) suspects() (questions []specialist.Question, wanted []specialist.Wanted) {
	for _, s := range d.slots {
		if d.failed.broke(s.Step) && len(s.Options) > 1 {
			questions = append(questions, d.question(s))
		}
	}
	var failed, kept []api.Expr
	for _, node := range d.failed.graph.Nodes {
		if d.failed.kept(node.Name) {
			kept = append(kept, language.Exprs(node)...)
		} else if d.failed.Nodes[node.Name] == string(record.Failed) {
			failed = append(failed, language.Exprs(node)...)
		}
	}
	suspect, _ := language.Origins(failed...)
	fixed, _ := language.Origins(kept...)
	for _, in := range d.inputs {
		if slices.Contains(suspect, in.Name) && !slices.Contains(fixed, in.Name) && in.Default == nil && in.fixed == nil {
			wanted = append(wanted, specialist.Wanted{Name: in.Name, Input: in.Input})
		}
	}
	return questions, wanted
}
