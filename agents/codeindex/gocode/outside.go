package gocode

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// Outside is where the packages that are not indexed have their source.
type Outside struct {
	// Setting covers the toolchain, and each go.mod and go.sum.
	Setting string
	// Packages are by import path. One without files was looked for in vain.
	Packages map[string]Package
	// Watched are the keys of those that [Outside.Changed] looks at.
	Watched []string
}

// A Package is one that is not indexed.
type Package struct {
	Files []string
	// Imports maps each path in its source to a key of [Outside.Packages].
	Imports map[string]string
	// Dir is its folder, unless that is in GOROOT or the module cache, which do not change.
	Dir string
	// Stamp covers the names, sizes and times of the files, or of all in Dir.
	Stamp string
}

// Missing returns the imports of files whose source is not on this machine.
func (o Outside) Missing(files []*fact.File, layout *Layout) []string {
	missing := map[string]bool{}
	for _, f := range files {
		for _, i := range f.Imports {
			if p, asked := o.Packages[i.Path]; asked && p.Files == nil && f.Language == fact.Go && !f.Foreign && layout.Imported(f, i.Path) == nil {
				missing[i.Path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

// offline keeps the go command from fetching, writing, or starting any other program, whatever the
// user's settings and the repository's go.mod and go.work say. An empty value would not override `go env -w`.
func offline() []string {
	return append(os.Environ(), "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false", "GOPROXY=off", "GONOPROXY=none", "GOVCS=*:off",
		"GOSUMDB=off", "GOWORK=off", "GOPACKAGESDRIVER=off", "CGO_ENABLED=1", "GO111MODULE=on")
}

func setting(files []*fact.File) string {
	sum := sha256.New()
	if program, err := exec.LookPath("go"); err == nil {
		fmt.Fprintln(sum, stamp([]string{program}))
	}
	for _, f := range files {
		if base := path.Base(f.Path); base == "go.mod" || base == "go.sum" {
			fmt.Fprintln(sum, f.Key(), f.Digest)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func stamp(files []string) string {
	sum := sha256.New()
	for _, name := range files {
		if info, err := os.Stat(name); err == nil {
			fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// locate asks the go command for the imports of files that are not yet located. Where modules want
// different versions of a package, the first has its way. It reports whether one that was missing has turned up.
func (a *Analysis) locate(ctx context.Context, layout *Layout, files []*fact.File) (turnedUp bool) {
	wanted := map[string][]string{}
	for _, f := range files {
		for _, i := range f.Imports {
			p, asked := a.Outside.Packages[i.Path]
			if p.Files == nil && (!asked || !f.Foreign) && layout.Imported(f, i.Path) == nil && listable(i.Path) {
				top := layout.module(f.Dir())
				wanted[top] = append(wanted[top], i.Path)
			}
		}
	}
	before := a.Outside.Packages
	a.Outside.Packages = map[string]Package{}
	maps.Copy(a.Outside.Packages, before)
	for _, top := range slices.Sorted(maps.Keys(wanted)) {
		paths := slices.Compact(slices.Sorted(slices.Values(wanted[top])))
		local := a.foldersOf(layout, top)
		if layout.modules[top] == "" || a.list(ctx, a.Folder(top), local, paths) != nil {
			// Without a go.mod that this toolchain accepts, there is still the standard library.
			_ = a.list(ctx, a.Cache, nil, slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return strings.Contains(strings.Split(p, "/")[0], ".") }))
		}
		for _, p := range paths {
			found, listed := a.Outside.Packages[p]
			if !listed {
				a.Outside.Packages[p] = local.absent(p)
			}
			if old, asked := before[p]; asked && old.Files == nil && found.Files != nil {
				turnedUp = true
			}
		}
	}
	a.Outside.watch(layout)
	return turnedUp
}

// listable reports whether the go command would take an import for one package, and not for a flag, a folder or a pattern.
func listable(importPath string) bool {
	return module.CheckImportPath(importPath) == nil && !strings.Contains(importPath, "...") && !strings.HasSuffix(importPath, ".go") &&
		!slices.Contains([]string{"C", "unsafe", "all", "cmd", "main", "std", "tool", "work"}, importPath)
}

func (a *Analysis) list(ctx context.Context, dir string, local folders, paths []string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return a.Outside.Packages[p].Files != nil })
	if len(paths) == 0 {
		return nil
	}
	// No mode here makes the go command compile, or run cgo, which is on only so that its files are listed.
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	roots, err := packages.Load(&packages.Config{Context: ctx, Dir: dir, Env: offline(), Mode: mode}, paths...)
	if err == nil && len(roots) == 0 {
		err = fmt.Errorf("go list found nothing in %s", dir)
	}
	for p := range packages.Postorder(roots) {
		switch known := a.Outside.Packages[p.ID]; {
		case known.Files != nil || p.ID == "unsafe":
		case len(p.GoFiles) > 0:
			a.Outside.Packages[p.ID] = located(p)
		case known.Dir == "":
			a.Outside.Packages[p.ID] = local.absent(p.ID)
		}
	}
	return err
}

func located(p *packages.Package) Package {
	found := Package{Files: p.GoFiles, Imports: map[string]string{}}
	for spelled, imported := range p.Imports {
		found.Imports[spelled] = imported.ID
	}
	if editable(p.Module) {
		found.Dir, found.Stamp = p.Dir, folderStamp(p.Dir)
	} else {
		found.Stamp = stamp(p.GoFiles)
	}
	return found
}
