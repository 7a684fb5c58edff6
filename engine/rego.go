package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/fabric-intelligence/fabric/api"
)

// regoSource is a bundle's Rego, without its tests, and its data. Its maps are by the names of files.
type regoSource struct {
	packages map[string]ast.Ref
	module   func(name string) module
	data     ast.Object
	store    storage.Store

	// A vouched bundle has neither of these.
	modules map[string]*ast.Module
	digests map[string]api.Digest // of each module's text
}

// A module is a parsed file, with the constant part of each of its references to data.
type module struct {
	*ast.Module
	refs []ast.Ref
}

func parseModule(name, text string) (module, error) {
	parsed, err := ast.ParseModuleWithOpts(name, text, ast.ParserOptions{Capabilities: capabilities()})
	if err != nil {
		return module{}, err
	}
	m := module{Module: parsed}
	// Walking a module sorts its objects in place, so that is over before any compiler copies one.
	ast.WalkRefs(parsed, func(ref ast.Ref) bool {
		if ref.HasPrefix(ast.DefaultRootRef) && !ref.Equal(parsed.Package.Path) {
			m.refs = append(m.refs, ref.ConstantPrefix())
		}
		return false
	})
	return m, nil
}

func isModule(name string) bool { return extension(name) == ".rego" && !IsTest(name) }

func (f Files) moduleNames() []string { return slices.DeleteFunc(f.withExtension(".rego"), IsTest) }

func newRegoSource(data api.JSON) (*regoSource, error) {
	object, err := parseObject(data)
	if err != nil {
		return nil, err
	}
	return &regoSource{packages: map[string]ast.Ref{}, data: object, store: inmem.NewFromASTObject(object)}, nil
}

func parseRego(files Files, data api.JSON) (*regoSource, error) {
	s, err := newRegoSource(data)
	if err != nil {
		return nil, err
	}
	parsed := map[string]module{}
	s.module, s.modules, s.digests = func(name string) module { return parsed[name] }, map[string]*ast.Module{}, map[string]api.Digest{}
	var errs []error
	for _, name := range files.moduleNames() {
		m, err := parseModule(name, files[name])
		if err != nil {
			errs = append(errs, err)
			continue
		}
		parsed[name], s.modules[name], s.packages[name], s.digests[name] = m, m.Module, m.Package.Path, api.DigestOf([]byte(files[name]))
	}
	return s, errors.Join(errs...)
}

// closure returns the modules of some packages and of all that they refer to. Each
// gate is compiled alone with these, so that a library is type-checked against the
// input of every gate that uses it.
func (s *regoSource) closure(refs ...ast.Ref) map[string]*ast.Module {
	found, seen := map[string]*ast.Module{}, map[string]bool{}
	for ; len(refs) > 0; refs = refs[1:] {
		ref := refs[0]
		if seen[ref.String()] {
			continue
		}
		seen[ref.String()] = true
		for name, path := range s.packages {
			if overlap(ref, path) && found[name] == nil {
				m := s.module(name)
				found[name], refs = m.Module, append(refs, m.refs...)
			}
		}
	}
	return found
}

// checkAllUsed refuses a file that would look like policy and decide nothing, such
// as one whose package is misspelt.
func (s *regoSource) checkAllUsed(used []map[string]*ast.Module) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(s.modules)) {
		if !slices.ContainsFunc(used, func(modules map[string]*ast.Module) bool { return modules[name] != nil }) {
			p := s.modules[name].Package
			errs = append(errs, fmt.Errorf("%s: %s is not the gate of an action in %s, and no gate imports it; a gate's package is fabric.NOUN.VERB, and the name of a file of tests ends in _test.rego", at(p.Location), p, catalogueFile))
		}
	}
	return errors.Join(errs...)
}

// checkData refuses a reference to data that is neither in a data file nor a rule.
// Rego would take it for undefined, and its negation for true. It returns the references that are to data files.
func (s *regoSource) checkData(compiler *ast.Compiler) (reads []ast.Ref, err error) {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(compiler.Modules)) {
		for _, rule := range compiler.Modules[name].Rules {
			ast.WalkTerms(rule, func(term *ast.Term) bool {
				ref, ok := term.Value.(ast.Ref)
				if !ok || !ref.HasPrefix(ast.DefaultRootRef) {
					return false
				}
				switch ref = ref.ConstantPrefix(); {
				case len(compiler.GetRules(ref)) > 0:
				case !s.lacks(ref):
					reads = append(reads, unplaced(ref))
				default:
					errs = append(errs, fmt.Errorf("%s: %s is neither a rule nor in a data file; %s", at(term.Location, rule.Location), ref, s.nearest(ref)))
				}
				return false
			})
		}
	}
	return reads, errors.Join(errs...)
}

// nearest suggests what a reference to data may have meant.
func (s *regoSource) nearest(ref ast.Ref) string {
	for i := len(ref) - 1; i > 0; i-- {
		var names []string
		found, _ := s.data.Find(ref[1:i])
		if object, ok := found.(ast.Object); ok {
			object.Foreach(func(name, _ *ast.Term) { names = append(names, stringIn(name)) })
		}
		for _, module := range s.modules {
			for _, rule := range module.Rules {
				if path := module.Package.Path.Extend(rule.Head.Ref()[:1]); len(path) > i && path.HasPrefix(ref[:i]) {
					names = append(names, stringIn(path[i]))
				}
			}
		}
		if slices.Sort(names); names != nil {
			return fmt.Sprintf("in %s, %s", ref[:i], choices(stringIn(ref[i]), slices.Compact(names)))
		}
	}
	return "add it to a data.yaml"
}

// checkConstant refuses rules that depend on the input, however indirectly.
func checkConstant(compiler *ast.Compiler, rules []*ast.Rule) (err error) {
	for seen := map[*ast.Rule]bool{}; len(rules) > 0 && err == nil; rules = rules[1:] {
		rule := rules[0]
		if seen[rule] {
			continue
		}
		seen[rule] = true
		ast.WalkVars(rule, func(v ast.Var) bool {
			if v.Equal(ast.InputRootDocument.Value) {
				err = fmt.Errorf("%s: requires may not depend on input; require it always, and let it be met when it does not apply", at(rule.Location))
			}
			return err != nil
		})
		for dependency := range compiler.Graph.Dependencies(rule) {
			rules = append(rules, dependency.(*ast.Rule))
		}
	}
	return err
}

// at returns the first known location as FILE:LINE.
func at(locations ...*ast.Location) string {
	for _, l := range locations {
		if l != nil && l.File != "" {
			return fmt.Sprintf("%s:%d", l.File, l.Row)
		}
	}
	return "the gate"
}
