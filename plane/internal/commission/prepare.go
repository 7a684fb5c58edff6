package commission

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// prepareCreate checks that a scope makes sense for its graph, reads its procedure, and seals it.
func (m *Monitor) prepareCreate(ctx context.Context, call transition.Call, r api.CreateCommission) (_ api.CreateCommission, err error) {
	w, scope := m.workspace, &r.Commission
	if r.Seal = nil; !w.MayAsk(ctx, call, r) {
		return r, nil
	}
	if err := cmp.Or(w.Sync(ctx), m.check(ctx, scope), standing.RefreshGraph(ctx, w, scope.Graph)); err != nil {
		return r, err
	}
	if scope.Procedure != "" {
		if err := m.observe(ctx, scope.Procedure, true); err != nil {
			return r, err
		}
	}
	data, err := api.Canonical(scope)
	if err != nil {
		return r, err
	}
	r.PlaneSealed, err = w.Seal(record.Charter{Scope: w.Scope(), Commission: *scope, Salt: rand.Text()}, scope.Name, api.DigestOf(data))
	return r, err
}

// prepareResume reads the procedure afresh.
func (m *Monitor) prepareResume(ctx context.Context, call transition.Call, r api.ResumeCommission) (api.ResumeCommission, error) {
	w := m.workspace
	if err := w.Sync(ctx); err != nil || !w.MayAsk(ctx, call, r) {
		return r, err
	}
	c, err := m.Find(ctx, r.Name)
	if err != nil {
		return r, err
	}
	// The first look may itself suspend it, and only a later one is fresh evidence.
	if err := m.Probe(ctx, c, 0); err != nil || c.Scope.Procedure == "" {
		return r, cmp.Or(err, standing.RefreshGraph(ctx, w, c.Graph.Name))
	}
	return r, cmp.Or(m.observe(ctx, c.Scope.Procedure, true), standing.RefreshGraph(ctx, w, c.Graph.Name))
}

// check refuses a scope that could not mean what its author meant, and gives its parts their one spelling.
func (m *Monitor) check(ctx context.Context, scope *api.Commission) (err error) {
	g, err := graph.Find(ctx, m.workspace, scope.Graph)
	if err != nil {
		return err
	}
	if scope.Procedure != "" {
		if scope.Procedure, _, err = source.Address(scope.Procedure); err != nil {
			return api.Invalidf("procedure: %v", err)
		}
	}
	for _, name := range scope.Agents {
		agent, err := transition.Get[record.Principal](ctx, m.workspace, name)
		if err != nil || agent.Type != record.KindAgent {
			return cmp.Or(err, api.Invalidf("agents: there is no agent %.63q; `fabric get agent` lists them", name))
		}
	}
	for _, name := range scope.Starters {
		starter, err := transition.Get[record.Principal](ctx, m.workspace, name)
		if err != nil || starter.Version == 0 && !strings.HasPrefix(name, "role:") && !strings.HasPrefix(name, "group:") {
			return cmp.Or(err, api.Invalidf("starters: %.63q is not a principal, role:ROLE or group:GROUP", name))
		}
	}
	if err := cmp.Or(checkInputs(scope, *g.Compiled), checkBounds(*scope, *g.Compiled), checkTrigger(*scope, *g.Compiled)); err != nil {
		return api.Invalidf("%v", err)
	}
	if scope.Query != "" {
		if _, err := m.sources.Search(ctx, scope.Query); err != nil {
			return api.Problemf(http.StatusBadGateway, "query: %v", err)
		}
	}
	return nil
}

func checkInputs(scope *api.Commission, g api.Graph) (err error) {
	scope.Inputs = maps.Clone(scope.Inputs)
	for name, value := range scope.Inputs {
		input, ok := g.Inputs[name]
		if !ok {
			return fmt.Errorf("inputs: %s has no input %.63q; it has %s", g.ID(), name, slices.Sorted(maps.Keys(g.Inputs)))
		}
		if scope.Inputs[name], err = language.CheckInput(input, value); err != nil {
			return fmt.Errorf("inputs: %s: %w", name, err)
		}
	}
	return nil
}

// checkBounds refuses a bound on nothing, which would leave what was meant unbounded.
func checkBounds(scope api.Commission, g api.Graph) error {
	var names []string
	for name := range g.Inputs {
		names = append(names, "inputs."+name)
	}
	for _, node := range g.Nodes {
		for _, step := range slices.Concat(node.Steps, node.Rollback) {
			for argument := range step.With {
				names = append(names, step.Name+"."+argument)
			}
		}
	}
	slices.Sort(names)
	for name, bound := range scope.Bounds {
		switch {
		case !slices.Contains(names, name):
			return fmt.Errorf("bounds: %s has no %.120q; it has %.2000s", g.ID(), name, strings.Join(slices.Compact(names), ", "))
		case bound.Minimum == nil && bound.Maximum == nil && len(bound.OneOf) == 0:
			return fmt.Errorf("bounds: %s needs a minimum, a maximum or one_of", name)
		case bound.Minimum != nil && bound.Maximum != nil && *bound.Minimum > *bound.Maximum:
			return fmt.Errorf("bounds: the minimum of %s is above its maximum", name)
		}
	}
	return nil
}

func checkTrigger(scope api.Commission, g api.Graph) error {
	switch {
	case scope.Schedule == "" && scope.Query == "" && len(scope.Starters) == 0:
		return errors.New("nothing could start it; give starters, a schedule or a query")
	case scope.Schedule == "" && scope.Query == "":
		return nil
	case scope.Schedule != "" && scope.Query != "":
		return errors.New("give a schedule or a query, not both; a query is asked again every little while")
	case scope.Schedule != "":
		if _, err := parseSchedule(scope.Schedule); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.Inputs)) {
		if input := g.Inputs[name]; scope.Inputs[name] == nil && input.Default == nil && (input.Jira == "" || scope.Query == "") {
			return fmt.Errorf("inputs: nobody will be there to give %s; give it here", name)
		}
	}
	return nil
}
