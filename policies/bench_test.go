package policies_test

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/rego"
)

// BenchmarkSubmitRead measures the gate that every read passes through.
func BenchmarkSubmitRead(b *testing.B) {
	f := must(loadFolder())(b)
	prepare := func(query string) rego.PreparedEvalQuery {
		r := rego.New(rego.Query(query), rego.Compiler(f.compiler), rego.Store(f.store("team")), rego.StrictBuiltinErrors(true))
		return must(r.PrepareForEval(b.Context()))(b)
	}
	allowed := must(prepare("data.fabric.operation.submit_test.allowed").Eval(b.Context()))(b)
	input, met := ast.MustInterfaceToValue(allowed[0].Expressions[0].Value), prepare("data.fabric.operation.submit.met")
	want := len(must(bundle())(b).Requirements("operation.submit"))
	b.ReportAllocs()
	for b.Loop() {
		results := must(met.Eval(b.Context(), rego.EvalParsedInput(input), rego.EvalMetrics(metrics.NoOp())))(b)
		if got := results[0].Expressions[0].Value.([]any); len(got) != want {
			b.Fatalf("only %v are met", got)
		}
	}
}
