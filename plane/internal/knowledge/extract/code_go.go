package extract

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// maxGoBytes bounds what is parsed, since a syntax tree takes up to a hundred times its source.
const maxGoBytes = 1 << 20

// goDeclarations returns those of a Go file, if it parses. Each has the comments since the one before.
func goDeclarations(source string) ([]declaration, bool) {
	if len(source) > maxGoBytes {
		return nil, false
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
	line := func(at token.Pos) int { return files.PositionFor(at, false).Line }
	found := []declaration{{name: clip("package " + file.Name.Name)}}
	end := line(file.Name.End())
	for _, d := range file.Decls {
		if name := goName(d); name != "" && line(d.Pos()) > end {
			found = append(found, declaration{start: end, name: clip(name)})
		}
		end = line(d.End())
	}
	return found, true
}

func goName(d ast.Decl) string {
	var names []string
	switch d := d.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil && len(d.Recv.List) > 0 {
			for node := range ast.Preorder(d.Recv.List[0].Type) {
				if receiver, ok := node.(*ast.Ident); ok {
					return "func " + receiver.Name + "." + d.Name.Name
				}
			}
		}
		return "func " + d.Name.Name
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
		if len(names) > 0 {
			return d.Tok.String() + " " + strings.Join(names, ", ")
		}
	}
	return ""
}
