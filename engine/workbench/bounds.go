package workbench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const (
	// maxResult bounds, in bytes, what one call of a built-in makes.
	maxResult = 16 << 20
	// maxMemory bounds what the heap gains while the tests run. The shipped ones need a tenth of it.
	maxMemory = 1 << 30
	// termSize is about what a value takes besides its text.
	termSize = 64
)

// forTests are the built-ins that a test has beyond those of a gate.
var forTests = []*ast.Builtin{ast.NumbersRange, ast.Format, ast.Print, ast.InternalPrint, ast.InternalTestCase}

// bounded stand in for the built-ins whose result can be far larger than the memory that their arguments take.
var bounded = func() map[string]*topdown.Builtin {
	all := func(args []*ast.Term) float64 { return size(args...) }
	estimates := map[*ast.Builtin]func(args []*ast.Term) float64{
		ast.NumbersRange: func(args []*ast.Term) float64 { return termSize * math.Abs(number(args[0])-number(args[1])) },
		ast.Concat:       func(args []*ast.Term) float64 { return size(args[1]) * (1 + length(args[0])/termSize) },
		ast.Replace: func(args []*ast.Term) float64 {
			return length(args[0]) + float64(strings.Count(text(args[0]), text(args[1])))*length(args[2])
		},
		ast.ReplaceN:     func(args []*ast.Term) float64 { return size(args[0]) * (1 + length(args[1])) },
		ast.RegexReplace: func(args []*ast.Term) float64 { return (1 + length(args[0])) * (1 + length(args[2])) },
		ast.Sprintf:      func(args []*ast.Term) float64 { return formatted(text(args[0]), size(args[1])) },
		ast.ArrayFlatten: all, ast.JSONMarshal: all, ast.InternalTemplateString: all, ast.InternalPrint: all,
	}
	standIns := map[string]*topdown.Builtin{}
	check := func(b *ast.Builtin, refuse func(args []*ast.Term) error) {
		actual := topdown.GetBuiltin(b.Name)
		checked := standIn(b, func(c topdown.BuiltinContext, args []*ast.Term, next func(*ast.Term) error) error {
			if err := refuse(args); err != nil {
				return topdown.Halt{Err: fmt.Errorf("%s: %s %w", c.Location, b.Name, err)}
			}
			return actual(c, args, next)
		})
		standIns[checked.Decl.Name] = checked
	}
	for b, estimate := range estimates {
		check(b, func(args []*ast.Term) error {
			if estimate(args) <= maxResult {
				return nil
			}
			return fmt.Errorf("could make more than %d MiB here; test with less", maxResult>>20)
		})
	}
	check(ast.Format, func(args []*ast.Term) error {
		if parts, ok := args[0].Value.(*ast.Array); ok && parts.Len() > 1 && text(parts.Elem(1)) != "" && text(parts.Elem(1)) != "UTC" {
			return errors.New(`would read this machine's time zones; use "UTC"`)
		}
		return nil
	})
	return standIns
}()

// standIn gives a built-in another name, since OPA lets a query add built-ins but not replace one.
func standIn(b *ast.Builtin, f topdown.BuiltinFunc) *topdown.Builtin {
	renamed := *b
	renamed.Name = "workbench." + b.Name
	return &topdown.Builtin{Decl: &renamed, Func: f}
}

// bound makes compiled modules call the stand-ins.
func bound(compiler *ast.Compiler) (err error) {
	replaced := func(name string) bool { return bounded["workbench."+name] != nil || name == ast.InternalTestCase.Name }
	for _, module := range compiler.Modules {
		ast.WalkExprs(module, func(expr *ast.Expr) bool {
			if expr.IsCall() && replaced(expr.Operator().String()) {
				expr.Terms.([]*ast.Term)[0] = ast.MustParseTerm("workbench." + expr.Operator().String())
			}
			for _, with := range expr.With {
				for _, term := range []*ast.Term{with.Target, with.Value} {
					if ref, ok := term.Value.(ast.Ref); ok && replaced(ref.String()) {
						err = fmt.Errorf("%s: `with` cannot name %s; call it from a function of your own, and name that", expr.Location, ref)
					}
				}
			}
			return false
		})
	}
	return err
}

func text(t *ast.Term) string {
	s, _ := t.Value.(ast.String)
	return string(s)
}

func length(t *ast.Term) float64 { return float64(len(text(t))) }

func number(t *ast.Term) float64 {
	n, _ := t.Value.(ast.Number)
	f, _ := strconv.ParseFloat(string(n), 64)
	return f
}

// size is that of some values written out, which repeats the parts that they share. It stops past maxResult.
func size(terms ...*ast.Term) (total float64) {
	for _, term := range terms {
		ast.WalkTerms(term, func(t *ast.Term) bool {
			total += termSize + length(t)
			return total > maxResult
		})
	}
	return total
}

// formatted bounds a format's result. Any number in it may be a width, and a verb may name an argument again.
func formatted(format string, arguments float64) float64 {
	total := float64(len(format)) + arguments*float64(1+strings.Count(format, "["))
	for _, verb := range strings.Split(format, "%")[1:] {
		verb = verb[:len(verb)-len(strings.TrimLeft(verb, "0123456789+-#. *[]"))]
		if strings.Contains(verb, "*") || len(verb) > 3 {
			total += 2e6 // package fmt's limit on a width and a precision
		}
	}
	return total
}

// watchMemory ends ctx once the live heap has grown by limit.
func watchMemory(ctx context.Context, limit uint64) (context.Context, func()) {
	live := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	most := live() + limit
	go func() {
		for tick := time.Tick(20 * time.Millisecond); live() <= most; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			}
		}
		cancel(fmt.Errorf("the tests took more than %d MiB of memory; test with less", limit>>20))
	}()
	return ctx, func() { cancel(nil) }
}
