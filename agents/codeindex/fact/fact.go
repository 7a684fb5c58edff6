// Package fact is what the code index keeps of one file, in any language.
package fact

import (
	"path"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A Language is what a file is written in.
type Language string

// TypeScript includes JavaScript. A manifest marks the top of a project, as go.mod does.
const (
	Go         Language = "go"
	TypeScript Language = "typescript"
	Python     Language = "python"
	CSharp     Language = "csharp"
	Manifest   Language = "manifest"
)

// The kinds of symbol.
const (
	KindFile      = "file"
	KindFunction  = "function"
	KindMethod    = "method"
	KindType      = "type"
	KindInterface = "interface"
	KindNamespace = "namespace"
	KindValue     = "value"
	KindTest      = "test"
)

// The kinds of reference.
const (
	Call      = "call"
	Reference = "reference"
	Use       = "use"
)

// A File is never changed once an index holds it.
type File struct {
	Repository, Path string
	Language         Language
	Digest           api.Digest
	// Package is a Go file's package, or the name that a manifest declares.
	Package string
	// Runner is the test runner that a manifest names.
	Runner string
	// Config is set for a tsconfig.json.
	Config *TSConfig
	Test   bool
	// Problem says why the facts are missing or partial.
	Problem string
	// Symbols begin with the file itself. One comes before those inside it.
	Symbols []Symbol
	Refs    []Ref
	Imports []Import

	// Bindings are the names that imports and exports bring, outside Go.
	Bindings []Binding

	// Foreign marks a Go file that this platform does not build.
	Foreign bool
	// Names are a Go file's identifiers, sorted.
	Names  []string
	Decls  []Decl
	Shapes []Shape
	// Unresolved are a Go file's mentions that mean nothing to the type checker. To is the bare name.
	Unresolved []Ref
}

// A TSConfig is what a tsconfig.json says of where imports lead.
type TSConfig struct {
	Extends []string
	BaseURL string
	Paths   map[string][]string
}

// New returns a file that holds only itself.
func New(repository, name string, language Language) *File {
	f := &File{Repository: repository, Path: name, Language: language}
	f.Symbols = []Symbol{{ID: f.Key(), Name: name, Kind: KindFile, Line: 1}}
	return f
}

// Key is the file's path with its repository's name as a first folder.
func (f *File) Key() string { return f.Repository + "/" + f.Path }

// Dir is the folder of Key.
func (f *File) Dir() string { return path.Dir(f.Key()) }

// ID names a symbol of a file that is not Go.
func ID(fileKey, name string) string { return fileKey + "#" + name }

// A Symbol is a definition. Overloads, and a Go function's variants for each platform, share an ID.
type Symbol struct {
	ID, Name, Kind string
	// Line holds the name. Start and End span the whole definition.
	Line, Start, End int
	Exported         bool
	Signature        string

	// Namespace is C#'s.
	Namespace string
	// Extension marks a C# extension method.
	Extension bool
	// Fixture marks a pytest fixture.
	Fixture bool
	// Yields is what a value holds, or a function returns.
	Yields Expr
	Bases  []Expr
	// Passes is what a function gives to its callbacks, by the step that [Passed] makes.
	Passes map[string]Expr
}

// Base is the last part of the name.
func (s *Symbol) Base() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// Owner is the name without its last part.
func (s *Symbol) Owner() string { return s.Name[:max(0, strings.LastIndexByte(s.Name, '.'))] }

// IsFunction reports whether the symbol has a body to call.
func (s *Symbol) IsFunction() bool { return s.Kind == KindFunction || s.Kind == KindMethod }

// IsType reports whether the symbol may have members.
func (s *Symbol) IsType() bool { return s.Kind == KindType || s.Kind == KindInterface }

// maxSignature keeps a signature to a line or two of an answer.
const maxSignature = 240

// Signature puts the head of a definition on one line.
func Signature(head string) string {
	line := strings.Join(strings.Fields(head[:min(len(head), 8*maxSignature)]), " ")
	if len(line) > maxSignature {
		line = line[:maxSignature] + "…"
	}
	return strings.Clone(strings.ToValidUTF8(line, ""))
}

// A Ref is a mention inside Symbols[From]. A type checker gives its To, and a parser its Expr.
type Ref struct {
	From, Line int
	Kind       string
	To         string
	Expr       Expr
}

// An Import is a module or a package, as the file spells it.
type Import struct {
	Path string
	Line int
}

// A Binding gives a name its meaning in a file. The name [Everything] brings all that a module holds.
type Binding struct {
	Name string
	Expr Expr
}

// The names of a binding that imports a whole module: into one file, or into each of a C# project.
const (
	Everything           = "*"
	EverythingEverywhere = "**"
)
