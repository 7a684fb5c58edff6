package graph

import (
	"maps"
	"slices"
	"strings"
)

// sort orders the nodes by their needs and then their names, so that the file's own
// order counts for nothing. It reports whether they are free of cycles.
func (c *compiler) sort() (acyclic bool) {
	acyclic = true
	var trail []string
	var visit func(n *node)
	visit = func(n *node) {
		trail = append(trail, n.Name)
		n.before = map[string]bool{}
		for _, name := range slices.Sorted(maps.Keys(n.needs)) {
			need := c.nodes[name]
			if need == nil {
				known := slices.AppendSeq([]string{"inputs", "item", "run"}, maps.Keys(c.nodes))
				c.fault(n.needs[name], "there is no node %.60q; %s", name, hint{name, slices.Values(known)})
				continue
			}
			if i := slices.Index(trail, name); i >= 0 {
				c.fault(n.needs[name], "a cycle: %s needs %s; remove one of those needs", n.Name, strings.Join(trail[i:], ", which needs "))
				acyclic = false
				continue
			}
			if need.before == nil {
				visit(need)
			}
			n.Needs, n.before[name] = append(n.Needs, name), true
			maps.Copy(n.before, need.before)
		}
		trail, c.order = trail[:len(trail)-1], append(c.order, n)
	}
	for _, name := range slices.Sorted(maps.Keys(c.nodes)) {
		if c.nodes[name].before == nil {
			visit(c.nodes[name])
		}
	}
	return acyclic
}

// checkSkips refuses a reference to a node that may be skipped while the one that refers to it runs.
func (c *compiler) checkSkips() {
	// given holds, for each node, those that are sure not to be skipped if it is not.
	given := map[string]map[string]bool{}
	for _, n := range c.order {
		sure := map[string]bool{}
		for i, need := range n.Needs {
			if i == 0 || !n.Any {
				maps.Copy(sure, given[need])
			} else {
				maps.DeleteFunc(sure, func(name string, _ bool) bool { return !given[need][name] })
			}
		}
		for _, o := range n.operands() {
			for _, ref := range refs(o.Expr) {
				if c.nodes[ref[0]] != nil && ref[0] != n.Name && !sure[ref[0]] {
					c.fault(o.place, "%s may have no value: with join: any this runs even if %s was skipped; refer to it from a step in its own branch", spell(ref), ref[0])
				}
			}
		}
		sure[n.Name] = true
		for _, other := range c.order {
			if other.follows(sure) {
				sure[other.Name] = true
			}
		}
		given[n.Name] = sure
	}
}

// follows reports whether n is sure to run if those nodes do. A for-each's conditions
// choose its items, and skip nothing.
func (n *node) follows(sure map[string]bool) bool {
	switch {
	case len(n.conditions) > 0 && !n.loops():
		return false
	case n.Any:
		return slices.ContainsFunc(n.Needs, func(need string) bool { return sure[need] })
	default:
		return !slices.ContainsFunc(n.Needs, func(need string) bool { return !sure[need] })
	}
}

// operands returns every expression of a node.
func (n *node) operands() []operand {
	all := []operand{n.each}
	for _, condition := range n.conditions {
		all = append(all, condition.left, condition.right)
	}
	for _, s := range n.steps() {
		for _, a := range s.arguments {
			all = append(all, a.operand)
		}
	}
	return all
}

// steps returns the node's call and its rollback, as far as it has them.
func (n *node) steps() []*step {
	return slices.DeleteFunc([]*step{n.call, n.undo}, func(s *step) bool { return s == nil })
}
