package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

func (r *Resolver) addManifest(f *fact.File) {
	switch base := path.Base(f.Path); {
	case base == "tsconfig.json" && f.Config != nil:
		r.configs[f.Dir()] = slices.Insert(r.configs[f.Dir()], 0, f)
	case f.Config != nil:
		r.configs[f.Dir()] = append(r.configs[f.Dir()], f)
	case path.Ext(base) == ".csproj":
		r.projects[f.Dir()] = true
	case base == "package.json" && f.Package != "":
		r.packages[f.Package] = append(r.packages[f.Package], f.Dir())
	}
}

func (r *Resolver) addModule(f *fact.File) {
	r.files[f.Key()] = f
	for _, b := range f.Bindings {
		if b.Name == fact.EverythingEverywhere {
			r.globals[r.project(f)] = append(r.globals[r.project(f)], b.Expr)
		}
	}
	for stem := strings.TrimSuffix(f.Key(), path.Ext(f.Path)); stem != "." && f.Language != fact.CSharp; stem = path.Dir(stem) {
		if slices.Contains(r.stems[path.Base(stem)], stem) {
			break
		}
		r.stems[path.Base(stem)] = append(r.stems[path.Base(stem)], stem)
	}
}

// Imported returns the indexed file that an import means, or nil. A C# namespace is no file.
func (r *Resolver) Imported(from *fact.File, spelled string) *fact.File {
	if v := r.module(from, spelled); v.kind == module {
		return v.file
	}
	return nil
}

func (r *Resolver) module(from *fact.File, spelled string) value {
	key := [2]string{from.Key(), spelled}
	if _, known := r.modules[key]; !known {
		switch from.Language {
		case fact.Python:
			r.modules[key] = r.pythonModule(from, spelled)
		case fact.CSharp:
			v := value{kind: namespace, definition: definition{file: from}}
			for name := range strings.SplitSeq(spelled, ".") {
				v = r.member(v, name)
			}
			r.modules[key] = v
		default:
			r.modules[key] = r.typescriptModule(from, spelled)
		}
	}
	return r.modules[key]
}

// export finds a name in a module, or the Python module below it.
func (r *Resolver) export(m value, name string) (v value) {
	if m.file != nil {
		v = r.top(m.file, name, false)
	}
	if v.kind == unknown && m.path != "" {
		return r.pythonStem(m.path + "/" + name)
	}
	return v
}

// pythonStem returns the module or the package at a path. A namespace package has no file.
func (r *Resolver) pythonStem(stem string) value {
	if !slices.Contains(r.stems[path.Base(stem)], stem) {
		return value{}
	}
	return value{kind: module, path: stem, definition: definition{file: r.firstFile(stem, "/__init__.py", ".py")}}
}

func (r *Resolver) firstFile(stem string, endings ...string) *fact.File {
	for _, ending := range endings {
		if f := r.files[stem+ending]; f != nil {
			return f
		}
	}
	return nil
}

// pythonModule takes for sys.path the folders above the importer, and any other from which a package or a repository starts.
func (r *Resolver) pythonModule(from *fact.File, spelled string) value {
	name := strings.TrimLeft(spelled, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(spelled) - len(name); dots > 0 {
		return r.pythonStem(path.Join(from.Dir(), strings.Repeat("../", dots-1), relative))
	}
	first, _, _ := strings.Cut(relative, "/")
	return r.nearest(from, relative, func(root, stem string) value {
		above := strings.HasPrefix(from.Key(), root+"/")
		starts := r.files[root+"/"+first+"/__init__.py"] != nil || !strings.Contains(strings.TrimSuffix(root, "/src"), "/")
		if r.files[root+"/__init__.py"] != nil || !above && !starts {
			return value{}
		}
		return r.pythonStem(stem)
	})
}

// nearest returns the module closest to a file whose path ends as given, or else one outside.
func (r *Resolver) nearest(from *fact.File, ending string, open func(root, stem string) value) value {
	best, most := value{kind: outside}, -1
	for _, stem := range r.stems[path.Base(ending)] {
		if root, ok := strings.CutSuffix(stem, "/"+ending); ok {
			v, score := open(root, stem), shared(from.Key(), stem)
			if v.file != nil {
				score += len(from.Key()) // any file wins over a bare folder
			}
			if v.kind == module && score > most {
				best, most = v, score
			}
		}
	}
	return best
}

func (r *Resolver) typescriptStem(stem string) value {
	endings := []string{".ts", ".tsx", ".mts", ".cts", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", "/index.ts", "/index.tsx", "/index.js", "/index.jsx"}
	if slices.Contains(endings, path.Ext(stem)) { // ./cart.js is how a module names cart.ts
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	if f := r.firstFile(stem, endings...); f != nil {
		return value{kind: module, definition: definition{file: f}}
	}
	return value{}
}

// typescriptModule knows relative paths, tsconfig.json, the indexed packages, and aliases that end as the file's path does, such as @/lib/cart.
func (r *Resolver) typescriptModule(from *fact.File, spelled string) value {
	if strings.HasPrefix(spelled, ".") {
		return r.typescriptStem(path.Join(from.Dir(), spelled))
	}
	if v := r.configured(from, spelled); v.kind == module {
		return v
	}
	for name := spelled; name != "." && name != "/"; name = path.Dir(name) {
		for _, dir := range r.packages[name] {
			for _, source := range []string{"src", "", "source", "lib"} {
				if v := r.typescriptStem(path.Join(dir, source, spelled[len(name):])); v.kind == module && strings.HasPrefix(spelled, name) {
					return v
				}
			}
		}
	}
	ending := strings.TrimSuffix(strings.TrimLeft(spelled, "@~#$/"), ".js")
	if ending == spelled && !strings.Contains(spelled, "/") {
		return value{kind: outside}
	}
	return r.nearest(from, ending, func(_, stem string) value {
		if !strings.HasPrefix(stem, from.Repository+"/") {
			return value{}
		}
		return r.typescriptStem(stem)
	})
}
