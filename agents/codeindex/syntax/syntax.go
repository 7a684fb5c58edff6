// Package syntax reads TypeScript, JavaScript, Python and C# with their tree-sitter grammars.
//
// It sees one file at a time. Each mention becomes a [fact.Expr], in which a local variable is
// replaced by its annotation or by what was assigned to it; package resolve gives those their meaning.
package syntax

import (
	"context"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

type grammar int

const (
	grammarTypeScript grammar = iota
	grammarTSX
	grammarPython
	grammarCSharp
)

// Outline fills in a file's symbols, imports and mentions. A file with errors gives what it can.
func Outline(ctx context.Context, f *fact.File, text []byte) {
	w := &walker{file: f, scopes: []scope{{}}}
	for i, b := range text {
		if b == '\n' {
			w.newlines = append(w.newlines, i)
		}
	}
	folders, base := strings.Split(strings.ToLower(path.Dir(f.Path)), "/"), path.Base(f.Path)
	var g grammar
	switch f.Language {
	case fact.Python:
		g, w.language = grammarPython, &pythonWalker{w}
		f.Test = strings.HasPrefix(base, "test_") || strings.HasSuffix(base, "_test.py") || base == "tests.py" || base == "conftest.py"
	case fact.CSharp:
		g, w.language = grammarCSharp, &csharpWalker{walker: w}
		f.Test = strings.HasSuffix(base, "Tests.cs") || strings.HasSuffix(base, "Test.cs")
	default:
		// TSX is a superset of JavaScript, but not of TypeScript, where <T>x is a cast.
		g, w.language = grammarTSX, &typescriptWalker{w}
		if strings.HasSuffix(base, "ts") {
			g = grammarTypeScript
		}
		f.Test = strings.Contains(base, ".test.") || strings.Contains(base, ".spec.") || slices.Contains(folders, "__tests__")
	}
	root, err := parse(ctx, g, text)
	if err != nil {
		f.Problem = err.Error()
	}
	w.walk(root)
}

// A language handles the nodes that declare or mention something.
type language interface {
	// visit reports whether it has dealt with the node's children too.
	visit(*node) bool
}

// A walker holds what the languages share: the definitions and the variables around a node.
type walker struct {
	language language
	file     *fact.File
	newlines []int
	scopes   []scope
	// namespace is C#'s.
	namespace string
}

// A scope is a definition's, or a nameless one inside it.
type scope struct {
	symbol int
	// variables is nil where an assignment defines a symbol: at the top of a file or a class.
	variables map[string]fact.Expr
}

func (w *walker) walk(n *node) {
	if n != nil && !w.language.visit(n) {
		w.walkParts(n)
	}
}

// walkParts walks the children, but for those in the fields.
func (w *walker) walkParts(n *node, except ...string) {
	for part := range n.parts() {
		if !slices.Contains(except, part.field) {
			w.walk(part)
		}
	}
}

func (w *walker) lineAt(offset int) int { return sort.SearchInts(w.newlines, offset) + 1 }

func (w *walker) scope() scope { return w.scopes[len(w.scopes)-1] }

// symbol returns the innermost definition. The pointer lasts until the next one is made.
func (w *walker) symbol() *fact.Symbol { return &w.file.Symbols[w.scope().symbol] }

func (w *walker) local() bool { return w.scope().variables != nil }

// define adds a symbol inside another, and returns its index. Its signature is whole, up to body.
func (w *walker) define(owner int, kind, name string, at, whole, body *node) int {
	parent := w.file.Symbols[owner]
	if parent.IsType() && kind == fact.KindFunction {
		kind = fact.KindMethod
	}
	if owner != 0 {
		name = parent.Name + "." + name
	}
	if at == nil {
		at = whole
	}
	head := whole.text
	if body != nil && body.offset >= whole.offset {
		head = head[:min(len(head), body.offset-whole.offset)]
	}
	w.file.Symbols = append(w.file.Symbols, fact.Symbol{
		ID: fact.ID(w.file.Key(), name), Name: strings.Clone(name), Kind: kind, Namespace: w.namespace,
		Line: w.lineAt(at.offset), Start: w.lineAt(whole.offset), End: w.lineAt(whole.offset + max(0, len(whole.text)-1)),
		Signature: strings.TrimRight(fact.Signature(head), " :=;"),
	})
	return len(w.file.Symbols) - 1
}

// declare is define for a symbol of the current scope, where it hides any variable of its name.
func (w *walker) declare(kind string, name, whole, body *node) int {
	delete(w.scope().variables, name.String())
	return w.define(w.scope().symbol, kind, name.String(), name, whole, body)
}

// export marks a symbol as visible to other projects, if it says so and what holds it is.
func (w *walker) export(symbol int, visible bool) {
	holder := w.symbol()
	w.file.Symbols[symbol].Exported = visible && !w.file.Test && (holder.Kind == fact.KindFile || holder.Exported && !holder.IsFunction())
}

// inMembers runs f where assignments define a symbol's members.
func (w *walker) inMembers(symbol int, f func()) { w.in(scope{symbol: symbol}, f) }

// inBody runs f where assignments make variables, and mentions belong to a symbol.
func (w *walker) inBody(symbol int, f func()) { w.in(scope{symbol, map[string]fact.Expr{}}, f) }

func (w *walker) in(s scope, f func()) {
	w.scopes = append(w.scopes, s)
	f()
	w.scopes = w.scopes[:len(w.scopes)-1]
}

// class returns the index of the innermost type, or zero.
func (w *walker) class() int {
	for _, s := range slices.Backward(w.scopes) {
		if w.file.Symbols[s.symbol].IsType() {
			return s.symbol
		}
	}
	return 0
}

// bind sets a variable of the innermost scope.
func (w *walker) bind(name *node, value fact.Expr) {
	if name != nil && w.local() {
		w.scope().variables[name.text] = value
	}
}

func (w *walker) variable(name string) (fact.Expr, bool) {
	for _, s := range slices.Backward(w.scopes) {
		if value, ok := s.variables[name]; ok {
			return value, true
		}
	}
	return nil, false
}

// name returns what an identifier stands for.
func (w *walker) name(n *node) fact.Expr {
	if value, ok := w.variable(n.text); ok {
		return value
	}
	return fact.Expr{n.text}
}

// mention records that e is named at a node. A variable is no mention: its assignment was.
func (w *walker) mention(kind string, at *node, e fact.Expr) {
	if at == nil || len(e) == 0 || e.Last() != at.text || e[0] == fact.Builtin && len(e) == 1 || e[0] == fact.Unknown && kind != fact.Call {
		return
	}
	w.refer(kind, at, e)
}

// mentionName is mention for a bare identifier.
func (w *walker) mentionName(kind string, n *node) {
	if _, isVariable := w.variable(n.text); !isVariable {
		w.refer(kind, n, fact.Expr{n.text})
	}
}

func (w *walker) refer(kind string, at *node, e fact.Expr) {
	w.file.Refs = append(w.file.Refs, fact.Ref{From: w.scope().symbol, Line: w.lineAt(at.offset), Kind: kind, Expr: e})
}

func (w *walker) imports(at *node, module string) fact.Expr {
	i := fact.Import{Path: module, Line: w.lineAt(at.offset)}
	if !slices.Contains(w.file.Imports, i) {
		w.file.Imports = append(w.file.Imports, i)
	}
	return fact.Expr{fact.Module, module}
}

func (w *walker) binding(name string, e fact.Expr) {
	w.file.Bindings = append(w.file.Bindings, fact.Binding{Name: name, Expr: e})
}

// returns lets a function without an annotation yield the first thing that it is seen to return.
func (w *walker) returns(value fact.Expr) {
	if s := w.symbol(); s.IsFunction() && s.Yields == nil && len(value) > 0 && value[0] != fact.Unknown {
		s.Yields = value
	}
}

// either returns the first expression that says anything.
func either(a, b fact.Expr) fact.Expr {
	if len(a) == 0 || a[0] == fact.Unknown {
		return b
	}
	return a
}

// instance returns a value of the type whose name ends in e.
func instance(e fact.Expr) fact.Expr {
	if len(e) == 0 {
		return nil
	}
	return e.Then(fact.Invoke)
}

func builtin() fact.Expr { return fact.Expr{fact.Builtin} }
