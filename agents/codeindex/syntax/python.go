package syntax

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

type pythonWalker struct{ *walker }

func (w *pythonWalker) visit(n *node) bool {
	switch n.kind {
	case "import_statement", "import_from_statement":
		w.importStatement(n)
	case "decorated_definition":
		w.definition(n.get("definition"), n)
	case "class_definition", "function_definition":
		w.definition(n, n)
	case "lambda":
		w.inBody(w.scope().symbol, func() {
			w.parameters(n.get("parameters"), nil, nil)
			w.walk(n.get("body"))
		})
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		w.inBody(w.scope().symbol, func() {
			w.walkParts(n, "body")
			w.walk(n.get("body"))
		})
	case "for_statement", "for_in_clause":
		w.walk(n.get("right"))
		w.assign(n.get("left"), w.value(n.get("right")).Then(fact.Element), nil)
		w.walkParts(n, "left", "right")
	case "assignment":
		w.assignment(n)
	case "named_expression":
		w.walk(n.get("value"))
		w.bind(n.get("name"), w.value(n.get("value")))
	case "as_pattern":
		// Most context managers give themselves.
		w.walk(n.first())
		w.assign(n.get("alias").first(), w.value(n.first()), nil)
	case "return_statement":
		w.walkParts(n)
		w.returns(w.value(n.first()))
	case "yield":
		if w.walkParts(n); w.symbol().Fixture {
			w.returns(w.value(n.first()))
		}
	case "keyword_argument":
		w.walk(n.get("value"))
	case "call":
		w.named(fact.Call, n.get("function"))
		w.walk(n.get("arguments"))
	case "decorator":
		w.named(fact.Call, n.first())
	case "identifier", "attribute":
		w.named(fact.Use, n)
	default:
		return n.is("global_statement", "nonlocal_statement", "future_import_statement")
	}
	return true
}

func (w *pythonWalker) named(kind string, n *node) {
	switch {
	case n.is("identifier"):
		w.mentionName(kind, n)
	case n.is("attribute"):
		w.walk(n.get("object"))
		w.mention(kind, n.get("attribute"), w.value(n))
	default:
		w.walk(n)
	}
}

func (w *pythonWalker) importStatement(n *node) {
	var from fact.Expr
	if module := n.get("module_name"); module != nil {
		from = w.imports(n, module.text)
	}
	for part := range n.parts() {
		name, alias := part, part
		if part.is("aliased_import") {
			name, alias = part.get("name"), part.get("alias")
		}
		switch {
		case part.is("wildcard_import"):
			w.binding(fact.Everything, from)
		case part.field != "name":
		case from != nil:
			w.binding(alias.String(), from.Then(name.String()))
		case alias != name:
			w.binding(alias.String(), w.imports(n, name.String()))
		default:
			w.imports(n, name.text)
			w.binding(name.first().String(), fact.Expr{fact.Module, name.first().String()})
		}
	}
}

// definition handles a class or a function, which whole holds with its decorators.
func (w *pythonWalker) definition(n, whole *node) {
	if n == nil {
		return
	}
	var decorators, parametrized []string
	var isFixture bool
	for d := range whole.parts() {
		if d.is("decorator") {
			decorators = append(decorators, d.text[strings.LastIndexAny(d.text, "@.")+1:])
			callee, arguments, _ := strings.Cut(d.text, "(")
			isFixture = isFixture || strings.HasSuffix(strings.TrimSpace(callee), "fixture")
			if strings.HasSuffix(callee, "parametrize") && arguments != "" {
				parametrized = append(parametrized, namesIn(d.first().get("arguments").first())...)
			}
		}
	}
	name, kind, inClass := n.get("name"), fact.KindFunction, w.symbol().IsType()
	switch {
	case n.is("class_definition"):
		kind = fact.KindType
	case w.file.Test && strings.HasPrefix(name.String(), "test") && !w.local() && !isFixture:
		kind = fact.KindTest
	case slices.ContainsFunc(decorators, func(d string) bool { return d == "property" || d == "cached_property" || d == "setter" }):
		kind = fact.KindValue
	}
	i := w.declare(kind, name, n, n.get("body"))
	w.file.Symbols[i].Start, w.file.Symbols[i].Fixture = w.lineAt(whole.offset), isFixture
	w.export(i, public(name.String()))
	if kind == fact.KindType {
		for base := range n.get("superclasses").parts() {
			if base.is("subscript") {
				base = base.get("value")
			}
			if !base.is("keyword_argument") {
				w.file.Symbols[i].Bases = append(w.file.Symbols[i].Bases, w.value(base))
			}
		}
	}
	w.inBody(i, func() {
		if whole != n {
			w.walkParts(whole, "definition")
		}
		w.walk(n.get("superclasses"))
	})
	if kind == fact.KindType {
		w.inMembers(i, func() { w.walk(n.get("body")) })
		return
	}
	var self fact.Expr
	if inClass && !slices.Contains(decorators, "staticmethod") {
		self = fact.Expr{fact.This}
	}
	w.inBody(i, func() {
		w.symbol().Yields = w.annotation(n.get("return_type"))
		w.walk(n.get("return_type"))
		w.parameters(n.get("parameters"), self, parametrized)
		w.walk(n.get("body"))
	})
}

// namesIn splits "a, b" and ["a", "b"] alike.
func namesIn(n *node) []string {
	return strings.FieldsFunc(n.String(), func(r rune) bool { return strings.ContainsRune(" \t\n,\"'()[]", r) })
}

func public(name string) bool { return !strings.HasPrefix(name, "_") || strings.HasSuffix(name, "__") }

// parameters binds each to its annotation, and the first to self if there is one.
// Any other of a test or a fixture asks for a fixture, unless it has a default or is among the parametrized names.
func (w *pythonWalker) parameters(list *node, self fact.Expr, parametrized []string) {
	byPytest := (w.symbol().Kind == fact.KindTest || w.symbol().Fixture) && list.is("parameters")
	for p := range list.parts() {
		w.walk(p.get("type"))
		w.walk(p.get("value"))
		name, value := p, either(self, w.annotation(p.get("type")))
		if !p.is("identifier", "list_splat_pattern", "dictionary_splat_pattern") {
			name = p.first()
		}
		if name.is("list_splat_pattern", "dictionary_splat_pattern") {
			name, value = name.first(), value.Then(fact.Collect)
		}
		if byPytest && value == nil && p.is("identifier") && !slices.Contains(parametrized, p.text) {
			value = fact.Expr{fact.Fixture, p.text}
		}
		w.bind(name, value)
		self = nil
	}
}

func (w *pythonWalker) assignment(n *node) {
	left, value := n.get("left"), either(w.annotation(n.get("type")), w.value(n.get("right")))
	if w.local() || !left.is("identifier") {
		w.walkParts(n, "left")
		w.assign(left, value, n)
		return
	}
	i := w.declare(fact.KindValue, left, n, n.get("right"))
	w.file.Symbols[i].Yields = value
	w.export(i, public(left.text))
	w.inBody(i, func() { w.walkParts(n, "left") })
}

// assign binds a variable, or defines the field in self.name = value.
func (w *pythonWalker) assign(target *node, value fact.Expr, statement *node) {
	switch {
	case target.is("identifier"):
		// What is known of a variable outlasts an assignment that says nothing, such as x = None.
		w.bind(target, either(value, w.scope().variables[target.text]))
	case target.is("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "list_splat_pattern"):
		for part := range target.parts() {
			w.assign(part, nil, statement)
		}
	case target.is("attribute") && statement != nil && w.class() != 0 && slices.Equal(w.value(target.get("object")), fact.Expr{fact.This}):
		class, name := w.class(), target.get("attribute")
		qualified := w.file.Symbols[class].Name + "." + name.String()
		i := slices.IndexFunc(w.file.Symbols[class:], func(s fact.Symbol) bool { return s.Name == qualified })
		if i < 0 {
			i = w.define(class, fact.KindValue, name.String(), name, target, nil) - class
		}
		if field := &w.file.Symbols[class+i]; field.Kind == fact.KindValue {
			field.Yields = either(field.Yields, value)
		}
		w.walk(target)
	default:
		w.walk(target)
	}
}
