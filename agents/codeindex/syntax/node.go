package syntax

import (
	"iter"
	"slices"
)

// A node is one of a syntax tree. Its methods take nil, since a broken file may lack any part.
type node struct {
	kind, field, text string
	// named is false for punctuation and keywords.
	named    bool
	offset   int
	children []*node
}

func (n *node) is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.kind) }

func (n *node) String() string {
	if n == nil {
		return ""
	}
	return n.text
}

func (n *node) find(match func(*node) bool) *node {
	if n != nil {
		if i := slices.IndexFunc(n.children, match); i >= 0 {
			return n.children[i]
		}
	}
	return nil
}

// get returns the child in a field.
func (n *node) get(field string) *node { return n.find(func(c *node) bool { return c.field == field }) }

// child returns the first child of one of the kinds.
func (n *node) child(kinds ...string) *node {
	return n.find(func(c *node) bool { return c.is(kinds...) })
}

// says reports whether a child is this keyword.
func (n *node) says(word string) bool {
	return n.find(func(c *node) bool { return c.text == word }) != nil
}

// parts yields the named children.
func (n *node) parts() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		n.find(func(c *node) bool { return c.named && !yield(c) })
	}
}

func (n *node) first() *node { return n.find(func(c *node) bool { return c.named }) }

func (n *node) last() (last *node) {
	for last = range n.parts() {
		continue
	}
	return last
}
