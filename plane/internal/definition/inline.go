package definition

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A shape is what the stages around a graph must know of it.
type shape struct {
	// last are the nodes that no other needs.
	last []string
	// optional has the names that may be skipped, and sure is one that is not, if there is any.
	optional map[string]bool
	sure     string
}

func shapeOf(g *api.Graph) shape {
	s, needed := shape{optional: map[string]bool{}}, map[string]bool{}
	for _, node := range g.Nodes {
		for _, need := range node.Needs {
			needed[need] = true
		}
	}
	for _, node := range g.Nodes {
		skipped := 0
		for _, need := range node.Needs {
			if s.optional[need] {
				skipped++
			}
		}
		optional := len(node.When) > 0 && len(node.Each) == 0 || skipped > 0 && (!node.Any || skipped == len(node.Needs))
		names := namesOf(node)
		for _, name := range names {
			s.optional[name] = optional
		}
		// A second need of any step but an operation's last would take that operation apart.
		end := names[len(names)-1]
		if !optional {
			s.sure = end
		}
		if !needed[node.Name] {
			s.last = append(s.last, end)
		}
	}
	return s
}

// branches reports whether a run of the graph may skip one of its last nodes.
func (s shape) branches() bool {
	return slices.ContainsFunc(s.last, func(name string) bool { return s.optional[name] })
}

// inline adds a graph's nodes as its file has them. Only those that need nothing are changed, to come after entry.
func (l *layout) inline(g record.GraphView, entry []string) error {
	data, err := language.Expand(g.ID, []byte(g.Source), "")
	var source struct {
		Nodes api.JSON `json:"nodes"`
	}
	if err := cmp.Or(err, json.Unmarshal(data, &source)); err != nil {
		return err
	}
	for _, m := range membersOf(source.Nodes) {
		first := slices.ContainsFunc(g.Compiled.Nodes, func(n api.Node) bool { return n.Name == m.key && len(n.Needs) == 0 })
		if first && len(entry) > 0 {
			keys := slices.DeleteFunc(membersOf(m.value), func(key member) bool { return key.key == "after" })
			m.value = encode(append(members{{"after", encode(entry)}}, keys...))
		}
		l.Nodes = append(l.Nodes, m)
	}
	return nil
}

// inherit takes a graph's family, and those of its inputs that the definition does not declare.
func (l *layout) inherit(i int, s api.Stage, declared map[string]api.Parameter) {
	g := l.graphs[s.Graph].Compiled
	if g.Family != "" && l.Family != "" && g.Family != l.Family {
		l.stageFault(i, s, "%s is of the family %s, and an earlier graph of %s, but a run follows one; split the definition", s.Graph, g.Family, l.Family)
	}
	l.Family = cmp.Or(l.Family, g.Family)
	for _, name := range slices.Sorted(maps.Keys(g.Inputs)) {
		theirs := inputFor(g.Inputs[name])
		ours, known := l.Inputs[name]
		switch p, own := declared[name]; {
		case own:
			l.checkType(i, s, name, p, g.Inputs[name])
		case !known:
			l.Inputs[name] = theirs
		case ours.Type != theirs.Type || ours.List != theirs.List || ours.Jira != theirs.Jira || !bytes.Equal(ours.Default, theirs.Default):
			l.stageFault(i, s, "%s and an earlier graph differ on the input %s; declare it under inputs", s.Graph, name)
		}
	}
}

// checkSole refuses inputs that a definition's only stage, a graph, could not be given.
func (r *report) checkSole(def api.Definition, g api.Graph) {
	for _, name := range slices.Sorted(maps.Keys(def.Inputs)) {
		if in, ok := g.Inputs[name]; ok {
			r.checkType(0, def.Stages[0], name, def.Inputs[name], in)
		} else {
			r.stageFault(0, def.Stages[0], "%s has no input %s; remove it from inputs", g.ID(), name)
		}
	}
}

func (r *report) checkType(i int, s api.Stage, name string, p api.Parameter, in api.Input) {
	if p.Type != in.Type || p.List != in.List {
		r.stageFault(i, s, "the input %s of %s has type: %s and list: %t; declare it so, or leave it out", name, s.Graph, in.Type, in.List)
	}
}
