// Package gocode indexes Go with the type checker.
//
// It compiles nothing. Imported packages are checked from source without their function bodies,
// and their types are kept on disk. After an edit only the files whose meaning may have changed
// have their bodies checked again. Errors of syntax, types and imports cost only the edges that they hide.
package gocode

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// Outline fills in what one file says by itself. [Analysis.Run] adds its references.
func Outline(f *fact.File, text []byte) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		f.Problem = fmt.Sprintf("it does not parse: %.200s", err)
	}
	f.Package, f.Test = file.Name.Name, strings.HasSuffix(f.Path, "_test.go")

	platform := build.Default
	platform.CgoEnabled = true
	platform.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil }
	builds, _ := platform.MatchFile("", path.Base(f.Path))
	f.Foreign = !builds

	o := outliner{f, fset, text}
	for _, spec := range file.Imports {
		if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
			f.Imports = append(f.Imports, fact.Import{Path: imported, Line: o.line(spec.Pos())})
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			o.function(decl)
		case *ast.GenDecl:
			o.general(decl)
		}
	}
	names := map[string]bool{}
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok {
			names[id.Name] = true
		}
	}
	f.Names, f.Decls = slices.Sorted(maps.Keys(names)), decls(file)
}

// PackageID names a file's package. It serves as the package's path for the type checker, since
// an import path may be missing, or the same in two repositories.
func PackageID(f *fact.File) string { return f.Dir() + ":" + f.Package }

func indexed(packagePath string) bool { return strings.Contains(packagePath, ":") }

type outliner struct {
	file *fact.File
	fset *token.FileSet
	text []byte
}

// line ignores //line directives, which point at other files.
func (o outliner) line(pos token.Pos) int { return o.fset.PositionFor(pos, false).Line }

// add defines a symbol whose signature ends at head.
func (o outliner) add(kind, owner string, name *ast.Ident, doc *ast.CommentGroup, whole ast.Node, head token.Pos) {
	if name.Name == "_" {
		return
	}
	s := fact.Symbol{Name: name.Name, Kind: kind, Line: o.line(name.Pos()), Start: o.line(whole.Pos()), End: o.line(whole.End())}
	if owner != "" {
		s.Name = owner + "." + s.Name
	}
	if doc != nil {
		s.Start = o.line(doc.Pos())
	}
	if s.End < s.Line { // it is cut off
		s.End = bytes.Count(o.text, []byte("\n")) + 1
	}
	s.ID = PackageID(o.file) + "." + s.Name
	if s.Name == "init" {
		s.ID = fact.ID(o.file.Key(), s.Name)
	}
	s.Exported = name.IsExported() && (owner == "" || token.IsExported(owner)) && !o.file.Test &&
		o.file.Package != "main" && !slices.Contains(strings.Split(o.file.Path, "/"), "internal")
	if from, to := int(whole.Pos())-1, int(head)-1; 0 <= from && from < to && to <= len(o.text) {
		s.Signature = fact.Signature(string(o.text[from:to]))
	}
	o.file.Symbols = append(o.file.Symbols, s)
}

func (o outliner) function(decl *ast.FuncDecl) {
	kind, owner := fact.KindFunction, receiver(decl)
	if owner != "" {
		kind = fact.KindMethod
	} else if o.file.Test && isTest(decl.Name.Name) {
		kind = fact.KindTest
	}
	o.add(kind, owner, decl.Name, decl.Doc, decl, decl.Type.End())
}

func (o outliner) general(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		whole, doc := ast.Node(spec), decl.Doc
		if !decl.Lparen.IsValid() {
			whole = decl
		} else {
			doc = nil
		}
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			head := spec.Names[len(spec.Names)-1].End()
			if spec.Type != nil {
				head = spec.Type.End()
			}
			for _, name := range spec.Names {
				o.add(fact.KindValue, "", name, doc, whole, head)
			}
		case *ast.TypeSpec:
			switch t := spec.Type.(type) {
			case *ast.InterfaceType:
				o.add(fact.KindInterface, "", spec.Name, doc, whole, t.Methods.Opening)
				for _, method := range t.Methods.List {
					for _, name := range method.Names {
						o.add(fact.KindMethod, spec.Name.Name, name, method.Doc, method, method.End())
					}
				}
			case *ast.StructType:
				o.add(fact.KindType, "", spec.Name, doc, whole, t.Fields.Opening)
			default:
				o.add(fact.KindType, "", spec.Name, doc, whole, spec.End())
			}
		}
	}
}

// receiver returns the name of a method's type.
func receiver(decl *ast.FuncDecl) string {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if id, ok := n.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}

// isTest reports whether `go test` would run a function of this name.
func isTest(name string) bool {
	for _, prefix := range []string{"Test", "Fuzz", "Example", "Benchmark"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			next, _ := utf8.DecodeRuneInString(rest)
			return !unicode.IsLower(next) && name != "TestMain"
		}
	}
	return false
}
