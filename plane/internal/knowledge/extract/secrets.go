package extract

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api/redact"
)

// Redact returns a short text without its likely secrets, and how many there were. A text that has
// none comes back as it was.
func Redact(text string) (string, int) {
	safe, lines := redact.Likely(clean(text))
	if len(lines) == 0 {
		return text, 0
	}
	return safe, len(lines)
}

// secretAt notes that one was left out.
func (b *builder) secretAt(place string) {
	if b.secrets == nil {
		b.secrets = map[string]bool{}
	}
	if !b.secrets[place] && len(b.secrets) < maxSecrets {
		b.doc.Secrets = append(b.doc.Secrets, place)
	}
	b.secrets[place] = true
}

// label returns a title or a name as one clean line without secrets.
func (b *builder) label(text, place string) string {
	text, found := Redact(clean(text))
	if found > 0 {
		b.secretAt(place)
	}
	return clip(oneLine(text))
}

// source returns a text file's content without its secrets, and has passages cite its lines.
func (b *builder) source(data []byte) (string, error) {
	text, err := decode(data)
	if err != nil {
		return "", err
	}
	b.unit = "line"
	text, lines := redact.Likely(text)
	for _, line := range lines {
		b.secretAt(b.place(line, line))
	}
	return text, nil
}

// addAll adds clean blocks that may still have secrets. It looks at them together, since a key may span several.
func (b *builder) addAll(blocks []block) {
	var all strings.Builder
	for _, k := range blocks {
		all.WriteString(k.text)
		all.WriteByte('\n')
	}
	if all.Len() > MaxTextBytes+len(blocks) {
		b.err = errLargeText
	}
	if b.stopped() {
		return
	}
	text, secrets := redact.Likely(all.String())
	line, header := 0, ""
	for _, k := range blocks {
		end := 0
		for range strings.Count(k.text, "\n") + 1 {
			end += strings.IndexByte(text[end:], '\n') + 1
			line++
		}
		k.text, text = text[:end-1], text[end:]
		for ; len(secrets) > 0 && secrets[0] <= line; secrets = secrets[1:] {
			k.concealed = true
		}
		if k.concealed {
			b.secretAt(b.place(k.at, k.at))
		}
		switch k.kind {
		case headerRow:
			header = k.text
		case bodyRow:
			k.header = header
		default:
			header = ""
		}
		b.add(k)
	}
}

// columns has, for each column of a table, the test for its secrets or nil.
type columns []func(cell string) bool

// secretColumns takes a first row that has been concealed itself.
func secretColumns(header []string) columns {
	tests := make(columns, len(header))
	filled := slices.DeleteFunc(slices.Clone(header), blank)
	for i, name := range header {
		// A name with only its secret beside it is a setting, and heads no column.
		if len(filled) != 2 || bare(filled[1]) != redact.Mark {
			tests[i] = redact.Column(bare(name))
		}
	}
	return tests
}

// conceal replaces the secrets in a row: those under a heading that names one, and those beside such a name.
func (c columns) conceal(cells []string) (found bool) {
	for i, cell := range cells {
		if i < len(c) && c[i] != nil && c[i](bare(cell)) || i > 0 && isSetting(cells[i-1], cell) {
			cells[i], found = strings.Replace(cell, strings.TrimSpace(cell), redact.Mark, 1), true
		}
	}
	return found
}

func isSetting(name, value string) bool {
	if name = bare(name); redact.Column(name) == nil {
		return false
	}
	name = strings.TrimSuffix(name, ":") + ": "
	safe, _ := redact.Likely(name + bare(value))
	return safe == name+redact.Mark && bare(value) != redact.Mark
}

// bare returns a cell without the marks of Markdown around it.
func bare(cell string) string { return strings.Trim(cell, " \t`*") }
