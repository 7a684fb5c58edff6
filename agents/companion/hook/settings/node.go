package settings

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A node is a valid JSON value that is written as it was read, unless something in it has changed.
// A nil node is an absent value, and holds nothing.
type node struct {
	// name is as it was spelt, with its quotes, for a member of an object.
	name jsontext.Value
	kind jsontext.Kind
	// raw is nil for a list or an object that is new, or whose items have changed.
	raw   jsontext.Value
	items []*node
}

func parsed(raw jsontext.Value) *node { return &node{kind: raw.Kind(), raw: raw} }

func literal(v any) *node {
	raw, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true)) // a string or a number
	return parsed(raw)
}

// open returns the items of a list, or the members of an object.
func (n *node) open() []*node {
	if n == nil {
		return nil
	}
	if n.items != nil || n.raw == nil || n.kind != '{' && n.kind != '[' {
		return n.items
	}
	dec := jsontext.NewDecoder(bytes.NewReader(n.raw))
	next := func() jsontext.Value {
		value, _ := dec.ReadValue() // the file was found valid
		return value.Clone()
	}
	for _, _ = dec.ReadToken(); dec.PeekKind() != '}' && dec.PeekKind() != ']'; {
		var name jsontext.Value
		if n.kind == '{' {
			name = next()
		}
		item := parsed(next())
		item.name, n.items = name, append(n.items, item)
	}
	return n.items
}

func (n *node) get(name string) *node {
	for _, member := range n.open() {
		if parsed(member.name).text() == name {
			return member
		}
	}
	return nil
}

// need returns a member of a kind, and makes it if it is absent or null.
func (n *node) need(name string, kind jsontext.Kind) (*node, error) {
	member := n.get(name)
	switch {
	case member == nil:
		member = &node{kind: kind}
		n.add(name, member)
	case member.kind == 'n':
		member.kind, member.raw = kind, nil
	case member.kind != kind:
		return nil, fmt.Errorf("the value of %q should start with %v", name, kind)
	}
	return member, nil
}

func (n *node) text() (s string) {
	if n != nil && n.kind == '"' {
		_ = json.Unmarshal(n.raw, &s) // it is a valid string
	}
	return s
}

func (n *node) add(name string, member *node) {
	member.name = literal(name).raw
	n.insert(len(n.open()), member)
}

func (n *node) insert(at int, item *node) { n.items, n.raw = slices.Insert(n.open(), at, item), nil }

// remove takes some items out, and reports whether that left none.
func (n *node) remove(these func(*node) bool) (emptied bool) {
	before := len(n.open())
	if before == 0 {
		return false
	}
	if n.items = slices.DeleteFunc(n.items, these); len(n.items) < before {
		n.raw = nil
	}
	return len(n.items) == 0
}

func (n *node) changed() bool {
	return n.raw == nil || slices.ContainsFunc(n.items, (*node).changed)
}

func (n *node) equal(other *node) bool {
	a, b := jsontext.Value(n.render("", 0)), jsontext.Value(other.render("", 0))
	return a.Canonicalize() == nil && b.Canonicalize() == nil && bytes.Equal(a, b)
}

func (n *node) render(indent string, depth int) string {
	if !n.changed() {
		return string(n.raw)
	}
	var items []string
	for _, item := range n.items {
		text := "\n" + strings.Repeat(indent, depth+1)
		if item.name != nil {
			text += string(item.name) + ": "
		}
		items = append(items, text+item.render(indent, depth+1))
	}
	inside := strings.Join(items, ",")
	if inside != "" {
		inside += "\n" + strings.Repeat(indent, depth)
	}
	if n.kind == '[' {
		return "[" + inside + "]"
	}
	return "{" + inside + "}"
}
