package gocode

import (
	"fmt"
	"go/ast"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// decls summarises what other files can see of one. A struct's fields are declarations of their
// own, so that adding one does not disturb every user of the struct.
func decls(file *ast.File) (all []fact.Decl) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			parts := []ast.Node{decl.Type}
			if decl.Recv != nil {
				parts = append(parts, decl.Recv)
			}
			all = append(all, summarise(file, fact.Decl{Name: decl.Name.Name}, "", parts...))
		case *ast.GenDecl:
			var parts []ast.Node // a constant without a value repeats the one before it
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					all = append(all, typeDecls(file, spec)...)
				case *ast.ValueSpec:
					if spec.Type != nil {
						parts = []ast.Node{spec.Type}
					} else if len(spec.Values) > 0 {
						parts = []ast.Node{spec}
					}
					for _, name := range spec.Names {
						all = append(all, summarise(file, fact.Decl{Name: name.Name, Inferred: true}, decl.Tok.String(), parts...))
					}
				}
			}
		}
	}
	return all
}

func typeDecls(file *ast.File, spec *ast.TypeSpec) (all []fact.Decl) {
	parts := []ast.Node{spec.Type}
	if s, ok := spec.Type.(*ast.StructType); ok {
		parts = nil
		for _, field := range s.Fields.List {
			if len(field.Names) == 0 {
				parts = append(parts, field.Type)
			}
			for _, name := range field.Names {
				all = append(all, summarise(file, fact.Decl{Name: name.Name}, spec.Name.Name, field.Type))
			}
		}
	}
	if spec.TypeParams != nil {
		parts = append(parts, spec.TypeParams)
	}
	return append(all, summarise(file, fact.Decl{Name: spec.Name.Name, Type: true}, fmt.Sprintf("%T %t", spec.Type, spec.Assign.IsValid()), parts...))
}

// summarise hashes the syntax of parts, without positions, comments or anything that cannot bear on a type.
func summarise(file *ast.File, d fact.Decl, context string, parts ...ast.Node) fact.Decl {
	h := fnv.New64a()
	fmt.Fprint(h, file.Name.Name, " ", context, importsAs(file, "."))
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt, *ast.CommentGroup:
			return false
		case *ast.CompositeLit:
			if n.Type != nil {
				ast.Inspect(n.Type, visit)
			}
			return false
		case *ast.Ident:
			d.Mentions = append(d.Mentions, n.Name)
			fmt.Fprint(h, n.Name)
		case *ast.BasicLit:
			fmt.Fprint(h, n.Value)
		case *ast.UnaryExpr:
			fmt.Fprint(h, n.Op)
		case *ast.BinaryExpr:
			fmt.Fprint(h, n.Op)
		case *ast.ChanType:
			fmt.Fprint(h, n.Dir)
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok {
				fmt.Fprint(h, importsAs(file, qualifier.Name))
			}
		}
		fmt.Fprintf(h, "%T", n)
		return true
	}
	for _, part := range parts {
		ast.Inspect(part, visit)
	}
	slices.Sort(d.Mentions)
	d.Hash, d.Mentions = h.Sum64(), slices.Compact(d.Mentions)
	return d
}

// importsAs returns the imports that may go by a name. Only a package itself says what it is called.
func importsAs(file *ast.File, name string) []string {
	var likely, unnamed []string
	for _, spec := range file.Imports {
		switch {
		case spec.Name != nil && spec.Name.Name == name:
			return []string{spec.Path.Value}
		case spec.Name != nil || name == ".":
		case strings.Contains(spec.Path.Value, name):
			likely = append(likely, spec.Path.Value)
		default:
			unnamed = append(unnamed, spec.Path.Value)
		}
	}
	if likely == nil {
		return unnamed
	}
	return likely
}
