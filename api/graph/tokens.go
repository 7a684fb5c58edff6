package graph

import (
	"fmt"
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/fabric-intelligence/fabric/api"
)

// The YAML parser's cost grows with the square of a mapping's keys, and with the length
// of the path to each value. These bound both, far above what [api.MaxNodes] nodes need.
const (
	maxKeys     = 5000
	maxKeyBytes = 128
	maxTokens   = 50000
)

// screen finds what must not reach the parser, and the token at which it starts.
func screen(tokens token.Tokens) (*token.Token, string) {
	if len(tokens) > maxTokens {
		return tokens[maxTokens], fmt.Sprintf("the file has over %d words and marks; pass long lists as inputs", maxTokens)
	}
	var (
		keys, brackets int
		indents        []int
		begun, ended   bool
		directive      int // its line
	)
	indent := func(column int) {
		if brackets > 0 {
			return
		}
		for len(indents) > 0 && indents[len(indents)-1] >= column {
			indents = indents[:len(indents)-1]
		}
		indents = append(indents, column)
	}
	for _, t := range tokens {
		switch t.Type {
		case token.CommentType:
			continue
		case token.DocumentHeaderType, token.DocumentEndType:
			ended = begun
			continue
		case token.DirectiveType:
			directive = t.Position.Line
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.SequenceEntryType, token.MappingKeyType:
			indent(t.Position.Column)
		case token.MappingValueType:
			if brackets > 0 && glued(t) {
				return t.Prev, `put a space after a key's ":", and quotes around a value that has one, as in "art:hero.png"`
			}
			if keys++; t.Prev != nil {
				t = t.Prev
			}
			if len(t.Value) > maxKeyBytes {
				return t, fmt.Sprintf("a key may have at most %d bytes", maxKeyBytes)
			}
			indent(t.Position.Column)
		default:
		}
		begun = begun || t.Position.Line != directive
		switch {
		case ended: // The parser would drop, in silence, a document that follows an empty one.
			return t, "a second YAML document starts here; give each its own file"
		case keys > maxKeys:
			return t, fmt.Sprintf("the file has over %d keys; split it", maxKeys)
		case brackets+len(indents) > api.MaxDepth:
			return t, tooDeep
		}
	}
	return nil, ""
}

// glued reports whether a colon is inside a bare word, which the lexer at times takes for a key and its value.
func glued(colon *token.Token) bool {
	before, after := colon.Prev, colon.Next
	return before != nil && after != nil && before.Indicator == token.NotIndicator && after.Indicator == token.NotIndicator &&
		strings.TrimLeft(after.Origin, " \t\n") == after.Origin
}

var tooDeep = fmt.Sprintf("it nests more than %d levels deep", api.MaxDepth)
