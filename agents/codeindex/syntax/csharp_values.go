package syntax

import "github.com/fabric-intelligence/fabric/agents/codeindex/fact"

// value reduces an expression.
func (w *csharpWalker) value(n *node) fact.Expr {
	if n == nil {
		return nil
	}
	switch n.kind {
	case "identifier", "generic_name":
		return w.name(simpleName(n))
	case "this":
		return fact.Expr{fact.This}
	case "base":
		return fact.Expr{fact.Super}
	case "member_access_expression":
		return w.value(n.get("expression")).Then(simpleName(n.get("name")).String())
	case "conditional_access_expression":
		if n.last().is("member_binding_expression") {
			return w.value(n.get("condition")).Then(simpleName(n.last().get("name")).String())
		}
	case "element_access_expression":
		return w.value(n.get("expression")).Then(fact.Element)
	case "invocation_expression":
		return w.value(n.get("function")).Then(fact.Invoke)
	case "object_creation_expression", "array_creation_expression", "cast_expression":
		return w.annotation(n.get("type"))
	case "as_expression":
		return w.annotation(n.get("right"))
	case "await_expression", "parenthesized_expression", "postfix_unary_expression":
		return w.value(n.first())
	case "conditional_expression":
		return either(w.value(n.get("consequence")), w.value(n.get("alternative")))
	case "binary_expression":
		if n.says("??") {
			return w.value(n.get("left"))
		}
	case "predefined_type", "string_literal", "interpolated_string_expression", "integer_literal", "real_literal", "boolean_literal":
		return builtin()
	}
	return nil
}

// annotation returns a value of a type.
func (w *csharpWalker) annotation(n *node) fact.Expr {
	switch {
	case n.is("predefined_type"):
		return builtin()
	case n.is("nullable_type", "ref_type"):
		return w.annotation(n.get("type"))
	case n.is("array_type"):
		return w.annotation(n.get("type")).Then(fact.Collect)
	case n.is("generic_name"):
		switch argument := n.child("type_argument_list").last(); simpleName(n).String() {
		case "Task", "ValueTask":
			return w.annotation(argument)
		case "List", "IList", "IReadOnlyList", "IEnumerable", "IAsyncEnumerable", "ICollection", "IReadOnlyCollection", "HashSet", "ISet",
			"Queue", "Stack", "Dictionary", "IDictionary", "IReadOnlyDictionary":
			return w.annotation(argument).Then(fact.Collect)
		}
	}
	return instance(csharpTypeName(n))
}

// simpleName returns the identifier in Name or Name<T>.
func simpleName(n *node) *node {
	if n.is("generic_name") && n.first() != nil {
		return n.first()
	}
	return n
}

func csharpTypeName(n *node) fact.Expr {
	switch {
	case n.is("identifier", "generic_name"):
		return fact.Expr{fact.TypeName, simpleName(n).text}
	case n.is("qualified_name"):
		return csharpTypeName(n.get("qualifier")).Then(simpleName(n.get("name")).String())
	case n.is("nullable_type"):
		return csharpTypeName(n.get("type"))
	}
	return nil
}
