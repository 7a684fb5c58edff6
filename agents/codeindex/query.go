package codeindex

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// unseen is what no index of source can rule out.
const unseen = "That is no proof that there are none: it does not see reflection, some uses of values of unknown type, or code that is not indexed."

// maxDetailed bounds the matches that come with their parts, each of which is a list of its own.
const maxDetailed = 10

// Query finds symbols.
func (ix *Index) Query(ctx context.Context, q Query) (a Answer, err error) {
	limit, err := checkLimit(q.Limit)
	if err != nil {
		return a, err
	}
	text := strings.TrimSpace(q.Text)
	if text == "" || len(text) > maxText {
		return a, fmt.Errorf("the query has %d characters; give a symbol, a file or some words, in 1 to %d", len(text), maxText)
	}
	for _, part := range q.Include {
		if !slices.Contains([]Part{Callers, Callees, Imports, Tests}, part) {
			return a, fmt.Errorf("there is no part %.40q to include; there are callers, callees, imports and tests", part)
		}
	}
	v, err := ix.view(ctx, q.Refresh)
	if err != nil {
		return a, err
	}

	a.Basis = v.basis()
	found := v.named(text)
	if a.Ambiguous = len(found) > 1; a.Ambiguous {
		a.note("%s is ambiguous: %d symbols have that name. Choose one as in %s:%s.", text, len(found), found[0].file.Key(), found[0].Name)
	} else if found == nil && !q.NameOnly {
		if found = v.graph().search(text); len(found) > 0 {
			a.note("No symbol has that name. These have some of its words.")
		}
	}
	if a.Empty = len(found) == 0; a.Empty {
		a.note("The index found no symbol for %q. That is no proof that there is none: search the text as well.", text)
	}
	shown := limit
	if len(q.Include) > 0 {
		shown = min(limit, maxDetailed)
	}
	a.Matches = listOf(found, shown, func(n *node) Match { return v.graph().match(n, q.Include, limit) })
	if len(found) == 1 {
		m := a.Matches.Items[0]
		for _, part := range q.Include {
			if m.total(part) == 0 {
				a.note("The index found no %s of %s. %s", part, m.Name, unseen)
			}
		}
		a.Empty = len(q.Include) > 0 && !slices.ContainsFunc(q.Include, func(p Part) bool { return m.total(p) > 0 })
	}
	return a, nil
}

func (m Match) total(part Part) int {
	switch part {
	case Callers:
		return m.Callers.Total() + cmp.Or(m.PossibleCallers, &List[Edge]{}).Total()
	case Callees:
		return m.Callees.Total()
	case Imports:
		return m.Imports.Total() + m.Importers.Total()
	default:
		return m.Tests.Total()
	}
}

func (g *graph) match(n *node, parts []Part, limit int) Match {
	m := Match{Symbol: n.symbol()}
	from := func(e edge) Edge { return e.named(e.from) }
	own := []*node{n}
	if n.Kind == fact.KindFile {
		own = g.withMembers(n)
	}
	if slices.Contains(parts, Callers) {
		m.Callers = new(listOf(around(own, (*node).callers), limit, from))
		if possible := around(own, (*node).looseCallers); possible != nil {
			m.PossibleCallers = new(listOf(possible, min(limit, DefaultLimit), from))
		}
	}
	if slices.Contains(parts, Callees) {
		m.Callees = new(listOf(around(own, (*node).callees), limit, func(e edge) Edge { return e.named(e.to) }))
	}
	if slices.Contains(parts, Imports) {
		m.Imports, m.Importers = new(first(g.imports[n.file], limit)), new(listOf(g.importers[n.file], limit, from))
	}
	if slices.Contains(parts, Tests) {
		m.Tests = new(listOf(testsAmong(dependents(g.withMembers(n))), limit, visit.finding))
	}
	return m
}
