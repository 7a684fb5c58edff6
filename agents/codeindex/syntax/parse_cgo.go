//go:build cgo

package syntax

import (
	"context"
	"errors"
	"fmt"
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
	csharp "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

// Available says whether this build has the grammars, which are C.
const Available = true

const (
	// maxParse bounds recovery from errors, which can take minutes on a file that is not code.
	maxParse = 20 * time.Second
	// maxDepth bounds the recursion of everything that walks a tree.
	maxDepth = 1000
	// chunk is how much text the parser gets at once. The binding copies it each time.
	chunk = 16 << 10
)

func (g grammar) tables() unsafe.Pointer {
	return [...]func() unsafe.Pointer{
		grammarTypeScript: typescript.LanguageTypescript,
		grammarTSX:        typescript.LanguageTSX,
		grammarPython:     python.Language,
		grammarCSharp:     csharp.Language,
	}[g]()
}

// parse returns what tree there is, with the first error in it.
func parse(ctx context.Context, g grammar, text []byte) (*node, error) {
	parser, language := sitter.NewParser(), sitter.NewLanguage(g.tables())
	defer parser.Close()
	if err := parser.SetLanguage(language); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, maxParse)
	defer cancel()
	tree := parser.ParseWithOptions(func(at int, _ sitter.Point) []byte {
		return text[min(at, len(text)):min(at+chunk, len(text))]
	}, nil, &sitter.ParseOptions{ProgressCallback: func(sitter.ParseState) bool { return ctx.Err() != nil }})
	if tree == nil {
		return nil, fmt.Errorf("it did not parse within %s", maxParse)
	}
	defer tree.Close()
	c := copier{cursor: tree.Walk(), source: string(text), kinds: map[uint16]kind{}, fields: map[uint16]string{}}
	defer c.cursor.Close()
	root := c.copy(0)
	if c.err == nil && tree.RootNode().HasError() {
		c.err = errors.New("it does not parse")
	}
	return root, c.err
}

// A copier moves a tree out of C, where each look at a node would cost a call.
type copier struct {
	cursor *sitter.TreeCursor
	source string
	kinds  map[uint16]kind
	fields map[uint16]string
	err    error
}

type kind struct {
	name  string
	named bool
}

func (c *copier) copy(depth int) *node {
	from, field := c.cursor.Node(), c.cursor.FieldId()
	id := from.KindId()
	if _, known := c.kinds[id]; !known {
		c.kinds[id] = kind{from.Kind(), from.IsNamed()}
	}
	if _, known := c.fields[field]; !known {
		c.fields[field] = c.cursor.FieldName()
	}
	start, end := from.ByteRange()
	n := &node{kind: c.kinds[id].name, named: c.kinds[id].named, field: c.fields[field], text: c.source[start:end], offset: int(start)}
	if c.err == nil && (n.kind == "ERROR" || start == end && from.IsMissing()) {
		c.err = fmt.Errorf("it does not parse at line %d", from.StartPosition().Row+1)
	}
	if depth == maxDepth {
		c.err = fmt.Errorf("it nests more than %d deep", maxDepth)
	} else if c.cursor.GotoFirstChild() {
		for more := true; more; more = c.cursor.GotoNextSibling() {
			if child := c.copy(depth + 1); child.kind != "comment" {
				n.children = append(n.children, child)
			}
		}
		c.cursor.GotoParent()
	}
	return n
}
