package workbench

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// patcher is the function of the checker that tests call with no action, and that asks no gate.
var patcher = ast.MustParseRef("data.lib.check.patch")

// needed returns the modules that reach a change, with all that they use. The rest compile as they did in the known suite.
func (c *changes) needed(all map[string]*ast.Module) map[string]*ast.Module {
	if c == nil {
		return all
	}
	var left []sighting
	for name, module := range c.resolved {
		if !c.spare(module.Package, map[string]bool{}) {
			left = append(left, sighting{name: name})
		}
	}
	some, seen := map[string]*ast.Module{}, map[sighting]bool{}
	for ; len(left) > 0; left = left[1:] {
		m := left[0]
		if seen[m] {
			continue
		}
		if c.asksAnyGate(m.name) {
			return all
		}
		seen[m], some[m.name] = true, all[m.name]
		for _, s := range c.stepsFrom(m) {
			left = append(left, s.modules...)
		}
	}
	return some
}

// asksAnyGate reports whether a module could have the checker ask a gate that none of its leads goes to.
func (c *changes) asksAnyGate(name string) bool {
	module := c.resolved[name]
	isChecker := module.Package.Path.Equal(checker)
	if c.known[name] == c.suite.files[name] {
		return !isChecker && slices.ContainsFunc(checkerCalls(partsOf(module)...), func(call ast.Call) bool {
			return gateOf(call) == nil && !patcher.Equal(call[0].Value)
		})
	}
	// Nothing is known of how this one is written.
	return isChecker || slices.ContainsFunc(leadsOf(module, false, false), func(l lead) bool {
		return l.ref.HasPrefix(checker) || checker.HasPrefix(l.ref)
	})
}
