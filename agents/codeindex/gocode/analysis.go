package gocode

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// An Analysis finds the references in the Go files of some repositories.
type Analysis struct {
	// Cache is a folder for packages' types. Only one analysis may use it at a time.
	Cache string
	// Outside is as the last run left it.
	Outside Outside
	// Read returns a file's text, and Folder the real path of a [fact.File.Dir].
	Read   func(*fact.File) ([]byte, error)
	Folder func(dir string) string
}

// Run returns a copy, with its references, of each file in after that needs them anew.
// A file that has not changed is the same pointer in both lists.
func (a *Analysis) Run(ctx context.Context, before, after []*fact.File) ([]*fact.File, error) {
	layout, now := NewLayout(after), setting(after)
	other := func(f *fact.File) bool { return f.Language != fact.Go }
	before, after = slices.DeleteFunc(slices.Clone(before), other), slices.DeleteFunc(slices.Clone(after), other)
	if a.Outside.watch(layout); a.Outside.Setting != now || a.Outside.Changed() {
		a.Outside, before = Outside{Setting: now}, nil
	}
	dirty := affected(before, after, layout, a.Outside)
	if len(dirty) == 0 {
		return nil, nil
	}
	if err := os.MkdirAll(a.Cache, 0o700); err != nil {
		return nil, err
	}
	if a.locate(ctx, layout, slices.Collect(maps.Keys(dirty))) {
		dirty = affected(nil, after, layout, a.Outside)
	}

	u := newUniverse(a, layout)
	var units []*unit
	for _, id := range slices.Sorted(maps.Keys(layout.packages)) {
		members := layout.packages[id]
		if !slices.ContainsFunc(members, func(f *fact.File) bool { return f.Test && dirty[f] }) {
			members = withoutTests(members)
		}
		if slices.ContainsFunc(members, func(f *fact.File) bool { return dirty[f] }) {
			units = append(units, u.unitOf(members))
		}
	}
	u.restore(units)

	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	done := make([][]*fact.File, len(units))
	for i, p := range units {
		group.Go(func() error {
			done[i] = u.references(ctx, p, dirty)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(done...), nil
}

// unitOf returns a package whose bodies are to be checked.
func (u *universe) unitOf(members []*fact.File) *unit {
	p := u.own(members)
	if members[0].Test && strings.HasSuffix(members[0].Package, "_test") {
		// An external test sees what the package's own tests export. Using the plain package
		// wherever that is nothing keeps its types the same as those that other imports bring.
		tested := u.layout.packages[strings.TrimSuffix(p.path, "_test")]
		if slices.ContainsFunc(tested, exportsToTests) {
			variant := u.own(tested)
			variant.key = ""
			p.imports[u.layout.importPath(members[0].Dir())] = variant
		}
	}
	return p
}

func exportsToTests(f *fact.File) bool {
	return f.Test && slices.ContainsFunc(f.Symbols[1:], func(s fact.Symbol) bool {
		return s.Kind != fact.KindTest && s.Name != "TestMain" && token.IsExported(s.Name) && token.IsExported(s.Base())
	})
}

// references checks a package with the bodies of its dirty files.
func (u *universe) references(ctx context.Context, p *unit, dirty map[*fact.File]bool) (done []*fact.File) {
	u.loadImports(ctx, p)
	u.slots <- struct{}{}
	defer func() { <-u.slots }()
	if ctx.Err() != nil {
		return nil
	}
	syntax := u.parse(p, dirty)
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}}
	u.check(p, syntax, info)
	for i, f := range p.files {
		if dirty[f] {
			done = append(done, extract(f, u.fset, syntax[i], info))
		}
	}
	return done
}

// parse returns a tree for each of the unit's files, with function bodies only for those in whole.
func (u *universe) parse(p *unit, whole map[*fact.File]bool) (syntax []*ast.File) {
	add := func(name string, text []byte, bodies bool) {
		// The outline has reported any error, and the parser gives a tree regardless.
		file, _ := parser.ParseFile(u.fset, name, text, parser.SkipObjectResolution)
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && !bodies {
				function.Body = nil
			}
		}
		syntax = append(syntax, file)
	}
	for _, f := range p.files {
		text, _ := u.Read(f) // a file that has just gone is empty, and the next refresh drops it
		add(f.Key(), append(text, '\n'), whole[f])
	}
	for _, name := range p.outside {
		text, _ := os.ReadFile(name)
		add(name, append(text, '\n'), false)
	}
	return syntax
}

// check type-checks past any error. Without info, it needs only the declarations.
func (u *universe) check(p *unit, syntax []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: p, FakeImportC: true, IgnoreFuncBodies: info == nil, DisableUnusedImportCheck: true, Error: func(error) {}}
	pkg, _ := config.Check(p.path, u.fset, syntax, info)
	return pkg
}
