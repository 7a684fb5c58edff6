package definition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A layout turns stages, each with its one handler, into the nodes of a graph's file.
//
// In a graph, what needs a skipped node is skipped. Where a stage must follow another that may be skipped,
// or a graph of which a part may be, a join: any comes between them. None is added elsewhere,
// since it would keep consecutive steps on one document apart.
type layout struct {
	*report
	file
	stages []api.Stage
	graphs map[string]record.GraphView

	// owners has, for the name of each node and step, the index of its stage.
	owners map[string]int
	// optional has the names of those that may be skipped. It is whole only for a linear flow.
	optional map[string]bool
	// ends has, by stage, what to put in after to follow it.
	ends map[string][]string
	// bridges has, by stage, the name of the join that ends it, if it needs one.
	bridges map[string]string
}

func lay(faults *report, def api.Definition, graphs map[string]record.GraphView) (*layout, error) {
	l := &layout{
		report: faults, stages: def.Stages, graphs: graphs,
		file:   file{Version: def.Version, Summary: def.Summary, Inputs: map[string]input{}},
		owners: map[string]int{}, optional: map[string]bool{}, ends: map[string][]string{}, bridges: map[string]string{},
	}
	for name, p := range def.Inputs {
		l.Inputs[name] = inputFor(inputOf(p))
	}
	for i, s := range l.stages {
		l.claim(i, s)
		if s.Graph != "" {
			l.inherit(i, s, def.Inputs)
		}
	}
	linear := def.Flow != api.DAG
	for i, s := range l.stages {
		followed := linear && i < len(l.stages)-1 || slices.ContainsFunc(l.stages, func(other api.Stage) bool { return slices.Contains(other.After, s.Name) })
		l.end(i, s, linear, followed)
	}
	if err := l.err(); err != nil {
		return nil, err
	}
	for i, s := range l.stages {
		var entry []string
		if linear && i > 0 {
			entry = l.ends[l.stages[i-1].Name]
		}
		for _, name := range s.After {
			entry = append(entry, l.ends[name]...)
		}
		if err := l.place(i, s, entry, linear); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// names returns those that a stage brings into the graph.
func (l *layout) names(s api.Stage) (names []string) {
	if s.Graph == "" {
		return []string{s.Name}
	}
	for _, node := range l.graphs[s.Graph].Compiled.Nodes {
		names = append(names, namesOf(node)...)
	}
	return names
}

// namesOf returns a node's name and those of its steps. Following the last of them follows it all.
func namesOf(node api.Node) []string {
	names := []string{node.Name}
	for _, step := range node.Steps {
		names = append(names, step.Name)
	}
	return slices.Compact(names)
}

func (l *layout) claim(i int, s api.Stage) {
	for _, name := range l.names(s) {
		if other, taken := l.owners[name]; taken {
			l.stageFault(i, s, "%s and %s would have one name; rename one of them", l.describe(name, i), l.describe(name, other))
		}
		l.owners[name] = i
	}
}

func (l *layout) describe(name string, stage int) string {
	if s := l.stages[stage]; s.Graph != "" {
		return fmt.Sprintf("the node %s of %s (stage %s)", name, s.Graph, s.Name)
	}
	return "the stage " + name
}

// coin returns a name that is free, for a join that belongs to a stage.
func (l *layout) coin(i int, suffix string) string {
	name := fmt.Sprintf("%.30s_%s", l.stages[i].Name, suffix)
	for n := 2; ; n++ {
		if _, taken := l.owners[name]; !taken {
			l.owners[name] = i
			return name
		}
		name = fmt.Sprintf("%.30s_%s%d", l.stages[i].Name, suffix, n)
	}
}

// end works out how a stage is followed.
func (l *layout) end(i int, s api.Stage, linear, followed bool) {
	bridged := false
	if s.Graph == "" {
		l.ends[s.Name], l.optional[s.Name] = []string{s.Name}, l.skippable(s)
		bridged = linear && l.optional[s.Name]
		for _, shown := range s.Shows {
			if linear && followed && l.optional[shown] {
				l.stageFault(i, s, "it would be skipped with %s, and the later stages would then run unapproved; show a sheet that is always made, or set flow: dag", shown)
			}
		}
	} else {
		shape := shapeOf(l.graphs[s.Graph].Compiled)
		for _, name := range l.names(s) {
			l.optional[name] = len(s.When) > 0 || shape.optional[name]
		}
		l.ends[s.Name] = shape.last
		bridged = shape.branches() || linear && len(s.When) > 0
	}
	if bridged && followed {
		l.bridges[s.Name] = l.coin(i, "end")
		l.ends[s.Name] = []string{l.bridges[s.Name]}
	}
}

// skippable reports whether a stage that is no graph has a condition, or refers to a stage that may be skipped.
func (l *layout) skippable(s api.Stage) bool {
	// A for-each's conditions only choose its items.
	return len(s.When) > 0 && s.ForEach == "" ||
		slices.ContainsFunc(language.Referred(encode([]any{s.Handler, s.ForEach, s.When})), func(name string) bool { return l.optional[name] })
}

// place adds the nodes of a stage, after those of entry.
func (l *layout) place(i int, s api.Stage, entry []string, linear bool) error {
	bridge := l.bridges[s.Name]
	// fallback is a node that has run even if the stage's last ones have not.
	fallback := func() string {
		if len(entry) != 1 {
			start := l.coin(i, "start")
			l.add(start, node{Join: "all", After: append([]string{}, entry...)})
			entry = []string{start}
		}
		return entry[0]
	}
	if s.Graph == "" {
		if bridge == "" {
			l.add(s.Name, nodeOf(s, entry))
			return nil
		}
		before := fallback()
		l.add(s.Name, nodeOf(s, entry))
		l.add(bridge, node{Join: "any", After: []string{before, s.Name}})
		return nil
	}

	g, before := l.graphs[s.Graph], ""
	shape := shapeOf(g.Compiled)
	if len(s.When) > 0 {
		if linear && bridge != "" {
			before = fallback()
		}
		gate := l.coin(i, "when")
		l.add(gate, node{Join: "all", After: append([]string{}, entry...), When: s.When})
		entry = []string{gate}
	}
	if before = cmp.Or(before, shape.sure); before == "" && bridge != "" {
		before = fallback()
	}
	if err := l.inline(g, entry); err != nil {
		return err
	}
	if bridge != "" {
		l.add(bridge, node{Join: "any", After: slices.Compact(slices.Sorted(slices.Values(append(shape.last, before))))})
	}
	return nil
}

// blame restates the faults of the graph's file as those of the stages.
func (l *layout) blame(faults language.Faults) {
	for _, f := range faults {
		i, owned := l.owners[f.Node]
		says := strings.Replace(f.Message, "there is no node", "there is no stage", 1)
		switch {
		case !owned:
			l.fault("", "%s", says)
		case l.stages[i].Graph != "":
			l.stageFault(i, l.stages[i], "node %s of %s: %s", f.Node, l.stages[i].Graph, says)
		default:
			l.stageFault(i, l.stages[i], "%s", says)
		}
	}
}
