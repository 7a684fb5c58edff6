package material

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// opaque marks an expansion whose value is not known. No real argument can hold it.
const opaque = "\x00"

// fields returns the arguments that a word becomes.
func (s *scope) fields(word *syntax.Word) []string {
	value := s.value(word)
	if _, bare := word.Parts[0].(*syntax.ParamExp); bare && len(word.Parts) == 1 && !strings.Contains(value, opaque) {
		return strings.Fields(value)
	}
	return []string{value}
}

// value takes the quotes off a word, and puts in the variables that the script itself has set.
func (s *scope) value(word *syntax.Word) string {
	var b strings.Builder
	s.write(&b, word.Parts, false)
	return b.String()
}

func (s *scope) write(b *strings.Builder, parts []syntax.WordPart, quoted bool) {
	for i, part := range parts {
		var text string
		switch p := part.(type) {
		case *syntax.Lit:
			text = unescape(p.Value, quoted)
			if i == 0 && !quoted && (p.Value == "~" || strings.HasPrefix(p.Value, "~/")) {
				text = homeDir() + text[1:]
			}
		case *syntax.SglQuoted:
			if text = p.Value; p.Dollar {
				text, _, _ = expand.Format(nil, p.Value, nil)
			}
		case *syntax.DblQuoted:
			s.write(b, p.Parts, true)
		default:
			text = s.expansion(part)
		}
		if s.spend(len(text), 0) {
			b.WriteString(text)
		}
	}
}

// expansion returns a variable's value or, for what only a run could tell, the words that it is written
// with, joined by [opaque]. So $(which git) still mentions git.
func (s *scope) expansion(part syntax.WordPart) string {
	source := s.text(part)
	if !s.spend(len(source), 0) {
		return opaque
	}
	if _, variable := part.(*syntax.ParamExp); variable {
		name := strings.Trim(source, "${}")
		if value, set := s.variables[name]; set {
			return value
		} else if name == "HOME" {
			return homeDir()
		}
	}
	return opaque + strings.Join(strings.FieldsFunc(source, separates), opaque) + opaque
}

func unescape(text string, quoted bool) string {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}
