package definition

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Compiled is the Skill Graph for a definition and one choice of its handlers.
type Compiled struct {
	Graph  api.Graph
	Digest api.Digest
	// File is what to register. It is empty if the definition's only stage is a graph, which it then is.
	File string
}

// Compile gives a stage that has several handlers the one at its index in chosen, or else the first.
// What is wrong with the definition is an [api.Invalidf].
//
// The graph's name ends in a digest of the rest of it, so one definition and choice always give one graph.
// The result may share memory with the workspace: do not change it.
func Compile(ctx context.Context, w *transition.Workspace, def api.Definition, chosen map[string]int) (Compiled, error) {
	faults := &report{name: "definition " + def.ID()}
	faults.check(def)
	if err := cmp.Or(faults.err(), w.Sync(ctx)); err != nil {
		return Compiled{}, err
	}
	return compile(ctx, w, faults, def, chosen)
}

var compiledName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,49}\.[0-9a-f]{12}$`)

// IsCompiled reports whether a graph's name is one that [Compile] makes.
func IsCompiled(name string) bool { return compiledName.MatchString(name) }

// compile takes a definition that has passed [report.check].
func compile(ctx context.Context, w *transition.Workspace, faults *report, def api.Definition, chosen map[string]int) (Compiled, error) {
	p := &pinner{report: faults, workspace: w}
	def.Stages = p.stages(ctx, faults.choose(def.Stages, chosen))
	if err := p.err(); err != nil {
		return Compiled{}, err
	}
	if len(def.Stages) == 1 && def.Stages[0].Graph != "" && len(def.Stages[0].When) == 0 {
		g := p.graphs[def.Stages[0].Graph]
		faults.checkSole(def, *g.Compiled)
		return Compiled{Graph: *g.Compiled, Digest: g.Digest}, faults.err()
	}
	l, err := lay(faults, def, p.graphs)
	if err != nil {
		return Compiled{}, err
	}

	// Neither the name nor the effect changes the nodes, from which both follow.
	l.Name, l.Effect = def.Name, api.EffectExternal
	resolve := graph.Resolver(ctx, w)
	g, err := language.Compile(faults.name, l.yaml(), resolve)
	if all, ok := errors.AsType[language.Faults](err); ok {
		l.blame(all)
		return Compiled{}, faults.err()
	} else if err != nil {
		return Compiled{}, err
	}
	if g.Effect, err = effectOf(g, resolve); err != nil {
		return Compiled{}, err
	}
	g.Name = ""
	rest, restErr := language.Digest(g)
	g.Name = def.Name + "." + rest.Short()
	digest, err := language.Digest(g)
	l.Name, l.Effect = g.Name, g.Effect
	return Compiled{g, digest, string(l.yaml())}, cmp.Or(restErr, err)
}

// choose returns a copy of the stages in which none has a choice of handlers.
func (r *report) choose(stages []api.Stage, chosen map[string]int) []api.Stage {
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if !slices.ContainsFunc(stages, func(s api.Stage) bool { return s.Name == name }) {
			r.fault("", "a handler was chosen for %.60q, which is none of its stages", name)
		}
	}
	stages = slices.Clone(stages)
	for i, s := range stages {
		switch handlers, n := s.Handlers(), chosen[s.Name]; {
		case kinds(s) == nil:
			r.stageFault(i, s, "it has no typed handler; give it uses or graph, and fabric capability find WORDS looks for one")
		case n < 0 || n >= max(1, len(handlers)):
			r.stageFault(i, s, "it has no handler %d; choose one of its %d", n+1, len(handlers))
		case len(handlers) > 0:
			stages[i].Handler, stages[i].OneOf = handlers[n], nil
		}
	}
	return stages
}

// effectOf returns the most that any step or rollback does.
func effectOf(g api.Graph, resolve language.Resolver) (api.Effect, error) {
	most := 0
	for _, node := range g.Nodes {
		for _, step := range slices.Concat(node.Steps, node.Rollback) {
			contract, _, err := resolve(step.Capability)
			if err != nil {
				return "", err
			}
			most = max(most, slices.Index(api.Effects, contract.Effect))
		}
	}
	return api.Effects[most], nil
}
