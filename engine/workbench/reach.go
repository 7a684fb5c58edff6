package workbench

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/engine"
)

// checker is the package through which shipped tests ask gates. It finds a gate by the name of its action,
// and asks it under the data that was shipped, which it keeps below data.lib.
var (
	checker   = ast.MustParseRef("data.lib.check")
	locally   = ast.MustParseRef("data.lib.check.passes_locally") // the exception
	gates     = ast.MustParseRef("data.fabric")
	libraries = ast.MustParseRef("data.lib")
)

// changes are the ways in which a suite differs from one that is known to pass.
type changes struct {
	suite *suite
	data  ast.Object // of the known one
	known engine.Files
	// resolved has the suite's modules with each name spelt out, which is the first and a small part of compiling them.
	resolved map[string]*ast.Module
	// packages have a file that was added, changed or removed.
	packages []ast.Ref
	// reached has, for each package of tests, those that it reaches, or nil if it reaches a change.
	reached map[string]map[string]bool
	// steps has where each lead that was followed goes, and onward where those of each module that was reached do.
	steps  map[sighting]*step
	onward map[sighting][]*step
}

// since returns nil if nothing is known.
func (s *suite) since(known engine.Files) *changes {
	if known == nil {
		return nil
	}
	data, err := known.Data()
	if err != nil {
		return nil
	}
	resolver := ast.NewCompiler().WithOnlyStagesUpTo(ast.StageResolveRefs)
	if resolver.Compile(s.modules); resolver.Failed() {
		return nil // compiling them says why
	}
	c := &changes{
		suite: s, data: data, known: known, resolved: resolver.Modules,
		reached: map[string]map[string]bool{}, steps: map[sighting]*step{}, onward: map[sighting][]*step{},
	}
	for name, module := range s.modules {
		if known[name] != s.files[name] {
			c.packages = append(c.packages, module.Package.Path)
		}
	}
	for name, text := range known {
		if isRego(name) && text != s.files[name] {
			module, err := ast.ParseModule(name, text)
			if err != nil {
				return nil
			}
			c.packages = append(c.packages, module.Package.Path)
		}
	}
	return c
}

// spare reports whether the tests of a package reach no change, and if so adds what they reach to packages.
func (c *changes) spare(tests *ast.Package, packages map[string]bool) bool {
	if c == nil {
		return false
	}
	reached, asked := c.reached[tests.String()]
	if !asked {
		reached = c.reach(tests.Path)
		c.reached[tests.String()] = reached
	}
	maps.Copy(packages, reached)
	return reached != nil
}

// A lead is a reference that is yet to be followed. Under the checker, local data is out of sight.
type lead struct {
	ref     ast.Ref
	checked bool
}

// A sighting is a module's name or a reference's text, under the checker or not.
type sighting struct {
	name    string
	checked bool
}

// A step is where a lead goes: to some modules, and perhaps to a change.
type step struct {
	changed bool
	modules []sighting
}

// reach follows references only out of unchanged modules, so it can rely on how the shipped ones are written.
func (c *changes) reach(start ast.Ref) map[string]bool {
	packages, seen := map[string]bool{}, map[sighting]bool{}
	for steps := []*step{c.follow(lead{ref: start})}; len(steps) > 0; steps = steps[1:] {
		if steps[0].changed {
			return nil
		}
		for _, m := range steps[0].modules {
			if !seen[m] {
				seen[m], packages[c.resolved[m.name].Package.Path.String()] = true, true
				steps = append(steps, c.stepsFrom(m)...)
			}
		}
	}
	return packages
}

func (c *changes) follow(l lead) *step {
	key := sighting{l.ref.String(), l.checked}
	if s := c.steps[key]; s != nil {
		return s
	}
	overlaps := func(path ast.Ref) bool { return l.ref.HasPrefix(path) || path.HasPrefix(l.ref) }
	s := &step{changed: slices.ContainsFunc(c.packages, overlaps) || (!l.checked || overlaps(libraries)) && !c.sameData(l.ref)}
	for name, module := range c.resolved {
		if overlaps(module.Package.Path) {
			s.modules = append(s.modules, sighting{name, l.checked})
		}
	}
	c.steps[key] = s
	return s
}

func (c *changes) stepsFrom(m sighting) []*step {
	steps, known := c.onward[m]
	if !known {
		module, distinct := c.resolved[m.name], map[*step]bool{}
		for _, l := range leadsOf(module, m.checked || module.Package.Path.Equal(checker), engine.IsTest(m.name)) {
			distinct[c.follow(l)] = true
		}
		steps = slices.Collect(maps.Keys(distinct))
		c.onward[m] = steps
	}
	return steps
}

func (c *changes) sameData(ref ast.Ref) bool {
	was, _ := c.data.Find(ref[1:])
	is, _ := c.suite.data.Find(ref[1:])
	return was == nil && is == nil || was != nil && is != nil && was.Compare(is) == 0
}

// leadsOf returns what a resolved module refers to, and the gate of each action that a test gives the checker.
func leadsOf(module *ast.Module, checked, isTest bool) (leads []lead) {
	isChecker := module.Package.Path.Equal(checker)
	for _, part := range partsOf(module) {
		ast.WalkRefs(part, func(ref ast.Ref) bool {
			if ref = ref.ConstantPrefix(); ref.HasPrefix(ast.DefaultRootRef) && (!isChecker || !ref.Equal(gates)) {
				leads = append(leads, lead{ref, checked})
			}
			return false
		})
		for _, call := range checkerCalls(part) {
			if gate := gateOf(call); isTest && gate != nil {
				leads = append(leads, lead{gate, !call[0].Value.(ast.Ref).Equal(locally)})
			}
		}
	}
	return leads
}

// partsOf returns a module's rules and the keys in their names, which a walk of a rule passes over.
func partsOf(module *ast.Module) (parts []any) {
	for _, rule := range module.Rules {
		parts = append(parts, rule)
		for _, key := range rule.Head.Ref()[1:] {
			parts = append(parts, key)
		}
	}
	return parts
}

// checkerCalls returns the calls of the checker's functions, each as its operator and operands.
func checkerCalls(nodes ...any) (calls []ast.Call) {
	add := func(call ast.Call) {
		if operator, ok := call[0].Value.(ast.Ref); ok && operator.HasPrefix(checker) && len(call) > 1 {
			calls = append(calls, call)
		}
	}
	visitor := ast.NewGenericVisitor(func(x any) bool {
		switch x := x.(type) {
		case ast.Call:
			add(x)
		case *ast.Expr:
			if x.IsCall() {
				add(x.Terms.([]*ast.Term))
			}
		}
		return false
	})
	for _, node := range nodes {
		visitor.Walk(node)
	}
	return calls
}

// gateOf returns the package of the gate that a call of the checker names, or nil if that takes evaluating.
func gateOf(call ast.Call) ast.Ref {
	noun, verb, ok := strings.Cut(text(call[1]), ".")
	if !ok {
		return nil
	}
	return gates.Concat([]*ast.Term{ast.StringTerm(noun), ast.StringTerm(verb)})
}
