package codeindex

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// loose reports whether the edge is a call of a library's interface, such as error or io.Closer,
// from another package. Most of those never meet any one implementation. gopls draws the same line.
// A call on a value of unknown type is loose too.
func (e edge) loose() bool {
	if e.via == nil || e.via.file != nil {
		return e.untyped
	}
	from, to := e.file, e.to.file
	return from.Package != to.Package || from.Repository != to.Repository || path.Dir(from.Path) != path.Dir(to.Path)
}

// callers yields the arrivals that are not loose, and looseCallers the rest.
func (n *node) callers() iter.Seq[edge]      { return n.arrivalsIf(false) }
func (n *node) looseCallers() iter.Seq[edge] { return n.arrivalsIf(true) }

func (n *node) arrivalsIf(loose bool) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for e := range n.arrivals() {
			if e.loose() == loose && !yield(e) {
				return
			}
		}
	}
}

// arrivals yields the edges to a node, to what it implements, and to its name.
func (n *node) arrivals() iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for _, e := range n.in {
			if !yield(e) {
				return
			}
		}
		for _, e := range n.untyped {
			// A test's own types are not met outside tests.
			if e.to, e.untyped = n, true; (e.file.Test || !n.file.Test) && !yield(e) {
				return
			}
		}
		for _, abstract := range n.implements {
			for _, e := range abstract.in {
				e.to, e.via, e.exact = n, abstract, e.exact && n.file.Language == fact.Go
				if !yield(e) {
					return
				}
			}
		}
	}
}

// callees yields the edges from a node to what is indexed, and on to what implements that.
// A library's interface, such as error, has too many implementations to say anything.
func (n *node) callees() iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for _, e := range n.out {
			if e.to.file == nil {
				continue
			}
			if !yield(e) {
				return
			}
			for _, method := range e.to.implementers {
				through := e
				through.to, through.via, through.exact = method, e.to, e.exact && n.file.Language == fact.Go
				if !yield(through) {
					return
				}
			}
		}
	}
}

// A visit is a node that a search reached, by a shortest way.
type visit struct {
	*node
	distance int
	// exact says that every edge on the way is, and loose that one is.
	exact, loose bool
	// next is the node before it on the way.
	next *node
}

// dependents returns what can reach the nodes, nearest first.
func dependents(nodes []*node) []visit {
	return search(nodes, (*node).arrivals, func(e edge) *node { return e.from })
}

// dependencies returns what the nodes can reach, nearest first.
func dependencies(nodes []*node) []visit {
	return search(nodes, (*node).callees, func(e edge) *node { return e.to })
}

// search takes loose edges last: through fmt.Stringer, nearly anything reaches anything.
// For that reason too, a way has at most one call on a value of unknown type.
func search(starts []*node, edges func(*node) iter.Seq[edge], end func(edge) *node) []visit {
	seen := map[*node]bool{}
	var queue, later []visit
	push := func(v visit) {
		if !seen[v.node] {
			seen[v.node], queue = true, append(queue, v)
		}
	}
	for _, n := range starts {
		push(visit{node: n, exact: true})
	}
	for done := 0; done < len(queue); {
		at := queue[done]
		for e := range edges(at.node) {
			v := visit{end(e), at.distance + 1, at.exact && e.exact, at.loose || e.loose(), at.node}
			if v.loose && !at.loose {
				later = append(later, v)
			} else if !e.untyped {
				push(v)
			}
		}
		if done++; done == len(queue) {
			for _, v := range later {
				push(v)
			}
			later = nil
		}
	}
	return queue
}

// isTest reports whether a test runner starts at a node. In a test file that is also what
// nothing is seen to call: set-up, a fixture, or the file's own statements.
func (n *node) isTest() bool {
	return n.Kind == fact.KindTest || n.file.Test && len(n.in) == 0 && len(n.implements) == 0 && (n.IsFunction() || n.Kind == fact.KindFile && n.file.Language != fact.Go)
}

func testsAmong(visits []visit) []visit {
	return where(visits, func(v visit) bool { return v.isTest() })
}

func where[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// listOf bounds items before it converts them.
func listOf[T, U any](items []T, limit int, convert func(T) U) List[U] {
	bounded := first(items, limit)
	list := List[U]{Items: make([]U, len(bounded.Items)), Omitted: bounded.Omitted}
	for i, item := range bounded.Items {
		list.Items[i] = convert(item)
	}
	return list
}

func precision(exact bool) Precision {
	if exact {
		return Exact
	}
	return ByName
}

func (n *node) place() Place { return Place{n.file.Repository, n.file.Path, n.Line} }
func (e edge) place() Place  { return Place{e.file.Repository, e.file.Path, e.line} }

func (n *node) symbol() Symbol {
	return Symbol{Name: n.Name, Kind: n.Kind, Place: n.place(), Signature: n.Signature}
}

func (v visit) finding() Finding {
	f := Finding{Name: v.Name, Place: v.place(), Distance: v.distance}
	if v.next != nil {
		f.Precision, f.Why = precision(v.exact), "through "+v.next.Name
		if v.distance == 1 {
			f.Why = "next to " + v.next.Name
		}
		if v.loose && v.file.Language == fact.Go {
			f.Why += ", by way of a library's interface"
		} else if v.loose {
			f.Why += ", by way of a value of unknown type"
		}
	}
	return f
}

// named describes an edge by the node at one of its ends.
func (e edge) named(n *node) Edge {
	result := Edge{Name: n.Name, Place: e.place(), Kind: e.kind, Precision: precision(e.exact)}
	if e.via != nil {
		result.Via = e.via.Name
	}
	return result
}

// sorted puts direct calls first, tests last, and drops repeats on one line.
func sorted(edges iter.Seq[edge]) []edge {
	rank := func(e edge) (n int) {
		for _, later := range []bool{e.kind == fact.Use, e.via != nil, e.file.Test} {
			if n *= 2; later {
				n++
			}
		}
		return n
	}
	all := slices.SortedFunc(edges, func(a, b edge) int {
		if order := rank(a) - rank(b); order != 0 {
			return order
		}
		if a.file != b.file {
			return cmp.Or(strings.Compare(a.file.Repository, b.file.Repository), strings.Compare(a.file.Path, b.file.Path))
		}
		return cmp.Or(a.line-b.line, strings.Compare(a.to.ID, b.to.ID), strings.Compare(a.from.ID, b.from.ID), strings.Compare(a.kind, b.kind))
	})
	return slices.Compact(all)
}

// around returns some nodes' edges. Those among several are left out, but not one's calls of itself.
func around(nodes []*node, edges func(*node) iter.Seq[edge]) []edge {
	inside := setOf(nodes)
	return sorted(func(yield func(edge) bool) {
		for _, n := range nodes {
			for e := range edges(n) {
				if (len(nodes) == 1 || !inside[e.from] || !inside[e.to]) && !yield(e) {
					return
				}
			}
		}
	})
}

func setOf(nodes []*node) map[*node]bool {
	set := map[*node]bool{}
	for _, n := range nodes {
		set[n] = true
	}
	return set
}

// withMembers returns a node with all in its file, if it is one, or with its members.
func (g *graph) withMembers(n *node) []*node {
	nodes := []*node{n}
	if n.Kind == fact.KindFile {
		for _, s := range n.file.Symbols[1:] {
			if member := g.byID[s.ID]; !slices.Contains(nodes, member) {
				nodes = append(nodes, member)
			}
		}
	} else if !n.IsFunction() {
		prefix := n.ID + "."
		nodes = append(nodes, where(g.nodes, func(member *node) bool { return strings.HasPrefix(member.ID, prefix) })...)
	}
	return nodes
}
