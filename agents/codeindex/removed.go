package codeindex

import (
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/agents/codeindex/resolve"
)

// linkRemoved gives each removed symbol an edge from what still uses it. The graph, which is shared, gets none.
func (g *graph) linkRemoved(removed []*node) {
	isGo := func(n *node) bool { return n.file.Language == fact.Go }
	g.linkRemovedGo(where(removed, isGo))
	if others := slices.DeleteFunc(slices.Clone(removed), isGo); len(others) > 0 {
		g.linkRemovedByName(others)
	}
}

func (g *graph) leftover(f *fact.File, ref fact.Ref, old *node) edge {
	e := edge{from: g.byID[f.Symbols[ref.From].ID], to: old, file: f, line: ref.Line, kind: ref.Kind}
	if e.kind == fact.Use && old.IsFunction() {
		e.kind = fact.Reference
	}
	return e
}

// linkRemovedGo goes by the names that the type checker could not resolve.
func (g *graph) linkRemovedGo(removed []*node) {
	gone := map[string][]*node{}
	for _, n := range removed {
		gone[n.Base()] = append(gone[n.Base()], n)
	}
	for _, f := range g.files {
		for _, ref := range f.Unresolved {
			for _, old := range gone[ref.To] {
				// A method can be called without importing its package.
				if f.Dir() == old.file.Dir() || old.Kind == fact.KindMethod && old.Exported || importsFolder(f, old.file) {
					old.in = append(old.in, g.leftover(f, ref, old))
				}
			}
		}
	}
}

// importsFolder reports whether an import of a file has the name of another's folder or package.
func importsFolder(f, other *fact.File) bool {
	return slices.ContainsFunc(f.Imports, func(i fact.Import) bool {
		parts := strings.Split(i.Path, "/")
		return slices.Contains(parts, path.Base(other.Dir())) || slices.Contains(parts, other.Package)
	})
}

// linkRemovedByName puts the symbols back, and sees which mentions that mean nothing now then mean one of them.
// So it follows aliases and re-exports as far as callers do.
func (g *graph) linkRemovedByName(removed []*node) {
	gone, methods := map[string]*node{}, map[namesake][]*node{}
	for _, n := range removed {
		if gone[n.ID] = n; n.Kind == fact.KindMethod {
			methods[namesakeIn(n.file, n.Base())] = append(methods[namesakeIn(n.file, n.Base())], n)
		}
	}
	restored := g.withRemoved(removed)
	now, then := resolve.New(g.files), resolve.New(restored)
	for i, f := range g.files {
		if f.Language == fact.Go {
			continue
		}
		meant := func(ref fact.Ref) *node {
			was, guessed := then.Target(restored[i], ref)
			if was == nil || gone[was.ID] == nil {
				return nil
			}
			if is, guess := now.Target(f, ref); is != nil && (guessed || !guess) {
				return nil
			}
			return gone[was.ID]
		}
		used := map[*node]bool{}
		for _, ref := range f.Refs {
			if old := meant(ref); old != nil {
				old.in, used[old] = append(old.in, g.leftover(f, ref, old)), true
			} else if fitting := methods[namesakeIn(f, ref.Expr.Last())]; fitting != nil && now.Untyped(f, ref) {
				for _, old := range fitting {
					old.untyped = append(old.untyped, g.leftover(f, ref, old))
				}
			}
		}
		for _, b := range f.Bindings {
			if old := meant(fact.Ref{Kind: fact.Use, Expr: b.Expr}); old != nil && !used[old] {
				old.in, used[old] = append(old.in, g.brokenImport(f, b, old)), true
			}
		}
	}
}

// brokenImport returns the edge of a file that only imports or re-exports a removed symbol.
// That may stop it from loading, so all in it depends on the edge.
func (g *graph) brokenImport(f *fact.File, b fact.Binding, old *node) edge {
	e := edge{from: &node{Symbol: &f.Symbols[0], file: f}, to: old, file: f, line: 1, kind: imported}
	if i := slices.IndexFunc(f.Imports, func(i fact.Import) bool { return slices.Contains(b.Expr, i.Path) }); i >= 0 {
		e.line = f.Imports[i].Line
	}
	for _, member := range g.withMembers(g.byID[f.Key()])[1:] {
		e.from.in = append(e.from.in, edge{from: member, to: e.from, file: f, line: member.Line, kind: fact.Use})
	}
	return e
}

// withRemoved returns the files, in their order, with the removed symbols too. Deleted files come last.
func (g *graph) withRemoved(removed []*node) []*fact.File {
	files, at := slices.Clone(g.files), map[string]int{}
	for i, f := range files {
		at[f.Key()] = i
	}
	for _, n := range removed {
		i, known := at[n.file.Key()]
		if !known {
			at[n.file.Key()], files = len(files), append(files, n.file)
		} else if i < len(g.files) {
			if files[i] == g.files[i] {
				files[i] = new(*files[i])
				files[i].Symbols = slices.Clone(files[i].Symbols)
			}
			files[i].Symbols = append(files[i].Symbols, *n.Symbol)
		}
	}
	return files
}
