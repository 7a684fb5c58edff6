package workbench

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/topdown/print"
)

// maxOutput bounds what is kept of one case's printing.
const maxOutput = 4 << 10

// A trial is one run of a test. It starts with the test itself, and gains each case as that starts.
type trial struct {
	cases   []*testCase
	byKeys  map[string]*testCase
	current *testCase
}

type testCase struct {
	keys   ast.Ref // that the test's value has if the case passed
	output string
}

// mark stands in for the built-in with which the compiler marks a case. A query can add a built-in, but not replace one.
var mark = &ast.Builtin{Name: "workbench.test_case", Decl: ast.InternalTestCase.Decl}

func (t *trial) start(_ topdown.BuiltinContext, args []*ast.Term, next func(*ast.Term) error) error {
	keys, ok := args[0].Value.(*ast.Array)
	size := 0
	ast.WalkTerms(args[0], func(part *ast.Term) bool {
		size += 1 + len(text(part))
		return size > maxOutput
	})
	if !ok || size > maxOutput {
		return topdown.Halt{Err: fmt.Errorf("a case's name may have at most %d bytes", maxOutput)}
	}
	if t.current = t.byKeys[keys.String()]; t.current == nil {
		t.current = &testCase{}
		keys.Foreach(func(key *ast.Term) { t.current.keys = append(t.current.keys, key) })
		t.cases, t.byKeys[keys.String()] = append(t.cases, t.current), t.current
	}
	return next(ast.BooleanTerm(true))
}

// Print implements [print.Hook].
func (t *trial) Print(_ print.Context, line string) error {
	if room := maxOutput - len(t.current.output); room > 0 {
		t.current.output += strings.ToValidUTF8(line[:min(len(line), room)], "") + "\n"
	}
	return nil
}

// run returns a test's failures.
func (s *suite) run(ctx context.Context, t test, limit time.Duration) (failures []Failure) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	whole := &testCase{}
	r := &trial{byKeys: map[string]*testCase{}, current: whole}
	fail := func(c *testCase, cause string) {
		failures = append(failures, s.failure(t, c, cause))
	}
	value, err := s.evaluate(ctx, t.path, r)
	switch {
	case ctx.Err() != nil:
		fail(r.current, fmt.Sprintf("it ran for more than %s", limit))
	case err != nil:
		fail(r.current, fmt.Sprintf("%.500s", err))
	case len(r.cases) == 0 && len(t.rule.Ref()) > len(t.path):
		fail(whole, "it has no cases, so it tests nothing; what it takes them from may be undefined")
	case len(r.cases) == 0 && !passed(value, nil):
		fail(whole, "")
	default:
		for _, c := range r.cases {
			if !passed(value, c.keys) && len(failures) < maxFailures {
				fail(c, "")
			}
		}
	}
	return failures
}

func text(t *ast.Term) string {
	s, _ := t.Value.(ast.String)
	return string(s)
}

func passed(value ast.Value, keys ast.Ref) bool {
	if value == nil {
		return false
	}
	found, err := value.Find(keys)
	return err == nil && found == ast.Boolean(true)
}

// evaluate returns nil for a rule that is undefined. As in `opa test`, so is a built-in that fails.
func (s *suite) evaluate(ctx context.Context, rule ast.Ref, r *trial) (value ast.Value, err error) {
	const name = ast.Var("value")
	txn := storage.NewTransactionOrDie(ctx, s.store) // a read of memory, which cannot fail
	defer s.store.Abort(ctx, txn)
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()
	builtins := map[string]*topdown.Builtin{mark.Name: {Decl: mark, Func: r.start}}
	query := topdown.NewQuery(ast.NewBody(ast.Equality.Expr(ast.NewTerm(name), ast.NewTerm(rule)))).
		WithCompiler(s.compiler).WithStore(s.store).WithTransaction(txn).
		WithBuiltins(builtins).WithPrintHook(r).WithCancel(cancel).WithMetrics(metrics.NoOp())
	if s.cover != nil {
		query = query.WithQueryTracer(s.cover)
	}
	err = query.Iter(ctx, func(result topdown.QueryResult) error {
		value = result[name].Value
		return nil
	})
	return value, err
}

// failure places a case at the line that first has its name, if its test's file has one.
func (s *suite) failure(t test, c *testCase, cause string) Failure {
	f := Failure{Name: t.name, File: t.rule.Location.File, Line: t.rule.Location.Row, Output: strings.TrimSpace(c.output + cause)}
	var names []string
	for _, key := range c.keys {
		name, isText := key.Value.(ast.String)
		if !isText {
			name = ast.String(key.String())
		} else if before, _, found := strings.Cut(s.files[f.File], key.String()+":"); found {
			f.Line = 1 + strings.Count(before, "\n")
		}
		names = append(names, string(name))
	}
	f.Case = strings.Join(names, " / ")
	return f
}
