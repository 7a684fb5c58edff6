package resolve

import (
	"path"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// find returns the definition of a name in a scope that lies nearest to a file. Of a name that is
// both a type and a value, it prefers the one that is wanted.
func (r *Resolver) find(from *fact.File, scope, name string, wantType bool) (best definition, ok bool) {
	most := -1
	for _, d := range r.definitions[[2]string{scope, name}] {
		score := 2 * shared(from.Key(), d.file.Key())
		if d.IsType() == wantType {
			score++
		}
		if score > most && (d.IsType() || !wantType) {
			best, most = d, score
		}
	}
	return best, most >= 0
}

// shared counts the folders that two paths begin with.
func shared(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			n++
		}
	}
	return n
}

// this returns an instance of the class around a place, or the object whose method it is.
func (r *Resolver) this(at definition) value {
	for name := at.Name; name != "" && at.Kind != fact.KindFile; name = parent(name) {
		if class, ok := r.find(at.file, at.scope(), name, true); ok {
			return value{kind: instance, definition: class}
		}
	}
	if object, ok := r.find(at.file, at.scope(), at.Owner(), false); ok && at.Kind == fact.KindMethod {
		return value{kind: symbol, definition: object}
	}
	return value{}
}

// lookUp finds a bare name, from the innermost definition outwards.
func (r *Resolver) lookUp(at definition, name string, wantType bool) value {
	isCSharp := at.file.Language == fact.CSharp
	for owner := at.Name; owner != "" && at.Kind != fact.KindFile; owner = parent(owner) {
		holder, ok := r.find(at.file, at.scope(), owner, false)
		switch {
		case !ok:
		case isCSharp && holder.IsType():
			if v := r.inherited(holder, name, 0); v.kind == symbol && (v.IsType() || !wantType) {
				return v
			}
		case holder.IsFunction() || holder.Kind == fact.KindTest || holder.Kind == fact.KindNamespace:
			// Elsewhere, a class's members are not in its methods' scope.
			if d, ok := r.find(at.file, at.scope(), join(owner, name), wantType); ok {
				return value{kind: symbol, definition: d}
			}
		}
	}
	var v value
	if isCSharp {
		v = r.throughUsings(at, name)
	} else {
		v = r.top(at.file, name, wantType)
	}
	// A name that nothing declares is the language's or a library's, unless it is a type parameter.
	if v.kind == unknown && !r.binds(at.file, name) && len(name) > 1 {
		v.kind = outside
	}
	return v
}

func (r *Resolver) binds(f *fact.File, name string) bool {
	for _, b := range f.Bindings {
		if b.Name == name {
			return true
		}
	}
	return false
}

type topKey struct {
	file     *fact.File
	name     string
	wantType bool
}

// top finds a name at the top of a module: defined there, imported, or brought by a star.
func (r *Resolver) top(f *fact.File, name string, wantType bool) (v value) {
	key := topKey{f, name, wantType}
	if known, ok := r.tops[key]; ok {
		return known
	}
	r.tops[key] = v
	defer func() { r.tops[key] = v }()

	d, defined := r.find(f, f.Key(), name, wantType)
	if defined && d.Kind != fact.KindValue {
		return value{kind: symbol, definition: d}
	}
	// An import wins over the variable in `except ImportError: name = None`.
	at := definition{f, &f.Symbols[0]}
	for _, b := range f.Bindings {
		if b.Name == name {
			if v = r.evaluate(at, b.Expr); v.kind != unknown {
				return v
			}
		}
	}
	if defined {
		return value{kind: symbol, definition: d}
	}
	for _, b := range f.Bindings {
		if b.Name == fact.Everything && name != "default" {
			if v = r.member(r.evaluate(at, b.Expr), name); v.kind != unknown && v.kind != outside {
				return v
			}
		}
	}
	return value{}
}

// throughUsings finds a name in the C# namespaces around a place, and then in those that it uses.
func (r *Resolver) throughUsings(at definition, name string) value {
	for space := at.Namespace; ; space = parent(space) {
		if v := r.inNamespace(at.file, space, name); v.kind != unknown {
			return v
		}
		if space == "" {
			break
		}
	}
	var used []fact.Expr
	for _, b := range at.file.Bindings {
		switch b.Name {
		case name:
			return r.evaluate(at, b.Expr)
		case fact.Everything:
			used = append(used, b.Expr)
		}
	}
	for _, e := range append(used, r.globals[r.project(at.file)]...) {
		if v := r.member(r.evaluate(at, e), name); v.kind == symbol {
			return v
		}
	}
	return value{}
}

func (r *Resolver) inNamespace(from *fact.File, space, name string) value {
	if d, ok := r.find(from, space, name, false); ok {
		return value{kind: symbol, definition: d}
	}
	if r.namespaces[join(space, name)] {
		return value{kind: namespace, definition: definition{file: from}, path: join(space, name)}
	}
	return value{}
}

// project returns the folder of a file's C# project, or else its repository.
func (r *Resolver) project(f *fact.File) string {
	dir := f.Dir()
	for !r.projects[dir] && dir != f.Repository {
		dir = path.Dir(dir)
	}
	return dir
}
