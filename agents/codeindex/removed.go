package codeindex

import (
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// leftovers returns what still has the name of a removed symbol, where that can no longer be resolved.
func (a *assessment) leftovers() (found []visit) {
	if len(a.removed) == 0 {
		return nil
	}
	gone := map[string][]*node{}
	for _, n := range a.removed {
		gone[n.Base()] = append(gone[n.Base()], n)
	}
	for _, f := range a.graph.files {
		check := func(n *node, name string) {
			for _, old := range gone[name] {
				resolved := slices.ContainsFunc(f.Symbols, func(s fact.Symbol) bool {
					return s.Base() == name || slices.ContainsFunc(a.graph.byID[s.ID].out, func(e edge) bool { return e.to.Base() == name && (n.Kind == fact.KindFile || e.from == n) })
				})
				if v := (visit{node: n, distance: 1, next: old}); !resolved && maySee(f, old.file) && !slices.Contains(found, v) {
					found = append(found, v)
				}
			}
		}
		for _, name := range f.Names {
			check(a.graph.byID[f.Key()], name)
		}
		for _, ref := range f.Refs {
			if ref.Expr != nil {
				check(a.graph.byID[f.Symbols[ref.From].ID], ref.Expr.Last())
			}
		}
	}
	return found
}

// maySee reports whether a file is beside another, or imports something with its name or its folder's.
func maySee(f, other *fact.File) bool {
	parts := strings.Split(strings.TrimSuffix(other.Key(), path.Ext(other.Path)), "/")
	return f.Language == other.Language && (f.Dir() == other.Dir() || f.Language == fact.CSharp || slices.ContainsFunc(f.Imports, func(i fact.Import) bool {
		return slices.ContainsFunc(strings.FieldsFunc(i.Path, func(r rune) bool { return r == '/' || r == '.' }), func(part string) bool {
			return slices.Contains(parts[len(parts)-2:], part)
		})
	}))
}
