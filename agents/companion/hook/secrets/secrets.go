// Package secrets takes likely secrets out of what an approver reads. Where it cannot tell a secret from
// something that would run, it leaves it in: an approver who is shown less than will run approves blindly.
package secrets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/companion/hook/material"
	"github.com/fabric-intelligence/fabric/api/redact"
)

// A span is a part of a text, in bytes.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func (s span) meet(other span) (common span, ok bool) {
	common = span{max(s.start, other.start), min(s.end, other.end)}
	return common, common.start < common.end
}

// OutOfCommand returns a shell command without its secrets. It hides only the literal parts of a variable's
// or an option's value, and single plain words, and of those none on which the command's [material.Outline] depends.
func OutOfCommand(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	c := command{text: text, outline: material.Outline(text)}
	if !c.read(span{0, len(text)}, 0) {
		return text
	}
	found := slices.Concat(c.options, keyLines(text))
	for _, s := range likely(text) {
		found = append(found, plainStart(text, s))
		for _, value := range c.values {
			if common, ok := s.meet(value); ok {
				found = append(found, common)
			}
		}
	}
	found = slices.DeleteFunc(found, func(s span) bool {
		return slices.ContainsFunc(c.code, func(code span) bool { _, ok := s.meet(code); return ok })
	})
	return hide(text, c.harmless(nil, found))
}

// OutOfArguments is for a tool's arguments, any of which may be a script. It hides plain words, and whole values of JSON.
func OutOfArguments(text string) string {
	found := keyLines(text)
	for _, s := range likely(text) {
		if !strings.HasSuffix(text[:s.start], `":"`) || strings.Contains(s.of(text), `\`) {
			s = plainStart(text, s)
		}
		found = append(found, s)
	}
	return hide(text, found)
}

// harmless adds to hidden those of the spans that can go too. It tries them by halves, since mostly all can.
func (c *command) harmless(hidden, spans []span) []span {
	if all := slices.Concat(hidden, spans); len(spans) == 0 || material.Outline(hide(c.text, all)) == c.outline {
		return all
	}
	if half := len(spans) / 2; half > 0 {
		return c.harmless(c.harmless(hidden, spans[:half]), spans[half:])
	}
	return hidden
}

func hide(text string, spans []span) string {
	var out strings.Builder
	done := 0
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b span) int { return cmp.Compare(a.start, b.start) }) {
		if s.start >= s.end {
			continue
		}
		if s.start >= done {
			out.WriteString(text[done:s.start] + redact.Mark)
		}
		done = max(done, s.end)
	}
	return out.String() + text[done:]
}
