package codeindex

import (
	"path"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// section adds a list to the view, and returns its length.
func section[T any](a *assessment, name, title string, items []T, convert func(T) Finding) int {
	a.Sections = append(a.Sections, Section{name, title, listOf(items, a.limit, convert)})
	return len(items)
}

func same(f Finding) Finding { return f }

func (n *node) because(why string) Finding { return Finding{Name: n.Name, Place: n.place(), Why: why} }

func (e edge) finding() Finding {
	verb := map[string]string{fact.Call: "calls ", fact.Reference: "refers to ", fact.Use: "uses ", imported: "imports "}[e.kind]
	f := Finding{Name: e.from.Name, Place: e.place(), Distance: 1, Precision: precision(e.exact), Why: verb + e.to.Name}
	if e.via != nil {
		f.Why = "may call " + e.to.Name + " through " + e.via.Name
	} else if e.untyped {
		f.Why = "may call " + e.to.Name + " on a value of unknown type"
	}
	return f
}

func (a *assessment) leftoverSection() {
	section(a, "leftovers", "Code that still names something removed", around(a.removed, (*node).callers), edge.finding)
}

func (a *assessment) untestedSection() int {
	tested := a.graph.tested()
	untested := where(a.seeds, func(n *node) bool { return n.IsFunction() && !n.file.Test && !tested[n] })
	return section(a, "untested", "Functions that no test is seen to reach", untested, func(n *node) Finding { return n.because("") })
}

// tested returns what any test can reach.
func (g *graph) tested() map[*node]bool {
	g.testing.Do(func() {
		g.reachedByTests = map[*node]bool{}
		for _, v := range dependencies(where(g.nodes, (*node).isTest)) {
			g.reachedByTests[v.node] = true
		}
	})
	return g.reachedByTests
}

func (a *assessment) otherSection() {
	section(a, "not_indexed", "Files whose effect the index cannot see", a.others, func(at Place) Finding {
		f := Finding{Name: path.Base(at.File), Place: at}
		if languageOf(at.File) == fact.Manifest {
			f.Why = "it sets dependencies or the build, so it may affect its whole project"
		}
		return f
	})
}
