package resolve

import (
	"slices"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

type kind int

const (
	unknown kind = iota
	// outside is anything of a library that is not indexed, or of the language.
	outside
	module
	namespace
	// symbol is a definition itself, and instance a value of a type.
	symbol
	instance
	// accessor is a collection's method, which gives what the rest of the value describes.
	accessor
)

// A value is what an expression comes to.
type value struct {
	kind kind
	definition
	// path is a module's stem, or a namespace's name.
	path string
	// collections is how many collections are wrapped around it.
	collections int
	// gives is the kind that an accessor's call has.
	gives kind
}

func (r *Resolver) evaluate(at definition, e fact.Expr) (v value) {
	if len(e) == 0 {
		return v
	}
	steps := e[1:]
	switch e[0] {
	case fact.Unknown:
	case fact.Builtin:
		v.kind = outside
	case fact.Module:
		v, steps = r.module(at.file, e[1]), e[2:]
	case fact.Fixture:
		v, steps = r.fixture(at, e[1]), e[2:]
	case fact.TypeName:
		v, steps = r.lookUp(at, e[1], true), e[2:]
	case fact.This, fact.Super:
		v = r.this(at)
		if e[0] == fact.Super && v.kind == instance && len(steps) > 0 {
			v, steps = r.inherited(v.definition, steps[0], 1), steps[1:]
		}
	default:
		v = r.lookUp(at, e[0], false)
	}
	for _, step := range steps {
		switch v = r.read(v); step {
		case fact.Invoke:
			v = r.invoke(v)
		case fact.Collect:
			v.collections++
		case fact.Element:
			if v.collections > 0 {
				v.collections--
			} else if v.kind != symbol || !v.IsType() { // Python's Box[int] is still Box
				v = value{}
			}
		default:
			if fact.IsPassed(step) {
				v = r.passed(v, step)
			} else {
				v = r.member(v, step)
			}
		}
	}
	if v.kind == symbol && v.collections > 0 {
		return value{collections: v.collections}
	}
	return v
}

// read replaces a variable or a field with what it holds, if that is known.
func (r *Resolver) read(v value) value {
	if v.kind == symbol && v.Kind == fact.KindValue && v.collections == 0 {
		if held := r.yield(v.definition); held.kind != unknown || held.collections > 0 {
			return held
		}
		if v.file.Language != fact.TypeScript { // where it may be an object with methods
			return value{}
		}
	}
	return v
}

func (r *Resolver) yield(d definition) value {
	if _, known := r.yields[d.Symbol]; !known {
		r.yields[d.Symbol] = value{}
		r.yields[d.Symbol] = r.read(r.evaluate(d, d.Yields))
	}
	return r.yields[d.Symbol]
}

func (r *Resolver) invoke(v value) value {
	switch {
	case v.kind == accessor:
		v.kind = v.gives
	case v.collections > 0:
		return value{}
	case v.kind == outside:
	case v.kind == module:
		return r.invoke(r.read(r.member(v, "default")))
	case v.kind == symbol && (v.IsFunction() || v.IsType() && v.Yields != nil):
		return r.yield(v.definition)
	case v.kind == symbol && v.IsType():
		v.kind = instance
	case v.kind == instance && v.file.Language == fact.Python: // as in cls()
	default:
		return value{}
	}
	return v
}

// passed returns what a function, or a class's constructor, gives to a callback.
func (r *Resolver) passed(v value, step string) value {
	if v.kind == symbol && v.IsType() {
		v = r.member(v, "constructor")
	}
	if v.kind != symbol || v.collections > 0 {
		return value{}
	}
	return r.read(r.evaluate(v.definition, v.Passes[step]))
}

func (r *Resolver) member(v value, name string) value {
	switch {
	case v.collections > 0:
		switch name {
		case "get", "pop", "shift", "at", "find", "First", "FirstOrDefault", "Single", "Last", "Find", "Dequeue", "Pop", "Peek":
			v.collections--
		case "values", "copy", "filter", "slice", "sort", "reverse", "concat", "Where", "OrderBy", "ToList", "ToArray":
		case "Values":
			return v
		default:
			return value{kind: outside}
		}
		v.kind, v.gives = accessor, v.kind
		return v
	case v.kind == outside:
		return v
	case v.kind == module:
		return r.export(v, name)
	case v.kind == namespace:
		return r.inNamespace(v.file, v.path, name)
	case v.kind == symbol, v.kind == instance:
		return r.inherited(v.definition, name, 0)
	}
	return value{}
}

// inherited finds a member in a type's lineage, of which it skips some.
func (r *Resolver) inherited(class definition, name string, skip int) value {
	ancestors, open := r.lineage(class)
	for _, ancestor := range ancestors[skip:] {
		if d, ok := r.find(ancestor.file, ancestor.scope(), join(ancestor.Name, name), false); ok {
			return value{kind: symbol, definition: d}
		}
	}
	if open {
		return value{kind: outside}
	}
	return value{}
}

// lineage returns a type and its bases, nearest first, and whether one of them is outside.
func (r *Resolver) lineage(class definition) (ancestors []definition, open bool) {
	ancestors = []definition{class}
	for i := 0; i < len(ancestors); i++ {
		for _, base := range r.basesOf(ancestors[i]) {
			if base.kind == outside {
				open = true
			} else if base.Symbol != nil && !slices.Contains(ancestors, base.definition) {
				ancestors = append(ancestors, base.definition)
			}
		}
	}
	return ancestors, open
}

func (r *Resolver) basesOf(class definition) []value {
	if _, known := r.bases[class.Symbol]; !known {
		r.bases[class.Symbol] = nil
		var bases []value
		// A partial class names its bases in any of its parts.
		for _, part := range r.definitions[[2]string{class.scope(), class.Name}] {
			for _, e := range part.Bases {
				bases = append(bases, r.read(r.evaluate(part, e)))
			}
		}
		r.bases[class.Symbol] = bases
	}
	return r.bases[class.Symbol]
}
