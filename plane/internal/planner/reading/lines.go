package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
)

var (
	bullet   = regexp.MustCompile(`^(?:#+|[-*•]|\d+[.)]) +`)
	labelled = regexp.MustCompile(`^([^:=\t]{1,60}?) *(?::\*{1,2} |[:=\t]| [-–] )\s*(.+)$`)
	aside    = regexp.MustCompile(`\(.*?\)`)
	unit     = regexp.MustCompile(`(?i)\s*(px|pixels?)?( wide)?\.?$`)
	grouped  = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)
	bars     = strings.NewReplacer("||", "\t", "|", "\t")
	// denying is a line that denies what the next ones say.
	denying = regexp.MustCompile(`(?i)\b(` + strings.Join(denials, "|") + `)\b(.*:)?$`)
	blank   = regexp.MustCompile(`(?i)^\W*((tb[acd]|to ?do|to be \w+|n/?a|unknown|not (sure|known|decided)|pending|later|see \w+|ask \w+|x{3,})\b.*)?$|\?\s*$`)
	rule    = regexp.MustCompile(`^[-:|\s]+$`)
)

// Label returns the one spelling of what a value is called.
func Label(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(aside.ReplaceAllString(text, "")), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// Lines returns the values that a text labels: as "Width: 128", or in a table by row or by column. The rest is its prose.
func Lines(text string, slots []Slot) (found []Found, prose string) {
	r := reader{slots: slots}
	var header []*Slot
	var rest strings.Builder
	denied := false
	for n, line := range strings.Split(text, "\n") {
		if line = strings.Trim(line, " \r"); line == "" {
			denied = false
		}
		if denied || rule.MatchString(line) || strings.HasPrefix(line, ">") { // what is quoted is somebody else's
			continue
		}
		if line = bullet.ReplaceAllString(line, ""); strings.HasPrefix(line, "|") {
			line = bars.Replace(strings.Trim(line, "|"))
		}
		cells := strings.Split(line, "\t")
		var columns []*Slot
		for _, cell := range cells {
			columns = append(columns, r.labelled(cell, nil))
		}
		parts := labelled.FindStringSubmatch(strings.Join(cells, "\t"))
		switch {
		case len(slices.DeleteFunc(slices.Clone(columns), func(s *Slot) bool { return s == nil })) > 1:
			header = columns
		case len(cells) == len(header):
			for i, s := range header {
				if s != nil && strings.TrimSpace(cells[i]) != "" {
					found = append(found, Found{s.Name, cells[i], true, n + 1})
				}
			}
		case parts != nil && r.labelled(parts[1], nil) != nil:
			found, header = append(found, Found{r.labelled(parts[1], nil).Name, parts[2], true, n + 1}), nil
		default:
			header, denied = nil, denying.MatchString(line)
			rest.WriteString(line + "\n")
		}
	}
	return found, rest.String()
}

// Blank reports whether a text only holds the place of a value, as "TBD" does, or asks for one.
func Blank(text string) bool { return blank.MatchString(text) }

// Typed reads a value as people write one in a ticket: perhaps in quotes, with a unit, or at the end of a sentence.
func Typed(input api.Input, text string) (api.JSON, error) {
	switch text = unquote(strings.TrimSpace(text)); {
	case input.List:
	case input.Type == "integer" || input.Type == "number":
		if text = unit.ReplaceAllString(text, ""); grouped.MatchString(text) {
			text = strings.ReplaceAll(text, ",", "")
		}
	case input.Type == "path" && !strings.HasSuffix(text, ":."):
		text = unquote(strings.TrimSuffix(text, "."))
	}
	return language.ParseInput(input, text)
}
