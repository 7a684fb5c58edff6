package syntax

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

type csharpWalker struct{ *walker }

func (w *csharpWalker) visit(n *node) bool {
	switch n.kind {
	case "using_directive":
		w.using(n)
	case "namespace_declaration", "file_scoped_namespace_declaration":
		outer := w.namespace
		w.namespace = strings.TrimPrefix(outer+"."+n.get("name").String(), ".")
		if w.walkParts(n, "name"); n.get("body") != nil {
			w.namespace = outer
		}
	case "class_declaration", "struct_declaration", "record_declaration", "interface_declaration", "enum_declaration":
		w.typeDeclaration(n)
	case "method_declaration", "constructor_declaration", "local_function_statement", "property_declaration":
		w.member(n)
	case "field_declaration", "event_field_declaration":
		w.variables(n.child("variable_declaration"), n)
	case "variable_declaration":
		w.variables(n, nil)
	case "global_statement":
		// Top-level statements share their variables.
		if !w.local() {
			w.scopes = append(w.scopes, scope{variables: map[string]fact.Expr{}})
		}
		return false
	case "block", "lambda_expression", "anonymous_method_expression", "operator_declaration", "conversion_operator_declaration", "indexer_declaration":
		w.inBody(w.scope().symbol, func() { w.walkParts(n) })
	case "implicit_parameter":
		w.bind(n, nil)
	case "parameter", "declaration_pattern", "declaration_expression", "catch_declaration":
		w.walkParts(n, "name")
		w.bind(n.get("name"), w.annotation(n.get("type")))
	case "foreach_statement":
		w.walkParts(n, "left", "body")
		w.bind(n.get("left"), either(w.annotation(n.get("type")), w.value(n.get("right")).Then(fact.Element)))
		w.walk(n.get("body"))
	case "invocation_expression":
		w.named(fact.Call, n.get("function"))
		w.walk(n.get("arguments"))
	case "object_creation_expression":
		w.typeMention(fact.Call, n.get("type"))
		w.walk(n.get("arguments"))
		for part := range n.get("initializer").parts() {
			if left := part.get("left"); part.is("assignment_expression") && left.is("identifier") {
				w.mention(fact.Use, left, w.value(n).Then(left.text))
				part = part.get("right")
			}
			w.walk(part)
		}
	case "constructor_initializer":
		if n.says("base") {
			w.refer(fact.Call, n, fact.Expr{fact.Super, "constructor"})
		}
		return false
	case "argument":
		w.walkParts(n, "name")
	case "identifier", "generic_name", "qualified_name", "member_access_expression", "conditional_access_expression":
		if n.field == "type" || n.field == "returns" || n.is("qualified_name") {
			w.typeMention(fact.Use, n)
		} else {
			w.named(fact.Use, n)
		}
	default:
		return false
	}
	return true
}

func (w *csharpWalker) named(kind string, n *node) {
	switch {
	case n.is("identifier", "generic_name"):
		w.mentionName(kind, simpleName(n))
		w.walk(n.child("type_argument_list"))
	case n.is("member_access_expression"), n.is("conditional_access_expression") && n.last().is("member_binding_expression"):
		name := n.get("name")
		if name == nil {
			name = n.last().get("name")
		}
		w.walk(n.children[0])
		w.mention(kind, simpleName(name), w.value(n))
		w.walk(name.child("type_argument_list"))
	case n.is("conditional_access_expression"):
		w.walkParts(n)
	default:
		w.walk(n)
	}
}

func (w *csharpWalker) typeMention(kind string, n *node) {
	if name := csharpTypeName(n); name != nil {
		w.refer(kind, n, name)
		w.walk(n.child("type_argument_list"))
	}
}

func (w *csharpWalker) using(n *node) {
	name := fact.Everything
	if alias := n.get("name"); alias != nil && alias != n.last() {
		name = alias.text
	} else if n.says("global") {
		name = fact.EverythingEverywhere
	}
	w.binding(name, w.imports(n, n.last().String()))
}

func (w *csharpWalker) typeDeclaration(n *node) {
	kind := fact.KindType
	if n.is("interface_declaration") {
		kind = fact.KindInterface
	}
	w.scopes[len(w.scopes)-1].variables = nil // top-level statements end here
	i := w.declare(kind, n.get("name"), n, n.get("body"))
	w.export(i, w.visible(n))
	w.inMembers(i, func() {
		for base := range n.child("base_list").parts() {
			if base.is("primary_constructor_base_type") {
				base = base.get("type")
			}
			if name := csharpTypeName(base); name != nil {
				w.symbol().Bases = append(w.symbol().Bases, name)
			}
		}
		for p := range n.child("parameter_list").parts() {
			field := w.declare(fact.KindValue, p.get("name"), p, nil)
			w.file.Symbols[field].Yields = w.annotation(p.get("type"))
		}
		w.walkParts(n, "name")
	})
}

func (w *csharpWalker) visible(n *node) bool {
	return n.says("public") || n.says("protected") || w.symbol().Kind == fact.KindInterface
}

func (w *csharpWalker) member(n *node) {
	kind, name, body := fact.KindFunction, n.get("name"), n.get("body")
	switch {
	case name == nil:
		return
	case n.is("property_declaration"):
		kind, body = fact.KindValue, n.child("accessor_list", "arrow_expression_clause")
	case n.is("constructor_declaration"):
		name = &node{text: "constructor", offset: name.offset}
	case hasTestAttribute(n):
		kind, w.file.Test = fact.KindTest, true
	}
	i := w.declare(kind, name, n, body)
	w.export(i, w.visible(n))
	w.inBody(i, func() {
		w.symbol().Yields = either(w.annotation(n.get("returns")), w.annotation(n.get("type")))
		w.symbol().Extension = n.get("parameters").first().says("this")
		w.walkParts(n, "name")
	})
}

// hasTestAttribute knows those of xUnit, NUnit, MSTest and Unity.
func hasTestAttribute(n *node) bool {
	return n.find(func(list *node) bool {
		return list.is("attribute_list") && list.find(func(attribute *node) bool {
			name := attribute.get("name").String()
			name = strings.TrimSuffix(name[strings.LastIndexByte(name, '.')+1:], "Attribute")
			return slices.Contains([]string{"Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod", "UnityTest"}, name)
		}) != nil
	}) != nil
}

// variables binds locals, or defines the fields of a field's declaration.
func (w *csharpWalker) variables(n, field *node) {
	declared := n.get("type")
	for declarator := range n.parts() {
		if !declarator.is("variable_declarator") {
			continue
		}
		name, value := declarator.get("name"), either(w.annotation(declared), w.value(declarator.last()))
		walk := func() {
			if declarator.last().is("implicit_object_creation_expression") {
				w.typeMention(fact.Call, declared)
			} else {
				w.walk(declared)
			}
			w.walkParts(declarator, "name")
		}
		if field == nil {
			walk()
			w.bind(name, value)
			continue
		}
		i := w.declare(fact.KindValue, name, field, declarator.child("="))
		w.file.Symbols[i].Yields = value
		w.export(i, w.visible(field))
		w.inBody(i, walk)
	}
}
