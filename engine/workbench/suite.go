package workbench

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"

	"github.com/fabric-intelligence/fabric/engine"
)

// A suite is a bundle compiled with its tests.
type suite struct {
	files   engine.Files
	modules map[string]*ast.Module // as they were written
	data    ast.Object
	store   storage.Store
	changes *changes
	// compiler has only the modules that the changes bear on.
	compiler *ast.Compiler
	cover    *cover.Cover
}

// A test is a rule whose name starts with test_.
type test struct {
	name string
	path ast.Ref // without the keys of its cases
	rule *ast.Rule
	todo bool
}

func isRego(name string) bool { return strings.EqualFold(path.Ext(name), ".rego") }

func compile(ctx context.Context, files, known engine.Files) (s *suite, err error) {
	s = &suite{files: files, modules: map[string]*ast.Module{}}
	if s.data, err = files.Data(); err != nil {
		return nil, err
	}
	s.store = inmem.NewFromASTObject(s.data)
	s.compiler = engine.NewCompiler(ast.InternalTestCase).WithEnablePrintStatements(true)
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if isRego(name) {
			s.modules[name], err = ast.ParseModuleWithOpts(name, files[name], ast.ParserOptions{
				Capabilities: s.compiler.Capabilities(), ProcessAnnotation: strings.HasPrefix(name, engine.AppsFolder+"/"),
			})
			errs = append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	s.changes = s.since(known)
	// OPA's runner marks where each case of a test starts as it compiles. It is given no test to run: it
	// finds the marks by tracing every step, which takes several times as long.
	none, err := tester.NewRunner().SetCompiler(s.compiler).SetModules(s.changes.needed(s.modules)).SetPrefixMatchers(ast.InputRootRef).RunTests(ctx, nil)
	if err != nil {
		return nil, err
	}
	<-none
	for _, module := range s.compiler.Modules {
		ast.WalkExprs(module, func(expr *ast.Expr) bool {
			if expr.IsCall() && expr.Operator().Equal(ast.InternalTestCase.Ref()) {
				expr.Terms.([]*ast.Term)[0] = ast.NewTerm(mark.Ref())
			}
			return false
		})
	}
	return s, nil
}

// tests lists the tests as `opa test` finds them, by file and line.
func (s *suite) tests() (tests []test) {
	for _, file := range slices.Sorted(maps.Keys(s.modules)) {
		module := cmp.Or(s.compiler.Modules[file], s.modules[file])
		for _, rule := range module.Rules {
			head := rule.Head.Ref().GroundPrefix()
			for i, term := range head {
				part := strings.Trim(term.String(), `"`)
				if todo := strings.HasPrefix(part, tester.SkipTestPrefix); todo || strings.HasPrefix(part, tester.TestPrefix) {
					ref := module.Package.Path.Extend(head[:i+1])
					tests = append(tests, test{strings.TrimPrefix(ref.String(), "data."), ref, rule, todo})
					break
				}
			}
		}
	}
	return tests
}

// Coverage says how much of one file the tests evaluated.
type Coverage struct {
	File    string `json:"file"`
	Covered int    `json:"covered"`
	Lines   int    `json:"lines"`
	// Missed are the lines with a rule that never held or an expression that was never reached.
	Missed []int `json:"missed"`
}

func (s *suite) coverage(unmeasured map[string]bool) []Coverage {
	measured := maps.Clone(s.modules)
	maps.DeleteFunc(measured, func(name string, m *ast.Module) bool {
		return engine.IsTest(name) || unmeasured[m.Package.Path.String()]
	})
	report, files := s.cover.Report(measured), []Coverage{}
	for _, name := range slices.Sorted(maps.Keys(measured)) {
		missed, all := lines(report.Files[name].NotCovered), lines(slices.Concat(report.Files[name].Covered, report.Files[name].NotCovered))
		files = append(files, Coverage{name, len(all) - len(missed), len(all), missed})
	}
	return files
}

func lines(ranges []cover.Range) []int {
	rows := []int{}
	for _, r := range ranges {
		for row := r.Start.Row; row <= r.End.Row; row++ {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}
