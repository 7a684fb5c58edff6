package engine

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const (
	// maxResult bounds, in bytes, what one call of a built-in makes. A time limit cannot interrupt a call.
	maxResult = 64 << 20
	// termSize is about what a value takes besides its text.
	termSize = 64
)

// estimates bound the built-ins whose result can be far larger than the memory that their arguments take.
var estimates = map[string]func(args []*ast.Term) float64{
	"numbers.range":      span,
	"numbers.range_step": func(args []*ast.Term) float64 { return span(args) / max(1, numberIn(args[2])) },
	"concat":             func(args []*ast.Term) float64 { return sizeOf(args[1], termSize+lengthOf(args[0]), 0) },
	"replace": func(args []*ast.Term) float64 {
		return lengthOf(args[0]) + float64(strings.Count(stringIn(args[0]), stringIn(args[1])))*lengthOf(args[2])
	},
	"strings.replace_n": func(args []*ast.Term) float64 { return (1 + longest(args[0])) * (1 + lengthOf(args[1])) },
	"regex.replace":     func(args []*ast.Term) float64 { return (1 + lengthOf(args[0])) * (1 + lengthOf(args[2])) },
	"sprintf":           func(args []*ast.Term) float64 { return formatted(stringIn(args[0]), sizeOf(args[1], termSize, 0)) },
	"json.marshal_with_options": func(args []*ast.Term) float64 {
		return sizeOf(args[0], termSize*(1+longest(args[1])), 0)
	},
	"array.flatten": written, "json.marshal": written, "yaml.marshal": written, "urlquery.encode_object": written,
	"internal.template_string": written, "internal.print": written,
}

// OPA has one table of built-ins for the process, so these bounds hold for gates, apps and tests alike.
func init() {
	for name, estimate := range estimates {
		original := topdown.GetBuiltin(name)
		topdown.RegisterBuiltinFunc(name, func(ctx topdown.BuiltinContext, args []*ast.Term, iter func(*ast.Term) error) error {
			if estimate(args) <= maxResult {
				return original(ctx, args, iter)
			}
			message := fmt.Sprintf("%s could make more than %d MiB here", strings.TrimPrefix(name, "internal."), maxResult>>20)
			return topdown.Halt{Err: &topdown.Error{Code: topdown.BuiltinErr, Message: message, Location: ctx.Location}}
		})
	}
}

func span(args []*ast.Term) float64    { return termSize * math.Abs(numberIn(args[0])-numberIn(args[1])) }
func written(args []*ast.Term) float64 { return sizeOf(args[0], termSize, 0) }
func lengthOf(t *ast.Term) float64     { return float64(len(stringIn(t))) }

func stringIn(t *ast.Term) string {
	s, _ := t.Value.(ast.String)
	return string(s)
}

func numberIn(t *ast.Term) float64 {
	n, _ := t.Value.(ast.Number)
	f, _ := strconv.ParseFloat(string(n), 64)
	return f
}

// longest is the length of the longest text in an object.
func longest(t *ast.Term) (most float64) {
	if object, ok := t.Value.(ast.Object); ok {
		object.Foreach(func(_, value *ast.Term) { most = max(most, lengthOf(value)) })
	}
	return most
}

// sizeOf adds to total the size of a value written out, which repeats the parts that it shares, at so
// much for each part. It stops past maxResult.
func sizeOf(t *ast.Term, each, total float64) float64 {
	if total += each + lengthOf(t); total > maxResult {
		return total
	}
	switch value := t.Value.(type) {
	case *ast.Array:
		for i := 0; i < value.Len() && total <= maxResult; i++ {
			total = sizeOf(value.Elem(i), each, total)
		}
	case ast.Set:
		for _, item := range value.Slice() {
			total = sizeOf(item, each, total)
		}
	case ast.Object:
		for _, name := range value.Keys() {
			total = sizeOf(value.Get(name), each, sizeOf(name, 1, total))
		}
	}
	return total
}

// formatted bounds a format's result. A verb may have a width, and may name an argument again.
func formatted(format string, arguments float64) float64 {
	total := float64(len(format)) + arguments*float64(1+strings.Count(format, "["))
	_, verbs, _ := strings.Cut(format, "%")
	for verb := range strings.SplitSeq(verbs, "%") {
		flags := verb[:len(verb)-len(strings.TrimLeft(verb, "0123456789+-#. *[]"))]
		if strings.Contains(flags, "*") || len(strings.Trim(flags, "+-#. ")) > 4 {
			total += 2e7 // past package fmt's limit on a width and a precision
		} else if len(flags) > 2 {
			total += 1e4
		}
	}
	return total
}
