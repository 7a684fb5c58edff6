package resolve

import "path"

// fixture returns what pytest passes for a parameter: it looks in the class, the module, and then each conftest.py above.
func (r *Resolver) fixture(at definition, name string) value {
	var candidates []value
	if class := r.this(at); class.kind == instance {
		candidates = append(candidates, r.member(class, name))
	}
	candidates = append(candidates, r.top(at.file, name, false))
	for dir := at.file.Dir(); dir != "."; dir = path.Dir(dir) {
		if conftest := r.files[dir+"/conftest.py"]; conftest != nil {
			candidates = append(candidates, r.top(conftest, name, false))
		}
	}
	for _, v := range candidates {
		// A fixture that asks for its own name gets the one that it overrides.
		if v.kind == symbol && v.Fixture && v.Symbol != at.Symbol {
			return r.yield(v.definition)
		}
	}
	return value{}
}
