package gocode

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// A Layout knows the indexed packages and their import paths. An indexed package answers to its
// path whatever version go.mod asks for, which is what joins repositories.
type Layout struct {
	// modules maps each folder that has a go.mod to its module's path.
	modules map[string]string
	// packages holds the files of each [PackageID], with this platform's first: of two declarations, the first counts.
	packages map[string][]*fact.File
	// importable maps an import path to a file of each package that has it.
	importable map[string][]*fact.File
	paths      map[string]string
}

// NewLayout arranges the Go files and the go.mod files among files.
func NewLayout(files []*fact.File) *Layout {
	l := &Layout{map[string]string{}, map[string][]*fact.File{}, map[string][]*fact.File{}, map[string]string{}}
	for _, f := range files {
		if path.Base(f.Path) == "go.mod" {
			l.modules[f.Dir()] = f.Package
		} else if f.Language == fact.Go && f.Package != "" {
			l.packages[PackageID(f)] = append(l.packages[PackageID(f)], f)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.packages)) {
		members := l.packages[id]
		slices.SortFunc(members, func(a, b *fact.File) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a.Path, b.Path)) })
		if f := members[0]; !f.Test && f.Package != "main" {
			at := l.importPath(f.Dir())
			l.importable[at] = append(l.importable[at], f)
		}
	}
	return l
}

func rank(f *fact.File) (n int) {
	if f.Test {
		n = 2
	}
	if f.Foreign {
		n++
	}
	return n
}

// module returns the folder of dir's go.mod, or else the top of its repository.
func (l *Layout) module(dir string) string {
	for l.modules[dir] == "" && strings.Contains(dir, "/") {
		dir = path.Dir(dir)
	}
	return dir
}

func (l *Layout) importPath(dir string) string {
	if _, known := l.paths[dir]; !known {
		top := l.module(dir)
		l.paths[dir] = cmp.Or(l.modules[top], top+".invalid") + strings.TrimPrefix(dir, top)
	}
	return l.paths[dir]
}

// Imported returns the files of the indexed package that an import means, preferring the importer's own repository.
func (l *Layout) Imported(from *fact.File, importPath string) []*fact.File {
	var best *fact.File
	for _, f := range l.importable[importPath] {
		if best == nil || best.Repository != from.Repository && f.Repository == from.Repository || best.Foreign && !f.Foreign {
			best = f
		}
	}
	if best == nil {
		return nil
	}
	return withoutTests(l.packages[PackageID(best)])
}

func withoutTests(members []*fact.File) []*fact.File {
	if i := slices.IndexFunc(members, func(f *fact.File) bool { return f.Test }); i >= 0 {
		return members[:i]
	}
	return members
}
