package engine

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
)

// loadGates checks each gate alone, and then compiles them together. One compiler
// for each gate would hold a copy of every library for each that imports it.
func (b *Bundle) loadGates(ctx context.Context, source *regoSource) error {
	actions, precedent := b.Catalogue.Gated(), source.precedent()
	used, errs := make([]map[string]*ast.Module, len(actions)), make([]error, len(actions))
	var compiler *ast.Compiler
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(func() error {
		return guarded(func() error {
			if like := loaded.withModulesOf(b.Files); like != nil {
				compiler = like.compiler()
				return nil
			}
			compiler = newCompiler()
			if compiler.Compile(source.modules); compiler.Failed() {
				return compiler.Errors
			}
			return nil
		})
	})
	b.gates = make(map[string]*gate, len(actions))
	for _, action := range actions {
		b.gates[action] = b.newGate(source, action)
	}
	for i, action := range actions {
		group.Go(func() error {
			errs[i] = guarded(func() (err error) {
				if err = ctx.Err(); err == nil {
					used[i], err = b.checkAlone(source, action, precedent)
				}
				return err
			})
			return nil
		})
	}
	together := group.Wait()
	if b.scrutiny == thorough && precedent != nil && together == nil {
		_, err := source.checkData(compiler) // the precedent does not vouch for this bundle's data
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	var unused error
	if b.scrutiny == thorough {
		unused = source.checkAllUsed(used)
	}
	if together != nil {
		return cmp.Or(unused, together)
	}
	b.compiler = func() *ast.Compiler { return compiler }
	for _, action := range actions {
		limited, cancel := context.WithTimeout(ctx, 10*api.MaxEvaluation)
		err := b.gates[action].bind(limited, compiler, action, b.Settings)
		if cancel(); err != nil {
			return errors.Join(err, unused) // one mistake in the data would be found again by each
		}
	}
	if b.scrutiny == accepted {
		return nil
	}
	return errors.Join(unused, checkRulesUsed(b.Files, compiler, actions))
}

// checkAlone reads a gate's schema. In a thorough load it checks the gate against it, and returns the modules that the gate uses.
func (b *Bundle) checkAlone(source *regoSource, action string, precedent Files) (used map[string]*ast.Module, err error) {
	if b.scrutiny == thorough {
		used = source.closure(gatePackage(action), holdTerms)
	}
	g := b.gates[action]
	if b.Files.sameGate(precedent, action, used) {
		return used, g.loadSlots(b.Files, action)
	}
	schemas, err := g.inputSchema(b.Files, action)
	if err = cmp.Or(err, g.loadSlots(b.Files, action)); err != nil || b.scrutiny == accepted {
		return used, err
	}
	return used, source.checkGate(b.Files[SchemaFile(action)], schemas, used)
}
