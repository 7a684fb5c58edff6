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
	"github.com/fabric-intelligence/fabric/plane/internal/definition"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// fill plans a definition or a graph: it chooses among any handlers, and binds the inputs.
func (d *draft) fill(ctx context.Context) error {
	if d.family.defined == nil {
		g, err := graph.Find(ctx, d.Workspace, d.family.ID)
		if err := cmp.Or(err, d.assign()); err != nil {
			return err
		}
		if err := d.adopt(ctx, definition.Compiled{Graph: *g.Compiled, Digest: g.Digest}); err != nil {
			return err
		}
	} else if err := d.chooseHandlers(ctx); err != nil || d.graph == nil {
		return err
	}
	roles, err := d.roles(ctx)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(d.graph.Inputs)) {
		in := &input{Slot: reading.Slot{Input: d.graph.Inputs[name], Name: name, Labels: []string{reading.Label(name)}}}
		if in.Optional = in.Default != nil; in.Type == "path" && !in.List && !in.Optional {
			in.Role = roles[name]
		}
		if d.family.defined != nil {
			in.source = d.family.defined.Definition.Inputs[name].Source
		}
		d.inputs = append(d.inputs, in)
	}
	d.alias(d.sole(reading.Source), d.sole(reading.Target))
	d.hear(reading.Whole(d.made.Goal), d.asker(), d.inputs, nil)
	d.hearFamily(d.inputs)
	err = d.gather(ctx)
	for i := 0; i < len(d.inputs) && err == nil; i++ {
		_, err = d.bind(d.inputs[i])
	}
	return err
}

// chooseHandlers takes, for each stage that has several, the first that is at work, unless a later one has clearly done better.
func (d *draft) chooseHandlers(ctx context.Context) error {
	def := d.family.defined.Definition
	_, err := world.Get[record.Definition](ctx, d.state, d.family.ID)
	d.made.Terms.Replans = def.Budgets.Replans
	for _, stage := range def.Stages {
		if len(stage.OneOf) == 0 {
			continue
		}
		s := &slot{matched: true, PlanChoice: record.PlanChoice{Step: stage.Name, Says: cmp.Or(stage.Summary, stage.Name), By: record.FromRules}}
		s.Chosen, s.Because = capabilityOf(stage.OneOf[0]), "it is the definition's first"
		var best float64
		for _, h := range stage.OneOf {
			c, rate, workingErr := d.working(ctx, capabilityOf(h))
			if err = cmp.Or(err, workingErr); c.Version == 0 {
				continue
			}
			if s.Options == nil {
				s.Chosen, s.Because, best = c.ID, "it is the definition's first that is at work", rate
			} else if 100*(rate-best) > float64(d.settings.Margin) {
				s.Chosen, s.Because, best = c.ID, "it has succeeded far more often than "+s.Chosen, rate
			}
			s.Options = append(s.Options, c.ID)
		}
		d.slots = append(d.slots, s)
	}
	if err := cmp.Or(err, d.assign()); err != nil {
		return err
	}
	chosen := map[string]int{}
	for _, s := range d.slots {
		if err := d.settle(ctx, s, s.Options); err != nil {
			return err
		}
		stage := def.Stages[slices.IndexFunc(def.Stages, func(stage api.Stage) bool { return stage.Name == s.Step })]
		chosen[s.Step] = max(0, slices.IndexFunc(stage.OneOf, func(h api.Handler) bool { return capabilityOf(h) == s.Chosen }))
	}
	return d.compile(ctx, def, chosen)
}

func capabilityOf(h api.Handler) string {
	name, _, _ := strings.Cut(h.Uses, "@")
	return name
}

// compile gives the plan its graph. A fault in that is a check that fails, and no error.
func (d *draft) compile(ctx context.Context, def api.Definition, chosen map[string]int) error {
	compiled, err := definition.Compile(ctx, d.Workspace, def, chosen)
	if api.StatusOf(err) == http.StatusUnprocessableEntity {
		d.fault = err.Error()
		return nil
	} else if err != nil {
		return err
	}
	return d.adopt(ctx, compiled)
}

// adopt lists a graph's steps. It is the plan's own only if no step is still to be chosen.
func (d *draft) adopt(ctx context.Context, compiled definition.Compiled) error {
	made := &d.made
	d.graph, made.Head.Effect = &compiled.Graph, compiled.Graph.Effect
	if !slices.ContainsFunc(d.slots, func(s *slot) bool { return s.Chosen == "" }) {
		made.Head.Graph, made.GraphFile = &record.Pin{Name: compiled.Graph.ID(), Digest: compiled.Digest}, compiled.File
	}
	for _, node := range d.graph.Nodes {
		after, conditions := lastSteps(d.graph.Nodes, node.Needs), []string(nil)
		for _, c := range node.When {
			conditions = append(conditions, fmt.Sprint(language.Spell(c.Left), " ", c.Operator, " ", language.Spell(c.Right)))
		}
		if node.Kind != api.NodeCall {
			made.Steps = append(made.Steps, record.PlanStep{Name: node.Name, Kind: string(node.Kind), After: after, When: conditions, Says: node.Asks + node.Notice})
		}
		for i, step := range slices.Concat(node.Steps, node.Rollback) {
			c, err := world.Get[record.Capability](ctx, d.state, step.Capability)
			if err != nil {
				return err
			}
			if !slices.Contains(record.Names(made.Capabilities), c.ID) {
				made.Capabilities = append(made.Capabilities, record.Pin{Name: c.ID, Digest: step.Digest})
			}
			if i < len(node.Steps) {
				shown := record.PlanStep{Name: step.Name, Kind: string(node.Kind), Capability: c.ID, Effect: c.Effect, After: after, When: conditions, Replace: step.Replace}
				shown.Shares = when(step.Name != node.Name, node.Name)
				shown.Arguments, shown.Finished, after = arguments(node, step), d.failed.finished(node.Name), []string{step.Name}
				made.Steps = append(made.Steps, shown)
			}
		}
	}
	return nil
}

// lastSteps returns the step with which each of some nodes ends, or else its own name.
func lastSteps(nodes []api.Node, names []string) (steps []string) {
	for _, node := range nodes {
		if n := len(node.Steps); n > 0 && slices.Contains(names, node.Name) {
			steps = append(steps, node.Steps[n-1].Name)
		} else if slices.Contains(names, node.Name) {
			steps = append(steps, node.Name)
		}
	}
	return steps
}

// arguments counts one that is of a for-each's item as being from that list.
func arguments(node api.Node, step api.Step) (all []record.Argument) {
	for _, name := range slices.Sorted(maps.Keys(step.With)) {
		a, exprs := record.Argument{Name: name, Is: language.Spell(step.With[name])}, []api.Expr{step.With[name]}
		if strings.Contains(a.Is, "${item") {
			exprs = append(exprs, api.Expr{Ref: node.Each})
		}
		a.Inputs, a.Steps = language.Origins(exprs...)
		all = append(all, a)
	}
	return all
}

// roles says of each input whether the graph writes there, or only reads.
func (d *draft) roles(ctx context.Context) (map[string]reading.Role, error) {
	roles := map[string]reading.Role{}
	for _, node := range d.graph.Nodes {
		for _, step := range node.Steps {
			contract, err := operation.Contract(ctx, d.Workspace, step.Digest)
			if err != nil {
				return nil, err
			}
			for role, names := range map[reading.Role][]string{reading.Source: contract.Sources, reading.Target: contract.Targets} {
				for _, name := range names {
					inputs, _ := language.Origins(step.With[name])
					for _, input := range inputs {
						roles[input] = max(roles[input], role)
					}
				}
			}
		}
	}
	return roles, nil
}
