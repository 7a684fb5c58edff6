package graph

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// Spell quotes text, and spells a literal "${" as a graph's file does, so that it cannot pass for a reference.
func Spell(e api.Expr) string {
	literal := strings.NewReplacer("${", "$${").Replace
	if e.Holes != nil {
		return framed(Sketch(e, func(hole api.Expr) any { return hole }))
	}
	if e.Text == nil {
		return literal(string(e.Literal)) + reference(e.Ref)
	}
	var text strings.Builder
	for _, part := range e.Text {
		text.WriteString(literal(part.Literal) + reference(part.Ref))
	}
	return strconv.Quote(text.String())
}

// framed spells a list or an object that has expressions in it.
func framed(value any) string {
	var parts []string
	switch value := value.(type) {
	case api.Expr:
		return Spell(value)
	case []any:
		for _, item := range value {
			parts = append(parts, framed(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, framed(name)+": "+framed(value[name]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	literal, _ := api.Canonical(value) // It was decoded from JSON.
	return Spell(api.Expr{Literal: literal})
}

func reference(ref api.Ref) string {
	if len(ref) == 0 {
		return ""
	}
	return "${" + strings.Join(ref, ".") + "}"
}

// Origins returns the inputs and the steps that some expressions refer to, each once and in order of name.
func Origins(exprs ...api.Expr) (inputs, steps []string) {
	for _, ref := range refs(exprs...) {
		switch ref[0] {
		case "inputs":
			inputs = append(inputs, ref[1])
		case "item", "loop", "run":
		default:
			steps = append(steps, ref[0])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(inputs))), slices.Compact(slices.Sorted(slices.Values(steps)))
}

// Exprs returns all that a node evaluates.
func Exprs(n api.Node) []api.Expr {
	exprs := []api.Expr{{Ref: n.Each}}
	for _, c := range slices.Concat(n.When, n.Checks) {
		exprs = append(exprs, c.Left, c.Right)
	}
	for _, s := range slices.Concat(n.Steps, n.Rollback) {
		exprs = slices.AppendSeq(exprs, maps.Values(s.With))
	}
	return exprs
}
