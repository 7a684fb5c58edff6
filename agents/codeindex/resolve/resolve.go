// Package resolve gives meaning to the mentions in TypeScript, Python and C#, without a type checker.
//
// It follows scopes, imports and their aliases, base classes, annotations, constructors and returned
// values. Where none of those says what a receiver is, it guesses only if one method fits the name.
package resolve

import (
	"iter"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// A Resolver knows the definitions of some files. It is not safe for concurrent use.
type Resolver struct {
	files map[string]*fact.File
	// definitions are by scope and name. A scope is a file's key, or a C# namespace.
	definitions map[[2]string][]definition
	// methods are by their own name.
	methods map[string][]definition
	// namespaces are C#'s, and globals the usings that hold in each project's folder.
	namespaces map[string]bool
	globals    map[string][]fact.Expr
	// projects are the folders that have a C# project, and packages those of npm's packages by name.
	projects map[string]bool
	packages map[string][]string
	// configs are the tsconfig.json and its like in each folder.
	configs map[string][]*fact.File
	// stems are the paths that name a module, by their last part: files without their extension, and folders.
	stems map[string][]string

	// The rest remember results. An entry is made before it is worked out, which ends cycles.
	modules map[[2]string]value
	tops    map[topKey]value
	yields  map[*fact.Symbol]value
	bases   map[*fact.Symbol][]value
}

type definition struct {
	file *fact.File
	*fact.Symbol
}

// New returns a resolver for the files that are not Go.
func New(files []*fact.File) *Resolver {
	r := &Resolver{
		files: map[string]*fact.File{}, definitions: map[[2]string][]definition{}, methods: map[string][]definition{},
		namespaces: map[string]bool{}, globals: map[string][]fact.Expr{}, projects: map[string]bool{}, packages: map[string][]string{}, stems: map[string][]string{},
		configs: map[string][]*fact.File{}, modules: map[[2]string]value{}, tops: map[topKey]value{}, yields: map[*fact.Symbol]value{}, bases: map[*fact.Symbol][]value{},
	}
	for _, f := range files {
		if f.Language == fact.Manifest {
			r.addManifest(f)
		}
	}
	for _, f := range files {
		if f.Language == fact.Go || f.Language == fact.Manifest {
			continue
		}
		r.addModule(f)
		for i := range f.Symbols[1:] {
			d := definition{f, &f.Symbols[i+1]}
			key := [2]string{d.scope(), d.Name}
			r.definitions[key] = append(r.definitions[key], d)
			if d.Kind == fact.KindMethod {
				r.methods[d.Base()] = append(r.methods[d.Base()], d)
			}
			for name := d.Namespace; name != ""; name = parent(name) {
				r.namespaces[name] = true
			}
		}
	}
	return r
}

func (d definition) scope() string {
	if d.file.Language == fact.CSharp {
		return d.Namespace
	}
	return d.file.Key()
}

func parent(dotted string) string { return dotted[:max(0, strings.LastIndexByte(dotted, '.'))] }

func join(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}

// Target returns the symbol that a mention means, or nil. A guess rests on the name of a method alone.
func (r *Resolver) Target(f *fact.File, ref fact.Ref) (target *fact.Symbol, guess bool) {
	at := definition{f, &f.Symbols[ref.From]}
	if v := r.evaluate(at, ref.Expr); v.kind == symbol {
		return v.Symbol, false
	}
	if n := len(ref.Expr) - 1; ref.Kind == fact.Call && n > 0 && ref.Expr[0] != fact.TypeName {
		return r.guess(at, r.read(r.evaluate(at, ref.Expr[:n])), ref.Expr[n]), true
	}
	return nil, false
}

// Untyped reports whether a mention calls a method on a value of which nothing is known, not even by a guess.
func (r *Resolver) Untyped(f *fact.File, ref fact.Ref) bool {
	if target, guess := r.Target(f, ref); target != nil || !guess {
		return false
	}
	receiver := r.read(r.evaluate(definition{f, &f.Symbols[ref.From]}, ref.Expr[:len(ref.Expr)-1]))
	return receiver.kind == unknown && receiver.collections == 0
}

// Constructor returns the method that a call of a type runs, or nil.
func (r *Resolver) Constructor(f *fact.File, class *fact.Symbol) *fact.Symbol {
	name := "constructor"
	if f.Language == fact.Python {
		name = "__init__"
	}
	return r.member(value{kind: instance, definition: definition{f, class}}, name).Symbol
}

// Overridden yields the methods of base types that a method of a file overrides or implements.
func (r *Resolver) Overridden(f *fact.File, method *fact.Symbol) iter.Seq[*fact.Symbol] {
	return func(yield func(*fact.Symbol) bool) {
		d := definition{f, method}
		class, ok := r.find(f, d.scope(), d.Owner(), true)
		if !ok || method.Base() == "constructor" || method.Base() == "__init__" {
			return
		}
		ancestors, _ := r.lineage(class)
		for _, base := range ancestors[1:] {
			if inherited, ok := r.find(base.file, base.scope(), join(base.Name, d.Base()), false); ok && inherited.IsFunction() && !yield(inherited.Symbol) {
				return
			}
		}
	}
}

// guess picks the only method of a name: of those that the file can see if there are any, or else of its repository.
func (r *Resolver) guess(at definition, receiver value, name string) *fact.Symbol {
	var all, near []definition
	for _, d := range r.methods[name] {
		switch {
		case d.file.Language != at.file.Language || d.file.Test && d.file != at.file:
		case d.Extension && r.sees(at, d):
			return d.Symbol
		case d.Extension || receiver.kind != unknown || receiver.collections > 0 || d.file.Repository != at.file.Repository:
		case r.sees(at, d):
			near = append(near, d)
		default:
			all = append(all, d)
		}
	}
	if near != nil {
		all = near
	}
	all = slices.CompactFunc(all, func(a, b definition) bool { return a.ID == b.ID })
	if len(all) != 1 || common(name) {
		return nil
	}
	return all[0].Symbol
}

// sees reports whether the type that has a method can be named at a place.
func (r *Resolver) sees(at, method definition) bool {
	class := r.lookUp(at, method.Owner(), true)
	return class.kind == symbol && class.file == method.file || class.kind == symbol && method.Extension && class.Namespace == method.Namespace
}

// common reports whether strings, collections, files or promises have a method of this name, so that it proves nothing.
func common(name string) bool {
	const names = " add append apply bind call catch clear close concat contains copy count decode delete encode endswith entries equals" +
		" error every exec extend filter finally find flush foreach format get group has includes index indexof info insert items join keys" +
		" log lower map match next on open pop push read readline reduce remove replace reverse search seek send set setdefault shift slice" +
		" some sort splice split start startswith strip test then tojson tostring trim update upper values warn write "
	return strings.HasPrefix(name, "__") || strings.Contains(names, " "+strings.ToLower(name)+" ")
}
