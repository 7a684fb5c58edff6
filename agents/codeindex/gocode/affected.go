package gocode

import (
	"go/token"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// affected returns the files whose references may have changed: those that are new or edited, and
// those that can see a changed declaration and mention its name. A declaration that mentions a
// changed type has changed too. Going by names alone errs towards checking too much.
func affected(before, after []*fact.File, layout *Layout, outside Outside) map[*fact.File]bool {
	dirty, gone := map[*fact.File]bool{}, map[string]*fact.File{}
	for _, f := range before {
		gone[f.Key()] = f
	}
	c := changes{names: map[name]bool{}, types: map[name]bool{}}
	touched := map[string]bool{}
	compare := func(f *fact.File, old, now []fact.Decl) {
		for _, d := range slices.Concat(missingFrom(old, now), missingFrom(now, old)) {
			c.add(f, d)
			touched[layout.importPath(f.Dir())] = true
		}
	}
	for _, f := range after {
		old := gone[f.Key()]
		switch {
		case old == f:
			delete(gone, f.Key())
			continue
		case old != nil && old.Foreign == f.Foreign:
			delete(gone, f.Key())
			compare(f, old.Decls, f.Decls)
		default:
			compare(f, nil, f.Decls)
		}
		dirty[f] = true
	}
	for _, f := range gone {
		compare(f, f.Decls, nil)
	}

	readers := importers(after, layout, outside, touched)
	for grew := true; grew; {
		grew = false
		for _, f := range readers {
			for _, d := range f.Decls {
				if mentions(f, d.Mentions, c.types) || d.Inferred && mentions(f, d.Mentions, c.names) {
					grew = c.add(f, d) || grew
				}
			}
		}
	}
	for _, f := range readers {
		if mentions(f, f.Names, c.names) {
			dirty[f] = true
		}
	}
	return dirty
}

// A name has a package only if it is not exported.
type name struct{ pkg, text string }

func nameIn(pkg, text string) name {
	if token.IsExported(text) {
		pkg = ""
	}
	return name{pkg, text}
}

// changes holds the names of changed declarations, and those of them that are types.
type changes struct{ names, types map[name]bool }

func (c changes) add(f *fact.File, d fact.Decl) (isNew bool) {
	if d.Name == "_" {
		return false
	}
	n := nameIn(PackageID(f), d.Name)
	isNew = !c.names[n] || d.Type && !c.types[n]
	if c.names[n] = true; d.Type {
		c.types[n] = true
	}
	return isNew
}

func mentions(f *fact.File, identifiers []string, changed map[name]bool) bool {
	if len(changed) == 0 {
		return false
	}
	pkg := PackageID(f)
	return slices.ContainsFunc(identifiers, func(text string) bool { return changed[nameIn(pkg, text)] })
}

func missingFrom(these, those []fact.Decl) []fact.Decl {
	type key struct {
		name string
		hash uint64
	}
	present := map[key]bool{}
	for _, d := range these {
		present[key{d.Name, d.Hash}] = true
	}
	return slices.DeleteFunc(slices.Clone(those), func(d fact.Decl) bool { return present[key{d.Name, d.Hash}] })
}

// importers returns the files of the packages in paths, and of all that import them however indirectly.
func importers(files []*fact.File, layout *Layout, outside Outside, paths map[string]bool) (found []*fact.File) {
	rest := slices.Clone(files)
	for n := -1; n < len(found)+len(paths); {
		n = len(found) + len(paths)
		for _, between := range outside.Watched {
			for _, imported := range outside.Packages[between].Imports {
				if paths[imported] {
					paths[between] = true
				}
			}
		}
		rest = slices.DeleteFunc(rest, func(f *fact.File) bool {
			own := layout.importPath(f.Dir())
			if !paths[own] && !slices.ContainsFunc(f.Imports, func(i fact.Import) bool { return paths[i.Path] }) {
				return false
			}
			paths[own], found = true, append(found, f)
			return true
		})
	}
	return found
}
