package syntax

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

func (w *typescriptWalker) importStatement(n *node) {
	if required := n.child("import_require_clause"); required != nil {
		w.binding(required.first().String(), w.imports(n, unquote(required.get("source"))))
		return
	}
	module := w.imports(n, unquote(n.get("source")))
	for part := range n.child("import_clause").parts() {
		switch part.kind {
		case "identifier":
			w.binding(part.text, module.Then("default"))
		case "namespace_import":
			w.binding(part.first().String(), module)
		default:
			for specifier := range part.parts() {
				w.binding(specifier.last().String(), module.Then(specifier.get("name").String()))
			}
		}
	}
}

func (w *typescriptWalker) exportStatement(n *node) {
	var module fact.Expr
	if source := n.get("source"); source != nil {
		module = w.imports(n, unquote(source))
	}
	if namespace := n.child("namespace_export"); namespace != nil {
		w.binding(namespace.first().String(), module)
	} else if n.says("*") {
		w.binding(fact.Everything, module)
	}
	for specifier := range n.child("export_clause").parts() {
		name, alias := specifier.get("name").String(), specifier.last().String()
		if module != nil {
			w.binding(alias, module.Then(name))
			continue
		}
		if w.markExported(name); alias != name {
			w.binding(alias, fact.Expr{name})
		}
	}

	next, unnamed := len(w.file.Symbols), &node{text: "default", offset: n.offset}
	switch value := n.get("value"); {
	case isFunction(value):
		w.function(w.declare(fact.KindFunction, unnamed, n, value.get("body")), value)
	case value.is("class"):
		w.typeDeclaration(value, unnamed)
	case value.is("identifier"):
		w.binding("default", fact.Expr{value.text})
		w.markExported(value.text)
	case value != nil:
		w.defineHolder(unnamed, n, nil, value)
	default:
		w.walk(n.get("declaration"))
	}
	for _, s := range w.file.Symbols[next:] {
		if s.Owner() == "" {
			if w.markExported(s.Name); n.says("default") && s.Name != "default" {
				w.binding("default", fact.Expr{s.Name})
			}
		}
	}
}

// markExported marks a symbol at the top of the file, with a type's members that are not private.
func (w *typescriptWalker) markExported(name string) {
	isType := false
	for i := range w.file.Symbols[1:] {
		switch s := &w.file.Symbols[i+1]; {
		case s.Name == name:
			s.Exported, isType = !w.file.Test, s.IsType()
		case isType && s.Owner() == name:
			s.Exported = !w.file.Test && !strings.HasPrefix(s.Signature, "private ") && !strings.HasPrefix(s.Base(), "#")
		}
	}
}

func (w *typescriptWalker) typeDeclaration(n, name *node) {
	if name == nil {
		name = &node{text: "class", offset: n.offset}
	}
	kind, body := fact.KindType, n.get("body")
	switch n.kind {
	case "interface_declaration":
		kind = fact.KindInterface
	case "internal_module":
		kind = fact.KindNamespace
	case "type_alias_declaration":
		body = n.get("value")
	}
	i := w.declare(kind, name, n, body)
	var bases []fact.Expr
	for _, clause := range append(slices.Collect(n.child("class_heritage").parts()), n.child("extends_type_clause")) {
		for base := range clause.parts() {
			if base.field == "value" {
				bases = append(bases, w.value(base))
			} else if !base.is("type_arguments") {
				bases = append(bases, w.annotation(base))
			}
		}
	}
	if n.is("type_alias_declaration") && !body.is("object_type") {
		w.file.Symbols[i].Yields = either(w.annotation(body), fact.Expr{fact.Unknown})
	}
	w.file.Symbols[i].Bases = bases
	w.inBody(i, func() { w.walkParts(n, "name", "body", "value") })
	if body.is("class_body", "interface_body", "object_type", "statement_block") {
		w.inMembers(i, func() { w.walkParts(body) })
	} else {
		w.inBody(i, func() { w.walk(body) })
	}
}

// member defines a method or a field. One of an object or a type without a name belongs to what holds that.
func (w *typescriptWalker) member(n *node) {
	name, isField := n.get("name"), n.is("public_field_definition", "property_signature")
	switch {
	case w.local() && isField:
		w.walkParts(n, "name")
	case w.local():
		w.lambda(n, unsupplied)
	case isField:
		w.defineHolder(name, n, n.get("type"), n.get("value"))
	case n.child("get", "set") != nil:
		w.function(w.declare(fact.KindValue, name, n, n.get("body")), n)
	default:
		w.function(w.declare(fact.KindMethod, name, n, n.get("body")), n)
	}
}

// defineHolder defines a variable or a field, whose value decides what kind of symbol it is.
func (w *typescriptWalker) defineHolder(name, whole, annotation, value *node) {
	for value.is("as_expression", "satisfies_expression", "parenthesized_expression") && (isFunction(value.first()) || value.first().is("object")) {
		value = value.first()
	}
	switch {
	case value.is("class"):
		w.typeDeclaration(value, name)
	case isFunction(value):
		i := w.declare(fact.KindFunction, name, whole, value.get("body"))
		w.inBody(i, func() { w.walk(annotation) })
		w.function(i, value)
	case value == nil && annotation.first().is("function_type"):
		w.function(w.declare(fact.KindFunction, name, whole, nil), annotation.first())
	default:
		i := w.declare(fact.KindValue, name, whole, value)
		w.file.Symbols[i].Yields = either(w.annotation(annotation), w.value(value))
		w.inBody(i, func() { w.walk(annotation) })
		if !value.is("object") {
			w.inBody(i, func() { w.walk(value) })
			return
		}
		w.inMembers(i, func() {
			for part := range value.parts() {
				switch {
				case part.is("method_definition"):
					w.member(part)
				case part.is("pair") && isFunction(part.get("value")):
					w.defineHolder(part.get("key"), part, nil, part.get("value"))
				default:
					w.inBody(i, func() { w.walk(part) })
				}
			}
		})
	}
}

func (w *typescriptWalker) declarator(n *node) {
	name, value := n.get("name"), n.get("value")
	holds := either(w.annotation(n.get("type")), w.value(value))
	switch {
	case !w.local() && len(holds) > 0 && holds[0] == fact.Module && !slices.Contains(holds, fact.Invoke):
		w.pattern(name, holds, func(name *node, e fact.Expr) { w.binding(name.text, e) })
	case name.is("identifier") && (!w.local() || isFunction(value)):
		w.defineHolder(name, n, n.get("type"), value)
	case w.local():
		w.walkParts(n, "name")
		w.pattern(name, holds, w.bind)
	default:
		w.inBody(w.scope().symbol, func() { w.walkParts(n, "name") })
		w.pattern(name, holds, func(name *node, e fact.Expr) {
			w.defineHolder(name, name, nil, nil)
			w.file.Symbols[len(w.file.Symbols)-1].Yields = e
		})
	}
}

// assignment follows variables, fields that a constructor makes, and CommonJS's exports.
func (w *typescriptWalker) assignment(n *node) (done bool) {
	left, right := n.get("left"), n.get("right")
	switch object := left.get("object").String(); {
	case left.is("identifier"):
		for _, s := range slices.Backward(w.scopes) {
			if old, ok := s.variables[left.text]; ok {
				s.variables[left.text] = either(old, w.value(right))
				break
			}
		}
	case object == "this" && w.class() != 0 && w.symbol().Base() == "constructor":
		class, name := w.class(), left.get("property")
		qualified := w.file.Symbols[class].Name + "." + name.String()
		i := slices.IndexFunc(w.file.Symbols[class:], func(s fact.Symbol) bool { return s.Name == qualified })
		if i < 0 {
			i = w.define(class, fact.KindValue, name.String(), name, left, nil) - class
		}
		w.file.Symbols[class+i].Yields = either(w.file.Symbols[class+i].Yields, w.value(right))
	case w.local():
	case (object == "exports" || object == "module.exports") && right.String() != left.get("property").String():
		w.defineHolder(left.get("property"), n, nil, right)
		w.markExported(left.get("property").String())
		return true
	case left.String() == "module.exports" && right.is("identifier"):
		w.binding("default", fact.Expr{right.text})
	}
	return false
}
