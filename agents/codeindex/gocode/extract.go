package gocode

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// An extractor gathers one file's references and shapes.
type extractor struct {
	file *fact.File
	fset *token.FileSet
	info *types.Info
	// symbols finds a symbol by its line and the last part of its name.
	symbols map[place]int
	called  map[*ast.Ident]bool
	seen    map[mention]bool
	shaped  map[string]bool
}

type place struct {
	line int
	name string
}

// A mention has no line if it is a use, of which one for each pair of symbols is enough.
type mention struct {
	from, line int
	to         string
}

func extract(f *fact.File, fset *token.FileSet, syntax *ast.File, info *types.Info) *fact.File {
	file := *f
	file.Refs, file.Unresolved, file.Shapes = nil, nil, nil
	x := extractor{&file, fset, info, map[place]int{}, map[*ast.Ident]bool{}, map[mention]bool{}, map[string]bool{}}
	for i, s := range f.Symbols {
		x.symbols[place{s.Line, s.Base()}] = i
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			x.walk(decl.Name, decl)
			x.declaredMethod(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					x.walk(spec.Name, spec)
					x.declaredType(spec)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						x.walk(name, spec)
					}
				}
			}
		}
	}
	return &file
}

func (x *extractor) line(n ast.Node) int { return x.fset.PositionFor(n.Pos(), false).Line }

// walk records what a declaration mentions. That of a blank name belongs to the file.
func (x *extractor) walk(name *ast.Ident, decl ast.Node) {
	from := x.symbols[place{x.line(name), name.Name}]
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.CallExpr:
			x.called[callee(n.Fun)] = true
		case *ast.SelectorExpr:
			// A field stands for the type that has it.
			if s := x.info.Selections[n]; s != nil && s.Kind() == types.FieldVal {
				if owner := named(s.Recv()); owner != nil {
					x.use(from, n.Sel, owner.Obj())
				}
			}
		case *ast.Ident:
			if function, ok := x.info.Uses[n].(*types.Func); ok {
				x.function(from, n, function.Origin())
			} else if object := x.info.Uses[n]; object != nil {
				x.use(from, n, object)
			} else if _, defines := x.info.Defs[n]; !defines && n.Name != "_" {
				x.unresolved(from, n)
			}
		}
	}
}

func (x *extractor) function(from int, at *ast.Ident, function *types.Func) {
	recv := function.Signature().Recv()
	if recv != nil && types.IsInterface(recv.Type()) {
		// Indexed methods may implement it, wherever it is declared.
		x.shape(recv.Type())
	} else if function.Pkg() == nil || !indexed(function.Pkg().Path()) {
		return
	}
	kind := fact.Reference
	if x.called[at] {
		kind = fact.Call
	}
	x.add(mention{from, x.line(at), functionID(function)}, kind, at)
}

func (x *extractor) use(from int, at *ast.Ident, object types.Object) {
	if global(object) && indexed(object.Pkg().Path()) {
		x.add(mention{from: from, to: object.Pkg().Path() + "." + object.Name()}, fact.Use, at)
	}
}

func (x *extractor) unresolved(from int, at *ast.Ident) {
	kind := fact.Use
	if x.called[at] {
		kind = fact.Call
	}
	x.file.Unresolved = append(x.file.Unresolved, fact.Ref{From: from, Line: x.line(at), Kind: kind, To: at.Name})
}

func (x *extractor) add(m mention, kind string, at *ast.Ident) {
	if !x.seen[m] {
		x.seen[m] = true
		x.file.Refs = append(x.file.Refs, fact.Ref{From: m.from, Line: x.line(at), Kind: kind, To: m.to})
	}
}

func global(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// callee returns the name in f(), x.f() or f[T]().
func callee(fun ast.Expr) *ast.Ident {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.Ident:
		return fun
	case *ast.SelectorExpr:
		return fun.Sel
	case *ast.IndexExpr:
		return callee(fun.X)
	case *ast.IndexListExpr:
		return callee(fun.X)
	}
	return nil
}

// named returns the generic form of the type that t is or points to, or nil.
func named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if n, ok := types.Unalias(t).(*types.Named); ok {
		return n.Origin()
	}
	return nil
}

func functionID(function *types.Func) string {
	if recv := function.Origin().Signature().Recv(); recv != nil {
		return typeID(recv.Type()) + "." + function.Name()
	}
	return function.Pkg().Path() + "." + function.Name()
}

// typeID spells out a type that has no name outside one function.
func typeID(t types.Type) string {
	switch n := named(t); {
	case n == nil:
		return types.TypeString(t, (*types.Package).Name)
	case n.Obj().Pkg() == nil:
		return n.Obj().Name()
	case global(n.Obj()):
		return n.Obj().Pkg().Path() + "." + n.Obj().Name()
	default:
		return types.TypeString(n.Underlying(), (*types.Package).Name)
	}
}
