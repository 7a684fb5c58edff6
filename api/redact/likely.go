package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A span is where a secret is in a text.
type span struct{ start, end int }

// privateKey needs a body, so that a text that only mentions a key's first line keeps what follows.
var privateKey = func() *regexp.Regexp {
	const (
		label   = ` [A-Z ]*PRIVATE KEY[A-Z ]*-----`
		gap     = `(?:[\s"'+,>#*/]|\\[rn])*`
		headers = `(?:` + gap + `(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100})*`
		whole   = `(?:-?[\w\s"'+,>#*/=:;|\\])+-----END` + label
		cutOff  = `(?:` + gap + `[A-Za-z0-9+/=]{16,})+`
	)
	return regexp.MustCompile(`-----BEGIN` + label + headers + `(?:` + whole + `|` + cutOff + `)`)
}()

// Likely takes out of text that people wrote the secrets that a shape or a name gives away, as in
// "password = hunter22". Every line keeps its number. It returns the line of each secret, from 1.
func Likely(text string) (clean string, lines []int) {
	var found []span
	for _, match := range privateKey.FindAllStringIndex(text, -1) {
		found = append(found, span{match[0], match[1]})
	}
	at := 0
	for line := range strings.Lines(text) {
		for _, s := range append(shaped(line), named(line)...) {
			found = append(found, span{at + s.start, at + s.end})
		}
		at += len(line)
	}
	if len(found) == 0 {
		return text, nil
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done, line := 0, 1
	for _, s := range found {
		if s.start >= done {
			line += strings.Count(text[done:s.start], "\n")
			lines = append(lines, line)
			out.WriteString(text[done:s.start])
			out.WriteString(Mark)
			done = s.start
		}
		if s.end > done {
			breaks := strings.Count(text[done:s.end], "\n")
			out.WriteString(strings.Repeat("\n", breaks))
			done, line = s.end, line+breaks
		}
	}
	return out.String() + text[done:], lines
}

// shaped finds the shapes that fit in a line.
func shaped(line string) (found []span) {
	for _, shape := range shapes() {
		if shape.clue == keyClue || !strings.Contains(line, shape.clue) {
			continue
		}
		for _, match := range shape.pattern.FindAllStringSubmatchIndex(line, -1) {
			s := span{match[0], match[1]}
			if len(match) > 2 {
				s.start = match[3]
			}
			if len(match) > 4 {
				s.end = match[4]
			}
			// Only the shapes that keep a group say so little of the secret that a placeholder fits them.
			if !inBase64(line, match[0], match[1]) && (len(match) == 2 || !standsIn(line[s.start:s.end])) {
				found = append(found, s)
			}
		}
	}
	return found
}
