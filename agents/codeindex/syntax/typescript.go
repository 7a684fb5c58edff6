package syntax

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

type typescriptWalker struct{ *walker }

func (w *typescriptWalker) visit(n *node) bool {
	switch n.kind {
	case "import_statement":
		w.importStatement(n)
	case "export_statement":
		w.exportStatement(n)
	case "class_declaration", "abstract_class_declaration", "class", "interface_declaration", "type_alias_declaration", "enum_declaration", "internal_module":
		w.typeDeclaration(n, n.get("name"))
	case "function_declaration", "generator_function_declaration", "function_signature":
		w.function(w.declare(fact.KindFunction, n.get("name"), n, n.get("body")), n)
	case "method_definition", "method_signature", "abstract_method_signature", "public_field_definition", "property_signature":
		w.member(n)
	case "arrow_function", "function_expression", "generator_function", "function_type", "catch_clause":
		w.lambda(n, unsupplied)
	case "variable_declarator":
		w.declarator(n)
	case "assignment_expression":
		return w.assignment(n)
	case "statement_block", "for_statement":
		w.inBody(w.scope().symbol, func() { w.walkParts(n) })
	case "for_in_statement":
		w.walk(n.get("right"))
		w.inBody(w.scope().symbol, func() {
			w.pattern(n.get("left"), w.value(n.get("right")).Then(fact.Element), w.bind)
			w.walk(n.get("body"))
		})
	case "return_statement":
		w.walkParts(n)
		if !w.insideLambda() {
			w.returns(w.value(n.first()))
		}
	case "call_expression":
		w.call(n)
	case "new_expression":
		w.named(fact.Call, n.get("constructor"))
		w.walk(n.get("type_arguments"))
		w.arguments(n.get("constructor"), n.get("arguments"))
	case "jsx_opening_element", "jsx_self_closing_element":
		if name := n.get("name"); name.String() != strings.ToLower(name.String()) {
			w.named(fact.Call, name)
		}
		w.walkParts(n, "name")
	case "identifier", "shorthand_property_identifier", "member_expression":
		w.named(fact.Use, n)
	case "type_identifier", "nested_type_identifier":
		w.refer(fact.Use, n, typeName(n))
	default:
		return n.is("jsx_closing_element")
	}
	return true
}

func (w *typescriptWalker) named(kind string, n *node) {
	switch {
	case n.is("identifier", "shorthand_property_identifier"):
		w.mentionName(kind, n)
	case n.is("member_expression"):
		w.walk(n.get("object"))
		w.mention(kind, n.get("property"), w.value(n))
	case n.is("super"):
		w.refer(kind, n, fact.Expr{fact.Super, "constructor"})
	case n.is("await_expression", "non_null_expression"): // the grammar reads `await f<T>()` as a call of `await f`
		w.named(kind, n.first())
	default:
		w.walk(n)
	}
}

func (w *typescriptWalker) call(n *node) {
	callee, arguments := n.get("function"), n.get("arguments")
	runner, _, _ := strings.Cut(callee.String(), ".")
	if title := arguments.first(); (runner == "test" || runner == "it") && title.is("string", "template_string") && isFunction(arguments.last()) && !strings.Contains(callee.text, "describe") {
		w.file.Test = true
		i := w.define(w.scope().symbol, fact.KindTest, unquote(title), title, n, arguments.last())
		w.file.Symbols[i].Signature = ""
		w.inBody(i, func() { w.walkParts(n) })
		return
	}
	w.value(n) // notes a require
	w.named(fact.Call, callee)
	w.walk(n.get("type_arguments"))
	w.arguments(callee, arguments)
}

// arguments walks a call's. A callback's parameters are what the callee says that it passes.
func (w *typescriptWalker) arguments(callee, list *node) {
	if !list.is("arguments") {
		w.walk(list)
		return
	}
	for i, argument := range slices.Collect(list.parts()) {
		if !isFunction(argument) {
			w.walk(argument)
			continue
		}
		w.lambda(argument, func(parameter int) fact.Expr {
			if parameter == 0 && slices.Contains([]string{"map", "forEach", "filter", "find", "some", "every", "flatMap"}, callee.get("property").String()) {
				return w.value(callee.get("object")).Then(fact.Element)
			}
			return w.value(callee).Then(fact.Passed(i, parameter))
		})
	}
}

// A supply says what each parameter of a function is given.
type supply func(parameter int) fact.Expr

func unsupplied(int) fact.Expr { return nil }

func isFunction(n *node) bool {
	return n.is("arrow_function", "function_expression", "generator_function")
}

func unquote(n *node) string { return strings.Trim(n.String(), "\"'`") }

// lambdaMark is a variable that only the scope of a nameless function has.
const lambdaMark = "=>"

func (w *typescriptWalker) insideLambda() bool {
	for _, s := range slices.Backward(w.scopes) {
		if _, marked := s.variables[lambdaMark]; marked || s.symbol != w.scope().symbol {
			return s.symbol == w.scope().symbol
		}
	}
	return false
}

func (w *typescriptWalker) lambda(n *node, given supply) {
	w.inBody(w.scope().symbol, func() {
		w.scope().variables[lambdaMark] = nil
		w.signatureAndBody(n, given)
	})
}

func (w *typescriptWalker) function(symbol int, n *node) {
	w.inBody(symbol, func() {
		w.symbol().Yields = w.annotation(n.get("return_type"))
		w.symbol().Passes = w.passes(n.get("parameters"))
		w.signatureAndBody(n, unsupplied)
		if body := n.get("body"); !body.is("statement_block") {
			w.returns(w.value(body))
		}
	})
}

func (w *typescriptWalker) signatureAndBody(n *node, given supply) {
	w.pattern(n.get("parameter"), given(0), w.bind)
	for position, p := range slices.Collect(n.get("parameters").parts()) {
		w.walkParts(p, "pattern")
		value := either(w.annotation(p.get("type")), either(w.value(p.get("value")), given(position)))
		w.pattern(p.get("pattern"), value, w.bind)
		if name := p.get("pattern"); w.class() != 0 && (p.child("accessibility_modifier") != nil || p.says("readonly")) {
			i := w.define(w.class(), fact.KindValue, name.String(), name, p, nil)
			w.file.Symbols[i].Yields = value
		}
	}
	w.walkParts(n, "name", "parameter", "parameters")
}

// pattern gives bind each name in a destructuring, with its part of value.
func (w *typescriptWalker) pattern(n *node, value fact.Expr, bind func(*node, fact.Expr)) {
	switch {
	case n.is("identifier"):
		bind(n, value)
	case n.is("shorthand_property_identifier_pattern"):
		bind(n, value.Then(n.text))
	case n.is("pair_pattern"):
		w.pattern(n.get("value"), value.Then(n.get("key").String()), bind)
	case n.is("assignment_pattern", "object_assignment_pattern"):
		w.walk(n.get("right"))
		w.pattern(n.get("left"), value, bind)
	case n.is("object_pattern", "array_pattern", "rest_pattern"):
		if !n.is("object_pattern") {
			value = nil
		}
		for part := range n.parts() {
			w.pattern(part, value, bind)
		}
	}
}
