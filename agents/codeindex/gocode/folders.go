package gocode

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/packages"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// Changed reports whether a package in a folder that Git ignores, or that replaces a module, has
// changed, gone or turned up. No repository's state covers those.
func (o Outside) Changed() bool {
	return slices.ContainsFunc(o.Watched, func(importPath string) bool {
		p := o.Packages[importPath]
		return folderStamp(p.Dir) != p.Stamp
	})
}

// watch leaves out what is indexed, which the go command lists too.
func (o *Outside) watch(layout *Layout) {
	o.Watched = slices.DeleteFunc(slices.Sorted(maps.Keys(o.Packages)), func(importPath string) bool {
		return o.Packages[importPath].Dir == "" || layout.importable[importPath] != nil
	})
}

func folderStamp(dir string) string {
	entries, _ := os.ReadDir(dir) // a folder that is not there has no files
	var files []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return stamp(files)
}

// editable reports whether a module is neither the standard library nor in the module cache. A vendored one has no folder.
func editable(m *packages.Module) bool {
	return m != nil && (cmp.Or(m.Replace, m).Version == "" || m.Dir == "")
}

// folders maps the path of a module, and of each that its go.mod replaces with a folder, to that folder.
type folders map[string]string

func (a *Analysis) foldersOf(layout *Layout, top string) folders {
	if layout.modules[top] == "" {
		return nil
	}
	dir := a.Folder(top)
	found := folders{layout.modules[top]: dir}
	repository, inside, _ := strings.Cut(top+"/go.mod", "/")
	text, _ := a.Read(fact.New(repository, inside, fact.Manifest))
	if file, err := modfile.Parse("go.mod", text, nil); err == nil {
		for _, r := range file.Replace {
			if filepath.IsAbs(r.New.Path) {
				found[r.Old.Path] = r.New.Path
			} else if r.New.Version == "" {
				found[r.Old.Path] = filepath.Join(dir, r.New.Path)
			}
		}
	}
	return found
}

// absent returns a package without files, with the folder in which it would turn up if there is one.
func (f folders) absent(importPath string) Package {
	for _, module := range slices.Backward(slices.Sorted(maps.Keys(f))) { // the longest path that fits
		if inside, ok := strings.CutPrefix(importPath+"/", module+"/"); ok {
			dir := filepath.Join(f[module], inside)
			return Package{Dir: dir, Stamp: folderStamp(dir)}
		}
	}
	return Package{}
}
