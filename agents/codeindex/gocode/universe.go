package gocode

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// A universe holds one set of types for every package that a run imports.
type universe struct {
	*Analysis
	layout *Layout
	fset   *token.FileSet
	// units holds the importable packages by path. One whose imports are being followed is nil, which cuts cycles.
	units map[string]*unit
	// slots bounds how many packages are parsed or checked at once.
	slots chan struct{}
}

// A unit is a package to check: indexed files, or files outside.
type unit struct {
	path    string
	files   []*fact.File
	outside []string
	imports map[string]*unit
	// key covers all that its types depend on, and names them in the cache. Without one they are not kept.
	key string

	once  sync.Once
	types *types.Package
}

// Import implements [types.Importer].
func (p *unit) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if imported := p.imports[path]; imported != nil && imported.types != nil {
		return imported.types, nil
	}
	return nil, errors.New("its source is not on this machine")
}

func newUniverse(a *Analysis, layout *Layout) *universe {
	u := &universe{a, layout, token.NewFileSet(), map[string]*unit{}, make(chan struct{}, runtime.GOMAXPROCS(0))}
	// Following every import, in one order, gives the same keys and cuts whatever is dirty.
	for _, id := range slices.Sorted(maps.Keys(layout.packages)) {
		for _, f := range layout.packages[id] {
			for _, i := range f.Imports {
				u.find(f, i.Path)
			}
		}
	}
	return u
}

// find returns the package that an import means, or nil.
func (u *universe) find(from *fact.File, path string) *unit {
	members := u.layout.Imported(from, path)
	if members != nil {
		path = PackageID(members[0])
	}
	if p, seen := u.units[path]; seen {
		return p
	}
	u.units[path] = nil
	if members != nil {
		u.units[path] = u.own(members)
	} else if located := u.Outside.Packages[path]; located.Files != nil {
		p := &unit{path: path, outside: located.Files, imports: map[string]*unit{}}
		for _, spelled := range slices.Sorted(maps.Keys(located.Imports)) {
			p.imports[spelled] = u.find(from, located.Imports[spelled])
		}
		p.seal(located.Stamp)
		u.units[path] = p
	}
	return u.units[path]
}

func (u *universe) own(members []*fact.File) *unit {
	p := &unit{path: PackageID(members[0]), files: members, imports: map[string]*unit{}}
	var declared []byte
	for _, f := range members {
		for _, i := range f.Imports {
			p.imports[i.Path] = u.find(f, i.Path)
		}
		for _, d := range f.Decls {
			declared = fmt.Appendln(declared, d.Name, d.Hash)
		}
	}
	p.seal(string(declared))
	return p
}

func (p *unit) seal(content string) {
	maps.DeleteFunc(p.imports, func(_ string, imported *unit) bool { return imported == nil })
	sum := sha256.New()
	fmt.Fprintln(sum, runtime.Version(), p.path, content)
	for _, path := range slices.Sorted(maps.Keys(p.imports)) {
		fmt.Fprintln(sum, path, p.imports[path].key)
	}
	p.key = fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// restore reads from the cache what checking the units will need, and removes what nothing can use.
// A package is read only if all below it can be, so that no type exists both as read and as checked.
func (u *universe) restore(units []*unit) {
	live, kept := map[string]bool{}, map[string]bool{}
	for _, p := range u.units {
		if p != nil {
			live[p.key] = true
		}
	}
	entries, _ := os.ReadDir(u.Cache)
	for _, entry := range entries {
		if kept[entry.Name()] = true; !live[entry.Name()] {
			_ = os.Remove(filepath.Join(u.Cache, entry.Name())) // the next run tries again
		}
	}

	readable := map[*unit]bool{}
	var canRead func(*unit) bool
	canRead = func(p *unit) bool {
		if _, known := readable[p]; !known {
			readable[p] = kept[p.key]
			for _, imported := range p.imports {
				readable[p] = canRead(imported) && readable[p]
			}
		}
		return readable[p]
	}
	shared, read := map[string]*types.Package{}, map[*unit]*types.Package{}
	var visit func(*unit) bool
	visit = func(p *unit) bool {
		for _, imported := range p.imports {
			if _, seen := read[imported]; seen {
				continue
			}
			if read[imported] = nil; canRead(imported) {
				read[imported] = u.read(imported, shared)
			} else if visit(imported) {
				continue
			}
			if read[imported] == nil {
				return false
			}
		}
		return true
	}
	// After a damaged file, everything comes from source and is written anew.
	if !slices.ContainsFunc(units, func(p *unit) bool { return !visit(p) }) {
		for p, pkg := range read {
			p.types = pkg
		}
	}
}

// read returns nil for a file that is damaged. Each begins with the digest of the rest.
func (u *universe) read(p *unit, shared map[string]*types.Package) *types.Package {
	data, err := os.ReadFile(filepath.Join(u.Cache, p.key))
	if err != nil || len(data) < sha256.Size || sha256.Sum256(data[sha256.Size:]) != [sha256.Size]byte(data) {
		return nil
	}
	pkg, err := gcexportdata.Read(bytes.NewReader(data[sha256.Size:]), u.fset, shared, p.path)
	if err != nil {
		return nil
	}
	return pkg
}

func (u *universe) write(p *unit) {
	var data bytes.Buffer
	if p.key != "" && gcexportdata.Write(&data, u.fset, p.types) == nil {
		sum := sha256.Sum256(data.Bytes())
		_ = os.WriteFile(filepath.Join(u.Cache, p.key), append(sum[:], data.Bytes()...), 0o600) // it only saves time
	}
}

// loadImports gives each of a unit's imports its types, from source where they were not restored.
func (u *universe) loadImports(ctx context.Context, p *unit) {
	var all sync.WaitGroup
	for _, imported := range p.imports {
		all.Go(func() {
			imported.once.Do(func() {
				if imported.types != nil {
					return
				}
				u.loadImports(ctx, imported)
				u.slots <- struct{}{}
				defer func() { <-u.slots }()
				if ctx.Err() == nil {
					imported.types = u.check(imported, u.parse(imported, nil), nil)
					u.write(imported)
				}
			})
		})
	}
	all.Wait()
}
