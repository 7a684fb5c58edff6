package codeindex

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/agents/codeindex/gocode"
	"github.com/fabric-intelligence/fabric/agents/codeindex/resolve"
	"github.com/fabric-intelligence/fabric/agents/codeindex/scipfile"
	"github.com/fabric-intelligence/fabric/agents/codeindex/syntax"
)

// A graph joins the files' facts.
type graph struct {
	files []*fact.File
	// nodes are the indexed symbols, in the order of their files.
	nodes []*node
	byID  map[string]*node
	// imports and importers are by file. A Go package is imported by each of its files.
	imports   map[*fact.File][]Edge
	importers map[*fact.File][]edge
	// described holds the files whose edges a SCIP index gives.
	described map[*fact.File]bool
	// missing are the Go imports whose source was not found.
	missing []string
	// untyped are the calls on values of unknown type. They lead to no node.
	untyped map[namesake][]edge

	testing        sync.Once
	reachedByTests map[*node]bool
}

// A node is a symbol. That of an interface's method from a library has no file.
type node struct {
	*fact.Symbol
	file    *fact.File
	in, out []edge
	// untyped are the calls of a method's name on values of unknown type. Its namesakes share them.
	untyped []edge
	// implements are the methods whose calls may arrive here, and implementers the reverse.
	implements, implementers []*node
}

type edge struct {
	from, to *node
	// file holds the line. It is not that of from where variants for platforms share a node.
	file  *fact.File
	line  int
	kind  string
	exact bool
	// via is the method that the code names, where to is one that implements it.
	via *node
	// untyped says that only the method's name fits.
	untyped bool
}

// imported is the kind of an import's edge.
const imported = "import"

// A namesake is what the methods that one call may mean have in common.
type namesake struct {
	repository, name string
	language         fact.Language
}

func namesakeIn(f *fact.File, name string) namesake { return namesake{f.Repository, name, f.Language} }

func (s *snapshot) graph() *graph {
	s.linking.Do(func() { s.linked = link(s) })
	return s.linked
}

func link(s *snapshot) *graph {
	g := &graph{files: s.files(), byID: map[string]*node{}, imports: map[*fact.File][]Edge{}, importers: map[*fact.File][]edge{}, described: map[*fact.File]bool{}, untyped: map[namesake][]edge{}}
	documents := map[string]scipfile.Document{}
	for _, it := range s.Trees {
		for _, index := range it.SCIP {
			for key, document := range index.Documents {
				if f := it.Facts[strings.TrimPrefix(key, it.Name+"/")]; f != nil && f.Digest == document.Digest {
					documents[key] = document
				}
			}
		}
	}
	for i, f := range g.files {
		document, described := documents[f.Key()]
		if described && !syntax.Available {
			parsed := *f
			parsed.Symbols, parsed.Problem = slices.Concat(f.Symbols[:1], document.Symbols), ""
			f, g.files[i] = &parsed, &parsed
		}
		g.described[f] = described
		g.addSymbols(f)
	}

	layout, resolver := gocode.NewLayout(g.files), resolve.New(g.files)
	g.missing = s.Outside.Missing(g.files, layout)
	for _, f := range g.files {
		if f.Language == fact.Go {
			g.linkGo(f, layout)
		} else {
			g.linkByName(f, resolver, documents[f.Key()].Uses)
		}
	}
	for method, abstract := range gocode.Implementations(g.files) {
		g.implement(g.byID[method], g.byID[abstract])
	}
	for _, n := range g.nodes {
		if n.Kind == fact.KindMethod {
			n.untyped = g.untyped[namesakeIn(n.file, n.Base())]
		}
	}
	return g
}

func (g *graph) addSymbols(f *fact.File) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if n := g.byID[s.ID]; n == nil {
			n = &node{Symbol: s, file: f}
			g.byID[s.ID], g.nodes = n, append(g.nodes, n)
		} else if n.file.Foreign && !f.Foreign {
			n.Symbol, n.file = s, f
		}
	}
}

func (g *graph) add(f *fact.File, from, line int, kind string, to *node, exact bool) {
	e := edge{from: g.byID[f.Symbols[from].ID], to: to, file: f, line: line, kind: kind, exact: exact}
	if kind == fact.Use && to.IsFunction() {
		e.kind = fact.Reference
	}
	if e.from != to || e.kind != fact.Use {
		e.from.out, to.in = append(e.from.out, e), append(to.in, e)
	}
}

func (g *graph) implement(method, abstract *node) {
	if method != nil && abstract != nil && method.file != nil && method != abstract && !slices.Contains(method.implements, abstract) {
		method.implements, abstract.implementers = append(method.implements, abstract), append(abstract.implementers, method)
	}
}

func (g *graph) addImport(f *fact.File, i fact.Import, targets ...*fact.File) {
	e := edge{from: g.byID[f.Key()], file: f, line: i.Line, kind: imported, exact: f.Language == fact.Go}
	g.imports[f] = append(g.imports[f], Edge{Name: i.Path, Place: e.place(), Kind: e.kind, Precision: precision(e.exact)})
	for _, target := range targets {
		g.importers[target] = append(g.importers[target], e)
	}
}

func (g *graph) linkGo(f *fact.File, layout *gocode.Layout) {
	for _, i := range f.Imports {
		g.addImport(f, i, layout.Imported(f, i.Path)...)
	}
	for _, ref := range f.Refs {
		if g.byID[ref.To] == nil && ref.Kind != fact.Use {
			name := ref.To
			if !strings.HasPrefix(name, "interface{") {
				name = name[strings.LastIndexByte(name, '/')+1:]
			}
			g.byID[ref.To] = &node{Symbol: &fact.Symbol{ID: ref.To, Name: fact.Signature(name), Kind: fact.KindMethod}}
		}
		if to := g.byID[ref.To]; to != nil {
			g.add(f, ref.From, ref.Line, ref.Kind, to, true)
		}
	}
}

// linkByName adds the edges of a file that is not Go. Where a SCIP index has a use, it overrules the resolver.
func (g *graph) linkByName(f *fact.File, resolver *resolve.Resolver, uses []scipfile.Use) {
	type spot struct {
		line int
		name string
	}
	exact := map[spot][]*node{}
	for _, use := range uses {
		at, to := spot{use.Line, use.Name}, g.byID[use.To]
		if to != nil && !syntax.Available {
			g.add(f, enclosing(f, use.Line), use.Line, map[bool]string{true: fact.Call, false: fact.Use}[use.Called], to, true)
		} else if (to != nil || use.To == "") && !slices.Contains(exact[at], to) {
			exact[at] = append(exact[at], to)
		}
	}
	for _, ref := range f.Refs {
		known := exact[spot{ref.Line, ref.Expr.Last()}]
		targets := slices.DeleteFunc(slices.Clone(known), func(n *node) bool { return n == nil })
		isExact := len(targets) > 0
		if !isExact {
			if target, guess := resolver.Target(f, ref); target != nil && (!guess || known == nil) {
				targets = []*node{g.byID[target.ID]}
			} else if known == nil && guess && resolver.Untyped(f, ref) {
				name := namesakeIn(f, ref.Expr.Last())
				g.untyped[name] = append(g.untyped[name], edge{from: g.byID[f.Symbols[ref.From].ID], file: f, line: ref.Line, kind: ref.Kind})
			}
		}
		for _, to := range targets {
			g.add(f, ref.From, ref.Line, ref.Kind, to, isExact)
			if ref.Kind == fact.Call && to.IsType() {
				if constructor := resolver.Constructor(to.file, to.Symbol); constructor != nil {
					g.add(f, ref.From, ref.Line, fact.Call, g.byID[constructor.ID], isExact)
				}
			} else if ref.Kind == fact.Call && to.Base() == "constructor" && isExact && ref.Expr[0] != fact.Super {
				g.add(f, ref.From, ref.Line, fact.Call, cmp.Or(g.byID[fact.ID(to.file.Key(), to.Owner())], to), true)
			}
		}
	}
	for i := range f.Symbols {
		if s := &f.Symbols[i]; s.Kind == fact.KindMethod {
			for inherited := range resolver.Overridden(f, s) {
				g.implement(g.byID[s.ID], g.byID[inherited.ID])
			}
		}
	}
	for _, i := range f.Imports {
		if target := resolver.Imported(f, i.Path); target != nil {
			g.addImport(f, i, target)
		} else {
			g.addImport(f, i)
		}
	}
}

// enclosing returns the index of the innermost symbol around a line.
func enclosing(f *fact.File, line int) int {
	for i, s := range slices.Backward(f.Symbols) {
		if s.Start <= line && line <= s.End && (s.Kind != fact.KindValue || s.Owner() == "" || s.End > s.Start) {
			return i
		}
	}
	return 0
}
