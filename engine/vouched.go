package engine

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
)

var vouched = func() []Files { return nil }

// Vouch names bundles that the program's own tests have loaded with every check. Each of their Rego files
// must be in the package of its folder. Call it before anything is loaded.
//
// Such a bundle compiles each gate when that is first needed, since most processes need few. In any
// other bundle, a gate that is just as it is in one of these is not checked against its schema again.
func Vouch(bundles func() []Files) { vouched = bundles }

func isVouched(files Files) bool {
	return slices.ContainsFunc(vouched(), func(known Files) bool { return maps.Equal(known, files) })
}

// folderPackage returns the package that is named after a file's folder.
func folderPackage(name string) ast.Ref {
	ref := ast.Ref{ast.DefaultRootDocument}
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		ref = append(ref, key(part))
	}
	return ref
}

// precedent returns a vouched bundle all of whose modules are still in their packages, or nil.
// A gate that reaches only modules which have their text from there then reaches the same ones as it did there.
func (s *regoSource) precedent() Files {
	for _, known := range vouched() {
		if !slices.ContainsFunc(known.moduleNames(), func(name string) bool { return !s.packages[name].Equal(folderPackage(name)) }) {
			return known
		}
	}
	return nil
}

// sameGate reports whether a gate's schema and modules are as they are in another bundle.
func (f Files) sameGate(other Files, action string, modules map[string]*ast.Module) bool {
	for name := range modules {
		if f[name] != other[name] {
			return false
		}
	}
	return other[SchemaFile(action)] != "" && f[SchemaFile(action)] == other[SchemaFile(action)]
}

// deferGates gives a vouched bundle gates that are neither parsed nor compiled yet.
func (b *Bundle) deferGates(files Files, data api.JSON) error {
	source, err := newRegoSource(data)
	if err != nil {
		return err
	}
	parsed := map[string]func() module{}
	for _, name := range files.moduleNames() {
		source.packages[name] = folderPackage(name)
		parsed[name] = sync.OnceValue(func() module {
			m, err := parseModule(name, files[name])
			certain(err)
			return m
		})
	}
	source.module = func(name string) module { return parsed[name]() }
	b.gates = map[string]*gate{}
	for _, action := range b.Catalogue.Gated() {
		b.gates[action] = b.newGate(source, action)
	}
	b.deferred = source
	b.compiler = sync.OnceValue(func() *ast.Compiler { return source.compileVouched(ast.DefaultRootRef) })
	b.all = sync.OnceValue(func() map[string]*gate {
		all := map[string]*gate{}
		for action, g := range b.gates {
			// One that was compiled alone has its variables numbered otherwise, which can show in its fingerprints.
			if b.bindDeferred(action, b.compiler); g.compiler != b.compiler() {
				g = &gate{listing: g.listing, slots: g.slots, data: g.data, root: g.root, store: g.store}
				certain(g.bind(context.Background(), b.compiler(), action, b.Settings))
			}
			all[action] = g
		}
		return all
	})
	return nil
}

// gate returns an action's gate, ready to evaluate, or nil.
func (b *Bundle) gate(action string) *gate {
	g := b.gates[action]
	if g != nil && b.deferred != nil {
		b.bindDeferred(action, func() *ast.Compiler { return b.deferred.compileVouched(gatePackage(action), holdTerms) })
	}
	return g
}

// Ready compiles an action's gate if that was put off, so that a decision's time need not include it.
func (b *Bundle) Ready(action string) { b.gate(action) }

// declared returns an action's gate, of which only the listing and the slots may be read, or nil.
func (b *Bundle) declared(action string) *gate {
	g := b.gates[action]
	if g != nil && b.deferred != nil {
		g.declaring.Do(func() { certain(g.loadSlots(b.Files, action)) })
	}
	return g
}

// allGates returns every gate, ready to evaluate. Compiling them together takes a third of the time of compiling each.
func (b *Bundle) allGates() map[string]*gate {
	if b.deferred != nil {
		return b.all()
	}
	return b.gates
}

func (b *Bundle) bindDeferred(action string, compile func() *ast.Compiler) {
	g := b.declared(action)
	// The gate outlasts the caller, whose deadline is therefore not the binding's.
	g.binding.Do(func() { certain(g.bind(context.Background(), compile(), action, b.Settings)) })
}

func (s *regoSource) compileVouched(refs ...ast.Ref) *ast.Compiler {
	compiler := newCompiler()
	if compiler.Compile(s.closure(refs...)); compiler.Failed() {
		certain(compiler.Errors)
	}
	return compiler
}

// certain panics at what only a program that fails its own tests can meet.
func certain(err error) {
	if err != nil {
		panic(fmt.Errorf("a bundle that was vouched for does not load: %w", err))
	}
}
