package codeindex

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// codeReview says what to read beside the change.
func (a *assessment) codeReview() {
	changed := section(a, "changed", "Changed", where(a.changed, func(n *node) bool { return a.how[n] != "" }), func(n *node) Finding { return n.because(a.how[n]) })
	changed += section(a, "removed", "Removed", a.removed, func(n *node) Finding { return n.because("") })
	a.leftoverSection()
	callers := section(a, "callers", "Direct callers and users outside the change", around(a.touched, (*node).callers), func(e edge) Finding {
		f := e.finding()
		if a.how[e.to] == resigned {
			f.Why += ", whose signature changed"
		} else if a.graph.byID[e.to.ID] == nil {
			f.Why += ", which was removed"
		}
		return f
	})
	section(a, "possible_callers", "Calls that may arrive here", around(a.touched, (*node).looseCallers), edge.finding)
	var contracts []Finding
	for _, n := range a.seeds {
		for _, other := range slices.SortedFunc(slices.Values(n.implements), byID) {
			if other.file != nil {
				contracts = append(contracts, other.because(n.Name+" implements it"))
			}
		}
		for _, other := range slices.SortedFunc(slices.Values(n.implementers), byID) {
			contracts = append(contracts, other.because("it implements "+n.Name))
		}
	}
	section(a, "contracts", "Interfaces and implementations that must stay in step", contracts, same)
	untested := a.untestedSection()
	a.otherSection()
	a.Summary = fmt.Sprintf("%s; %s outside the change; %d that no test is seen to reach.", count(max(changed, len(a.changed)), "symbol"), count(callers, "direct use"), untested)
	if callers == 0 {
		a.note("The index found no callers outside the change. %s", unseen)
	}
}

// validationPlanning says which tests to run.
func (a *assessment) validationPlanning() {
	tests := testsAmong(a.andBroken(a.reach()))
	section(a, "tests", "Tests that reach the change, nearest first", tests, visit.finding)
	untested := a.untestedSection()
	a.otherSection()
	commands := a.graph.commands(tests)
	a.Commands = first(commands, a.limit)
	a.Summary = fmt.Sprintf("%s to run, in %s; %s that no test is seen to reach.", count(len(tests), "test"), count(len(commands), "command"), count(untested, "symbol"))
	if len(tests) == 0 {
		a.note("The index found no test that reaches the change. One that runs a built program or calls a server is not seen, so run the project's usual checks.")
	}
}

// featureImpact says where the change can surface.
func (a *assessment) featureImpact() {
	reached := where(a.reach(), func(v visit) bool { return !v.file.Test && !v.loose })
	entries := section(a, "entry_points", "Entry points that lead to the change", where(reached, func(v visit) bool { return v.entry() != "" }), func(v visit) Finding {
		f := v.finding()
		f.Why = v.entry()
		return f
	})
	type area struct {
		nearest visit
		symbols int
	}
	var areas []*area
	byDir := map[string]*area{}
	for _, v := range reached {
		if byDir[v.file.Dir()] == nil {
			byDir[v.file.Dir()] = &area{nearest: v}
			areas = append(areas, byDir[v.file.Dir()])
		}
		byDir[v.file.Dir()].symbols++
	}
	section(a, "areas", "Folders that depend on it, nearest first", areas, func(r *area) Finding {
		f := r.nearest.finding()
		f.File, f.Line = path.Dir(f.File), 0
		f.Name, f.Why = r.nearest.file.Dir(), fmt.Sprintf("%s, from %s", count(r.symbols, "symbol"), r.nearest.Name)
		return f
	})
	a.otherSection()
	a.Summary = fmt.Sprintf("It reaches %s in %s, and %s.", count(len(reached), "symbol"), count(len(areas), "folder"), count(entries, "entry point"))
}

// entry says how control may come to a node from outside the index, or nothing.
func (n *node) entry() string {
	var called, passed bool
	for e := range n.arrivals() {
		if !e.file.Test && e.from != n && !e.untyped {
			called, passed = called || e.kind == fact.Call, passed || e.kind == fact.Reference
		}
	}
	switch {
	case n.Kind == fact.KindFile && len(n.out) > 0:
		return "runs when the file is loaded"
	case !n.IsFunction() || called:
		return ""
	case n.Base() == "main" || n.Base() == "Main" || n.Name == "init":
		return "a program starts here"
	case passed:
		return "passed as a value, as a handler is"
	case n.Exported:
		return "public, and not called in the index"
	}
	return "not called in the index"
}

// rootCause starts from a symptom, and looks at what that depends on.
func (a *assessment) rootCause(recent diff, base string) {
	below := dependencies(a.seeds)
	suspects := section(a, "suspects", "What it depends on that changed since "+base, recent.among(below), func(v visit) Finding {
		f := v.finding()
		if f.Why = cmp.Or(recent.how[v.node], "removed"); v.next != nil {
			f.Why += "; " + v.next.Name + " depends on it"
		}
		return f
	})
	functions := section(a, "dependencies", "What it calls, nearest first", where(below, func(v visit) bool { return v.distance > 0 && v.IsFunction() }), visit.finding)
	section(a, "inputs", "Callers that give it its input", where(around(a.touched, (*node).callers), func(e edge) bool { return !e.file.Test }), func(e edge) Finding {
		f := e.finding()
		if how := recent.how[e.from]; how != "" {
			f.Why += "; " + how + " since " + base
		}
		return f
	})
	// Further away, a test's failure says little about this symbol.
	const near = 2
	tests := where(testsAmong(a.reach()), func(v visit) bool { return v.distance <= near && !v.loose })
	section(a, "reproduce", "Tests close enough to reproduce it", tests, visit.finding)
	a.Commands = first(a.graph.commands(tests), a.limit)
	a.others = recent.others
	a.otherSection()
	a.Summary = fmt.Sprintf("It depends on %s; %s changed since %s.", count(functions, "function"), count(suspects, "symbol"), base)
	if suspects == 0 {
		a.note("Nothing that it is seen to depend on changed since %s. Give the last good revision as the base.", base)
	}
}

// among returns the visits to what changed, and those on to the removed symbols that any still uses.
func (d diff) among(visits []visit) (found []visit) {
	for _, old := range d.removed {
		if i := slices.IndexFunc(visits, func(v visit) bool {
			return slices.ContainsFunc(old.in, func(e edge) bool { return e.from == v.node })
		}); i >= 0 {
			found = append(found, visit{node: old, distance: visits[i].distance + 1, next: visits[i].node})
		}
	}
	return append(found, where(visits, func(v visit) bool { return d.how[v.node] != "" })...)
}

// releaseRisk lists what could hurt others. It gives no score: whether to release is not the index's to say.
func (a *assessment) releaseRisk() {
	var public []Finding
	for _, n := range where(a.removed, func(n *node) bool { return n.Exported }) {
		public = append(public, n.because("removed"))
	}
	exported := where(a.seeds, func(n *node) bool { return n.Exported })
	for _, how := range []string{resigned, edited, added, ""} {
		for _, n := range where(exported, func(n *node) bool { return a.how[n] == how }) {
			public = append(public, n.because(how))
		}
	}
	section(a, "public", "Public symbols, with what may break others first", public, same)
	a.leftoverSection()
	abroad := section(a, "other_repositories", "Uses from other repositories",
		where(around(a.touched, (*node).callers), func(e edge) bool {
			return e.file.Repository != e.to.file.Repository
		}), edge.finding)

	users := map[*node]int{}
	for _, n := range a.touched {
		from := map[*node]bool{}
		for e := range n.callers() {
			if !e.file.Test && e.from != n {
				from[e.from] = true
			}
		}
		users[n] = len(from)
	}
	busiest := where(a.touched, func(n *node) bool { return users[n] > 0 })
	slices.SortStableFunc(busiest, func(x, y *node) int { return users[y] - users[x] })
	section(a, "most_used", "The most used", busiest, func(n *node) Finding { return n.because(count(users[n], "direct user")) })
	untested := a.untestedSection()
	a.otherSection()

	reached := where(a.reach(), func(v visit) bool { return !v.file.Test && v.distance > 0 && !v.loose })
	a.Summary = fmt.Sprintf("%s; %s from other repositories; %s, of which %d known by name only; %d that no test is seen to reach; %s outside the index.",
		count(len(public), "public symbol"), count(abroad, "use"), count(len(reached), "dependent"),
		len(where(reached, func(v visit) bool { return !v.exact })), untested, count(len(a.others), "file"))
	a.note("Users of a public symbol outside the indexed repositories are not seen.")
}

func byID(a, b *node) int { return cmp.Compare(a.ID, b.ID) }
