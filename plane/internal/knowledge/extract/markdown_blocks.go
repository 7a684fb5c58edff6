package extract

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// markdownBlocks returns the outermost blocks, with a list's items in its place, unless there are too many.
func markdownBlocks(b *builder, source []byte) (nodes []ast.Node, ok bool) {
	if bytes.Count(source, []byte("\n")) > maxBlocks {
		return nil, false
	}
	room := maxBlocks
	parsers := parser.DefaultBlockParsers()
	for i, p := range parsers {
		parsers[i].Value = bounded{p.Value.(parser.BlockParser), b, &room}
	}
	root := parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(text.NewReader(source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindList || !node.HasChildren() {
			nodes = append(nodes, node)
			continue
		}
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			nodes = append(nodes, item)
		}
	}
	return nodes, room > 0
}

// A bounded parser opens no block too many or too deep, since goldmark has no limits of its own.
type bounded struct {
	parser.BlockParser
	b    *builder
	room *int
}

func (p bounded) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	const maxDepth = 12
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	// A list must be given its items.
	if parent.Kind() != ast.KindList && depth > maxDepth {
		return nil, parser.NoChildren
	}
	if *p.room <= 0 || p.b.stopped() {
		*p.room = 0
		reader.SetPosition(0, text.NewSegment(len(reader.Source()), len(reader.Source())))
		return nil, parser.NoChildren
	}
	node, state := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		*p.room--
	}
	return node, state
}
