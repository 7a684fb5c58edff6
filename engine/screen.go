package engine

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"github.com/fabric-intelligence/fabric/api"
)

// These keep from each parser what would exhaust the stack or the memory, and so end the process.
const (
	// maxSourceBytes bounds a file of Rego, Cedar or YAML, whose parsers take a hundred times its size.
	maxSourceBytes = 1 << 20
	// maxOperators bounds how deep Cedar's parser recurses in one policy.
	maxOperators = 10_000
	// YAML's parser keeps the whole path to each value, and takes the square of a mapping's keys.
	maxTokens, maxKeyBytes = 50_000, 128
)

func screen(name, text string) error {
	if extension(name) == ".json" {
		return nil
	}
	if len(text) > maxSourceBytes {
		return Fault{File: name, Says: fmt.Sprintf("it is over %d MiB", maxSourceBytes>>20), Hint: "split it, or put long lists in a data.json"}
	}
	if marked := conflicts(name, text); marked != nil {
		return marked
	}
	switch extension(name) {
	case ".rego":
		return nil
	case ".cedar":
		return screenCedar(name, text)
	default:
		return screenYAML(name, text)
	}
}

var cedarTokens = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/|[;(\[{.!*+-]|&&|\|\||if|when|unless`)

func screenCedar(name, text string) error {
	operators := 0
	for _, found := range cedarTokens.FindAllStringIndex(text, -1) {
		switch text[found[0]] {
		case ';':
			operators = 0
		case '"', '/':
		default:
			if operators++; operators > maxOperators {
				return Fault{name, lineAt(text, found[0]), fmt.Sprintf("a policy has over %d operators", maxOperators), "split it, or list names in a set"}
			}
		}
	}
	return nil
}

func screenYAML(name, text string) error {
	const inJSON = "put data of that shape in a data.json"
	var brackets int
	var indents []int
	var begun, ended bool
	for i, t := range lexer.Tokenize(text) {
		switch t.Type {
		case token.CommentType:
			continue
		case token.DocumentHeaderType, token.DocumentEndType:
			ended = begun
			continue
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			if t.Type == token.MappingValueType && t.Prev != nil {
				if t = t.Prev; len(t.Value) > maxKeyBytes {
					return Fault{name, t.Position.Line, fmt.Sprintf("a key has over %d bytes", maxKeyBytes), inJSON}
				}
			}
			for brackets == 0 && len(indents) > 0 && indents[len(indents)-1] >= t.Position.Column {
				indents = indents[:len(indents)-1]
			}
			if brackets == 0 {
				indents = append(indents, t.Position.Column)
			}
		default:
		}
		switch begun = begun || t.Type != token.DirectiveType && (t.Position.Line > 1 || text[0] != '%'); {
		case ended:
			return Fault{name, t.Position.Line, "a second document starts here, and would not be read", "remove the --- above it"}
		case i > maxTokens:
			return Fault{name, t.Position.Line, fmt.Sprintf("it has over %d words and marks", maxTokens), inJSON}
		case brackets+len(indents) > api.MaxDepth:
			return Fault{name, t.Position.Line, fmt.Sprintf("it nests more than %d levels deep", api.MaxDepth), "close each bracket, or " + inJSON}
		}
	}
	return nil
}

// line returns where a YAML or JSON file spells out a path, or as much of it as it does, or else 0.
func (f Files) line(name string, path ...string) int {
	if len(f[name]) > maxSourceBytes || screenYAML(name, f[name]) != nil {
		return 0
	}
	return api.LineOf([]byte(f[name]), pointer(path...))
}

// plainRefs reports whether an input's schema refers only to its own definitions, and never in a circle, which
// OPA would follow without end. Checked has those that are known to, and false for those that are being checked.
func plainRefs(node any, definitions map[string]any, checked map[string]bool) bool {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			if !plainRefs(item, definitions, checked) {
				return false
			}
		}
	case map[string]any:
		for key, value := range node {
			text, isText := value.(string)
			if isText && (key == "$id" || key == "id") || !plainRefs(value, definitions, checked) {
				return false
			}
			if !isText || key != "$ref" {
				continue
			}
			name, own := strings.CutPrefix(text, "#/definitions/")
			if _, begun := checked[name]; !begun && !strings.ContainsAny(name, "/~%") {
				checked[name] = false
				checked[name] = plainRefs(definitions[name], definitions, checked)
			}
			if !own || !checked[name] {
				return false
			}
		}
	}
	return true
}
