package policies_test

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the mutants are many and short-lived
	m.Run()
}

// bundle is the default bundle, as the plane loads it.
var bundle = sync.OnceValues(func() (*engine.Bundle, error) {
	files, err := engine.ReadFiles(policies.Default)
	if err != nil {
		return nil, err
	}
	return engine.Load(context.Background(), files)
})

// A folder is the bundle with its tests, as stock OPA loads it.
type folder struct {
	compiler *ast.Compiler
	data     map[string]any
}

var loadFolder = sync.OnceValues(func() (*folder, error) {
	ctx := context.Background()
	modules, store, err := tester.Load([]string{"."}, nil)
	if err != nil {
		return nil, err
	}
	data, err := storage.ReadOne(ctx, store, storage.RootPath)
	if err != nil {
		return nil, err
	}
	f := &folder{ast.NewCompiler(), data.(map[string]any)}
	if f.compiler.Compile(modules); f.compiler.Failed() {
		return nil, f.compiler.Errors
	}
	// The cases are for data in which what ships turned off is on.
	options, err := rego.New(rego.Query("data.lib.fixture.options"), rego.Compiler(f.compiler), rego.Store(store)).Eval(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(f.data, options[0].Expressions[0].Value.(map[string]any))
	return f, nil
})

// store returns the bundle's data under a profile.
func (f *folder) store(profile string) storage.Store {
	data := maps.Clone(f.data)
	delete(data, "schemas")
	data["profile"] = map[string]any{"name": profile}
	return inmem.NewFromASTObject(ast.MustInterfaceToValue(data).(ast.Object))
}

// A run is one of a gate's cases under one profile. See lib/check for their form.
type run struct {
	Name    string
	Profile string
	Input   map[string]any
	Unmet   []string
}

// A gate evaluates one action's rules as the engine does, where a built-in's error denies.
type gate struct {
	t       *testing.T
	action  string
	runs    []run
	stores  map[string]storage.Store
	queries map[[2]string]rego.PreparedEvalQuery
}

func newGate(t *testing.T, action string) *gate {
	return &gate{t: t, action: action, stores: map[string]storage.Store{}, queries: map[[2]string]rego.PreparedEvalQuery{}}
}

// eachGate runs a test for every action that has one.
func eachGate(t *testing.T, test func(*testing.T, *gate)) {
	t.Helper()
	for _, action := range must(bundle())(t).Catalogue.Gated() {
		t.Run(action, func(t *testing.T) {
			t.Parallel()
			g := newGate(t, action)
			g.loadRuns()
			test(t, g)
		})
	}
}

func (g *gate) loadRuns() {
	const query = `[object.union(run, {"name": name}) |
		some name, case in data.fabric.%[1]s_test.cases
		some run in data.lib.check.runs(%[1]q, data.fabric.%[1]s_test.allowed, case)
	]`
	found := must(g.eval("team", fmt.Sprintf(query, g.action), ast.NewObject()))(g.t)
	for _, item := range found.([]any) {
		fields := item.(map[string]any)
		r := run{Name: fields["name"].(string), Profile: fields["profile"].(string), Input: fields["input"].(map[string]any)}
		for _, id := range fields["unmet"].([]any) {
			r.Unmet = append(r.Unmet, id.(string))
		}
		g.runs = append(g.runs, r)
	}
	if len(g.runs) == 0 {
		g.t.Fatalf("%s has no cases; add fabric/%s/gate_test.rego", g.action, strings.ReplaceAll(g.action, ".", "/"))
	}
}

// distinct returns the runs, less those under solo that expect the same as under team.
func (g *gate) distinct() []run {
	return slices.DeleteFunc(slices.Clone(g.runs), func(r run) bool {
		return r.Profile == "solo" && slices.ContainsFunc(g.runs, func(team run) bool {
			return team.Name == r.Name && team.Profile == "team" && slices.Equal(team.Unmet, r.Unmet)
		})
	})
}

// eval returns nil for what is undefined.
func (g *gate) eval(profile, query string, input ast.Value) (any, error) {
	prepared, ok := g.queries[[2]string{profile, query}]
	if !ok {
		f := must(loadFolder())(g.t)
		if g.stores[profile] == nil {
			g.stores[profile] = f.store(profile)
		}
		r := rego.New(rego.Query(query), rego.Compiler(f.compiler), rego.Store(g.stores[profile]), rego.StrictBuiltinErrors(true))
		prepared = must(r.PrepareForEval(g.t.Context()))(g.t)
		g.queries[[2]string{profile, query}] = prepared
	}
	results, err := prepared.Eval(context.Background(), rego.EvalParsedInput(input), rego.EvalMetrics(metrics.NoOp()))
	if len(results) == 0 {
		return nil, err
	}
	return results[0].Expressions[0].Value, err
}

func (g *gate) rule(profile, rule string, input ast.Value) (any, error) {
	return g.eval(profile, "data.fabric."+g.action+"."+rule, input)
}

// allows reports whether an input meets every requirement. Those that the run
// leaves unmet are the likeliest not to be, and are tried alone first.
func (g *gate) allows(r run, input ast.Value) bool {
	for _, id := range r.Unmet {
		if met, _ := g.rule(r.Profile, `met["`+id+`"]`, input); met == nil {
			return false
		}
	}
	met, err := g.rule(r.Profile, "met", input)
	return err == nil && len(met.([]any)) == len(must(bundle())(g.t).Requirements(g.action))
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		if err != nil {
			tb.Helper()
			tb.Fatal(err)
		}
		return value
	}
}
