package graph

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/fabric-intelligence/fabric/api"
)

var top = place{line: 1, column: 1}

// readFile returns nil, having said why, if nothing more can be checked.
func (r *report) readFile(source []byte) *value {
	if len(source) > api.MaxGraphBytes {
		r.fault(top, "the file has %d bytes, over the limit of %d; split it", len(source), api.MaxGraphBytes)
		return nil
	}
	return r.readText(source)
}

func (r *report) readText(source []byte) *value {
	content, err := api.Text(source)
	if err != nil {
		r.fault(top, "%v", err)
		return nil
	}
	tokens := lexer.Tokenize(string(content))
	if t, problem := screen(tokens); t != nil {
		r.fault(placeOf(t, ""), "%s", problem)
		return nil
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		r.syntax(err)
		return nil
	}
	for _, document := range file.Docs {
		if document.Body != nil && document.Body.Type() != ast.DirectiveType {
			b := builder{report: r, anchors: map[string]*value{}}
			if v := b.build(document.Body, nil); !b.broken {
				return v
			}
			return nil
		}
	}
	r.fault(top, "the file is empty; %s", cmp.Or(r.outline, "a graph has a name, a version, an effect and nodes"))
	return nil
}

func (r *report) syntax(err error) {
	failure, ok := errors.AsType[yaml.Error](err)
	if !ok || failure.GetToken() == nil {
		r.fault(top, "it is not YAML or JSON: %.200v", err)
		return
	}
	t, advice := failure.GetToken(), ""
	for _, near := range []*token.Token{t.Prev, t} {
		if near != nil && strings.HasSuffix(near.Value, "$") {
			advice = `; inside { } or [ ], put quotes around a value with a reference, as in "${inputs.width}"`
		}
	}
	r.fault(placeOf(t, ""), "it is not YAML or JSON: %.200s%s", failure.GetMessage(), advice)
}

func placeOf(t *token.Token, node string) place {
	return place{t.Position.Line, t.Position.Column, node}
}

// A builder turns YAML's syntax tree into values.
type builder struct {
	*report
	anchors map[string]*value
	broken  bool
}

// refuse reports only the first fault of its sort, which all that encloses it would repeat.
func (b *builder) refuse(at place, format string, args ...any) *value {
	if !b.broken {
		b.fault(at, format, args...)
	}
	b.broken = true
	return &value{place: at, kind: null}
}

// nodeAt names the node that the keys from the top of the file lead into.
func nodeAt(keys []string) string {
	if len(keys) >= 2 && keys[0] == "nodes" {
		return keys[1]
	}
	return ""
}

func (b *builder) build(n ast.Node, keys []string) *value {
	v := &value{place: placeOf(n.GetToken(), nodeAt(keys)), size: 1}
	switch n := n.(type) {
	case *ast.AnchorNode:
		v = b.build(n.Value, keys)
		b.anchors[n.Name.GetToken().Value] = v
	case *ast.AliasNode:
		if anchor := b.anchors[n.Value.GetToken().Value]; anchor != nil {
			return anchor
		}
		return b.refuse(v.place, "no anchor &%.60s comes before this; put quotes around text that starts with *", n.Value.GetToken().Value)
	case *ast.MappingNode:
		b.mapping(v, n.Values, keys)
	case *ast.SequenceNode:
		v.kind = list
		for _, item := range n.Values {
			v.items = append(v.items, v.holding(b.build(item, keys)))
		}
	case *ast.TagNode:
		return b.refuse(v.place, "YAML's tags, such as %.40s, are not used; put quotes around text", n.Start.Value)
	case *ast.NullNode:
		v.kind = null
	case *ast.BoolNode:
		v.kind, v.scalar, v.spelt = boolean, n.Value, n.Token.Value
	case *ast.LiteralNode:
		v.kind, v.scalar, v.spelt = text, n.Value.Value, n.Value.Value
	case ast.ScalarNode:
		b.word(v, n.GetToken())
	default:
		return b.refuse(v.place, "this form of YAML is not used; write key: value")
	}
	switch v.size += len(v.spelt); {
	case v.size > 2*api.MaxGraphBytes:
		return b.refuse(v.place, "with its aliases expanded it is over %d bytes", 2*api.MaxGraphBytes)
	case v.depth > api.MaxDepth:
		return b.refuse(v.place, "%s", tooDeep)
	}
	return v
}

// word takes as a number only what JSON would. YAML reads 010 as 8, and 000000 as 0.
func (b *builder) word(v *value, t *token.Token) {
	v.kind, v.scalar, v.spelt = text, t.Value, t.Value
	digits := api.JSON(t.Value)
	if t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType || digits.Kind() != '0' || !digits.IsValid() {
		return
	}
	if api.CheckValue(digits) != nil {
		b.refuse(v.place, "%.40s is too large to keep exactly as a number; put quotes around it", t.Value)
		return
	}
	v.scalar, _ = decode(digits)
	v.kind = kindOf(v.scalar)
}

func (b *builder) mapping(v *value, pairs []*ast.MappingValueNode, keys []string) {
	v.kind = object
	lines := map[string]int{}
	var merged []*value
	for _, pair := range pairs {
		if pair.Key.IsMergeKey() {
			other := v.holding(b.build(pair.Value, keys))
			merged = append(merged, other.each()...)
			continue
		}
		key := b.build(pair.Key, keys)
		inner := slices.Concat(keys, []string{key.spelt})
		m := member{placeOf(pair.Key.GetToken(), nodeAt(inner)), key.spelt, v.holding(b.build(pair.Value, inner))}
		if line, repeated := lines[m.key]; repeated {
			b.fault(m.place, "%q is given twice, here and on line %d; keep one", m.key, line)
			continue
		}
		lines[m.key], v.members, v.size = m.line, append(v.members, m), v.size+key.size
	}
	if len(v.members) > 0 {
		v.line, v.column = v.members[0].line, v.members[0].column
	}
	for _, other := range merged {
		if other.kind != object {
			b.refuse(other.place, "<< takes a mapping, not %s", other.kind)
		}
		for _, m := range other.members {
			if _, given := lines[m.key]; !given {
				lines[m.key], v.members = m.line, append(v.members, m)
			}
		}
	}
}
