package engine

import (
	"context"
	stdjson "encoding/json" // OPA gives its numbers as this package's type
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/fabric-intelligence/fabric/api"
)

// A failure is an error that says how a request came to be undecided. Its text
// enters the log, so it never quotes a value.
type failure struct {
	code api.Failure
	text string
}

func fail(code api.Failure, format string, args ...any) error {
	return &failure{code, fmt.Sprintf(format, args...)}
}

func (f *failure) Error() string { return f.text }

// A query binds one rule's value to the variable "value".
type query struct {
	rule ast.Ref
	body ast.Body
}

const valueVar = ast.Var("value")

func (g *gate) compile(rule ast.Ref) (*query, error) {
	if len(g.compiler.GetRules(rule)) == 0 {
		return nil, nil
	}
	return g.compileRef(rule)
}

// compileMet returns the query of one requirement, which is undefined unless that is met.
func (g *gate) compileMet(id string) (*query, error) { return g.compileRef(g.met.rule.Append(key(id))) }

func (g *gate) compileRef(rule ast.Ref) (*query, error) {
	body, err := g.compiler.QueryCompiler().Compile(ast.NewBody(ast.Equality.Expr(ast.NewTerm(valueVar), ast.NewTerm(rule))))
	return &query{rule, body}, err
}

// An evaluation runs queries on one input, and shares the rules' values among them.
type evaluation struct {
	ctx    context.Context
	gate   *gate
	input  *ast.Term
	cache  topdown.VirtualCache
	txn    storage.Transaction
	cancel topdown.Cancel
	stop   func() bool

	// Only an app can ask for the time.
	now api.Time
	// lenient takes a built-in's error for undefined, as OPA does.
	lenient bool
	tracer  topdown.QueryTracer // or nil
}

func (g *gate) evaluate(ctx context.Context, input *ast.Term) *evaluation {
	e := &evaluation{ctx: ctx, gate: g, input: input, cache: topdown.NewVirtualCache(), cancel: topdown.NewCancel()}
	e.txn = storage.NewTransactionOrDie(ctx, g.store) // a read of memory, which cannot fail
	e.stop = context.AfterFunc(ctx, e.cancel.Cancel)
	return e
}

func (e *evaluation) close() {
	e.stop()
	e.gate.store.Abort(e.ctx, e.txn)
}

// value returns nil for a rule that is undefined.
func (e *evaluation) value(q *query) (value ast.Value, err error) {
	if q == nil {
		return nil, nil
	}
	err = topdown.NewQuery(q.body).
		WithCompiler(e.gate.compiler).WithStore(e.gate.store).WithTransaction(e.txn).
		WithInput(e.input).WithVirtualCache(e.cache).WithCancel(e.cancel).
		WithStrictBuiltinErrors(!e.lenient).WithTime(e.now.Std()).WithMetrics(metrics.NoOp()).
		WithQueryTracer(e.tracer).WithIndexing(e.tracer == nil). // a trace shows the rules that an index would pass over

		Iter(e.ctx, func(result topdown.QueryResult) error {
			value = result[valueVar].Value
			return nil
		})
	if err == nil {
		return value, nil
	}
	if topdown.IsCancel(err) || e.ctx.Err() != nil {
		return nil, fail(api.FailTimeout, "%s ran out of time", q.rule)
	}
	if rego, ok := errors.AsType[*topdown.Error](err); ok {
		return nil, fail(api.FailRego, "%s: %s", at(rego.Location), rego.Code)
	}
	return nil, fail(api.FailRego, "%s could not be evaluated", q.rule)
}

func (e *evaluation) json(q *query) (api.JSON, error) {
	value, err := e.value(q)
	if value == nil {
		return nil, err
	}
	data, err := toJSON(value)
	if err != nil {
		return nil, fail(api.FailResult, "%s is not JSON", q.rule)
	}
	return data, nil
}

// toJSON returns a value in RFC 8785 form, with sets as sorted arrays.
func toJSON(value ast.Value) (data api.JSON, err error) {
	plain, err := ast.JSONWithOpt(value, ast.JSONOpt{SortSets: true})
	if err != nil {
		return nil, err
	}
	if data, err = stdjson.Marshal(plain); err != nil {
		return nil, err
	}
	err = data.Canonicalize()
	return data, err
}

// decode leaves v alone if the rule is undefined.
func (e *evaluation) decode(q *query, v any) error {
	data, err := e.json(q)
	if data == nil {
		return err
	}
	if err := api.Unmarshal(data, v); err != nil {
		return fail(api.FailResult, "%s: %v", q.rule, err)
	}
	return nil
}

// unmet returns the requirements that the input does not show to be met.
func (e *evaluation) unmet() (unmet []Requirement, err error) {
	value, err := e.value(e.gate.met)
	if err != nil {
		return nil, err
	}
	met, ok := value.(ast.Set)
	if !ok {
		return nil, fail(api.FailResult, "the gate's met is not a set")
	}
	for _, r := range e.gate.requires {
		if !met.Contains(key(r.ID)) {
			unmet = append(unmet, r)
		}
	}
	return unmet, nil
}

// worded returns unmet requirements as the log has them, each with the gate's detail.
func (e *evaluation) worded(unmet []Requirement) (lines []api.Unmet, err error) {
	var details map[string]string
	if err := e.decode(e.gate.detail, &details); err != nil {
		return nil, err
	}
	for _, r := range unmet {
		lines = append(lines, api.Unmet{ID: r.ID, Detail: details[r.ID]})
	}
	return lines, nil
}
