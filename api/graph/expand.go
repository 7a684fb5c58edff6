package graph

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// Expand reads a YAML or JSON file by the rules and limits of a graph's, and returns it as JSON: its aliases
// expanded, and its keys in the file's order. It checks nothing else, so the file may be of another sort,
// and outline then says what an empty one lacks. Its error is [Faults].
func Expand(file string, source []byte, outline string) (api.JSON, error) {
	r := &report{file: file, outline: outline}
	root := r.readFile(source)
	if err := r.err(); err != nil {
		return nil, err
	}
	return root.appendTo(nil), nil
}

func (v *value) appendTo(out []byte) []byte {
	switch v.kind {
	case object:
		out = append(out, '{')
		for i, m := range v.members {
			out = m.value.appendTo(append(appendText(comma(out, i), m.key), ':'))
		}
		return append(out, '}')
	case list:
		out = append(out, '[')
		for i, item := range v.items {
			out = item.appendTo(comma(out, i))
		}
		return append(out, ']')
	case text:
		return appendText(out, v.spelt)
	case boolean:
		return strconv.AppendBool(out, v.scalar == true)
	case null:
		return append(out, "null"...)
	default: // a number, which is one only if it is spelt as in JSON
		return append(out, v.spelt...)
	}
}

func comma(out []byte, i int) []byte {
	if i > 0 {
		return append(out, ',')
	}
	return out
}

func appendText(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, s) // what is not UTF-8 is replaced
	return out
}

// Referred returns, in order of name, what the references in a piece of a file start with: steps, and
// words such as inputs. Text that is no valid template has none.
func Referred(piece api.JSON) (names []string) {
	for dec := jsontext.NewDecoder(bytes.NewBuffer(piece)); ; {
		token, err := dec.ReadToken()
		if err != nil {
			return slices.Compact(slices.Sorted(slices.Values(names)))
		}
		if token.Kind() == '"' {
			e, _ := parseText(token.String())
			for _, ref := range refs(e) {
				names = append(names, ref[0])
			}
		}
	}
}
