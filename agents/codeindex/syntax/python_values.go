package syntax

import (
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// value reduces an expression.
func (w *pythonWalker) value(n *node) fact.Expr {
	if n == nil {
		return nil
	}
	switch n.kind {
	case "identifier":
		return w.name(n)
	case "attribute":
		return w.value(n.get("object")).Then(n.get("attribute").String())
	case "call":
		switch callee := n.get("function"); callee.String() {
		case "super":
			return fact.Expr{fact.Super}
		case "cast", "typing.cast", "t.cast":
			return w.annotation(n.get("arguments").first())
		case "list", "sorted", "reversed", "tuple", "set", "iter":
			return w.value(n.get("arguments").first()).Then(fact.Element, fact.Collect)
		default:
			return w.value(callee).Then(fact.Invoke)
		}
	case "subscript":
		if n.get("subscript").is("slice") {
			return w.value(n.get("value"))
		}
		return w.value(n.get("value")).Then(fact.Element)
	case "await", "parenthesized_expression":
		return w.value(n.first())
	case "assignment":
		return w.value(n.get("right"))
	case "boolean_operator", "conditional_expression":
		return either(w.value(n.first()), w.value(n.last()))
	case "list", "set", "tuple":
		return w.value(n.first()).Then(fact.Collect)
	case "dictionary", "list_comprehension", "set_comprehension", "dictionary_comprehension":
		return fact.Expr{fact.Unknown, fact.Collect}
	case "string", "concatenated_string", "integer", "float", "true", "false":
		return builtin()
	}
	return nil
}

// annotation returns a value of the annotated type.
func (w *pythonWalker) annotation(n *node) fact.Expr {
	if n == nil {
		return nil
	}
	switch n.kind {
	case "type", "parenthesized_expression":
		return w.annotation(n.first())
	case "union_type", "binary_operator":
		return either(w.annotation(n.first()), w.annotation(n.last()))
	case "generic_type":
		return w.generic(n.first(), n.last().first(), n.last().last())
	case "subscript":
		return w.generic(n.get("value"), n.get("subscript"), n.last())
	case "string":
		return annotatedName(n.child("string_content").String())
	case "identifier", "attribute", "member_type":
		return annotatedName(n.text)
	}
	return nil
}

func annotatedName(dotted string) fact.Expr {
	switch name := strings.Split(dotted, "."); {
	case strings.ContainsAny(dotted, "[|( "), name[len(name)-1] == "Any", dotted == "object", dotted == "":
		return nil
	case name[len(name)-1] == "Self":
		return fact.Expr{fact.This}
	default:
		return instance(name)
	}
}

func (w *pythonWalker) generic(base, first, last *node) fact.Expr {
	name := base.String()
	switch strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]) {
	case "optional", "union", "final", "classvar", "annotated", "awaitable", "type":
		return w.annotation(first)
	case "list", "set", "frozenset", "deque", "tuple", "sequence", "mutablesequence", "collection", "iterable", "iterator", "asynciterable", "asynciterator", "generator":
		return w.annotation(first).Then(fact.Collect)
	case "dict", "defaultdict", "mapping", "mutablemapping":
		return w.annotation(last).Then(fact.Collect)
	}
	return w.annotation(base)
}
