package syntax

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// value reduces an expression.
func (w *typescriptWalker) value(n *node) fact.Expr {
	if n == nil {
		return nil
	}
	switch n.kind {
	case "identifier":
		if n.text == "undefined" {
			return nil
		}
		return w.name(n)
	case "this":
		return fact.Expr{fact.This}
	case "super":
		return fact.Expr{fact.Super}
	case "member_expression":
		return w.value(n.get("object")).Then(n.get("property").String())
	case "subscript_expression":
		return w.value(n.get("object")).Then(fact.Element)
	case "new_expression":
		return either(w.collection(n.get("constructor"), n.get("type_arguments")), w.value(n.get("constructor")).Then(fact.Invoke))
	case "call_expression":
		callee, argument := n.get("function"), n.get("arguments").first()
		if (callee.is("import") || callee.String() == "require") && argument.is("string") {
			return w.imports(n, unquote(argument))
		}
		return w.value(callee).Then(fact.Invoke)
	case "await_expression", "parenthesized_expression", "non_null_expression", "satisfies_expression":
		return w.value(n.first())
	case "as_expression":
		if n.says("const") {
			return w.value(n.first())
		}
		return w.annotation(n.last())
	case "ternary_expression":
		return either(w.value(n.get("consequence")), w.value(n.get("alternative")))
	case "binary_expression":
		if n.says("??") || n.says("||") {
			return either(w.value(n.get("left")), w.value(n.get("right")))
		}
		return builtin()
	case "array":
		return w.value(n.first()).Then(fact.Collect)
	case "string", "template_string", "number", "regex", "true", "false":
		return builtin()
	}
	return nil
}

// annotation returns a value of the annotated type.
func (w *typescriptWalker) annotation(n *node) fact.Expr {
	if n == nil {
		return nil
	}
	switch n.kind {
	case "type_annotation", "parenthesized_type", "readonly_type":
		return w.annotation(n.first())
	case "union_type", "intersection_type":
		return either(w.annotation(n.first()), w.annotation(n.last()))
	case "array_type":
		return w.annotation(n.first()).Then(fact.Collect)
	case "this_type":
		return fact.Expr{fact.This}
	case "type_query":
		return w.value(n.first())
	case "predefined_type":
		if n.text != "any" && n.text != "unknown" && n.text != "object" {
			return builtin()
		}
	case "generic_type":
		switch n.get("name").String() {
		case "Promise", "PromiseLike", "Readonly", "Partial", "Required", "NonNullable", "Awaited", "Pick", "Omit":
			return w.annotation(n.get("type_arguments").first())
		case "ReturnType":
			return instance(w.annotation(n.get("type_arguments").first()))
		}
		return either(w.collection(n.get("name"), n.get("type_arguments")), w.annotation(n.get("name")))
	case "type_identifier", "nested_type_identifier":
		return instance(typeName(n))
	}
	return nil
}

// collection returns a value of one of the language's collections, or nil for any other type.
func (w *typescriptWalker) collection(name, arguments *node) fact.Expr {
	switch strings.TrimPrefix(name.String(), "Readonly") {
	case "Array", "Set", "Map", "WeakMap", "Record", "Iterable", "AsyncIterable":
		if element := w.annotation(arguments.last()); element != nil {
			return element.Then(fact.Collect)
		}
	}
	return nil
}

// passes returns the types that the parameters which are callbacks take.
func (w *typescriptWalker) passes(parameters *node) map[string]fact.Expr {
	passes := map[string]fact.Expr{}
	for i, p := range slices.Collect(parameters.parts()) {
		for j, inner := range slices.Collect(p.get("type").child("function_type").get("parameters").parts()) {
			// A `typeof` could lead back to the callback.
			if e := w.annotation(inner.get("type")); e != nil && !slices.ContainsFunc(e, fact.IsPassed) {
				passes[fact.Passed(i, j)] = e
			}
		}
	}
	return passes
}

func typeName(n *node) fact.Expr {
	if n.is("type_identifier") {
		return fact.Expr{fact.TypeName, n.text}
	}
	return strings.Split(n.text, ".")
}
