package csvfile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// A guard puts an apostrophe wherever a spreadsheet could begin a formula. Unlike api.Cell it can
// be undone, since apostrophes that are there already get one more.
type guard struct{ bare, guarded *regexp.Regexp }

// newGuard takes the characters after which a cell starts for a spreadsheet that expects another dialect.
func newGuard(breaks string) guard {
	start, formula := `(^|[\r\n`+breaks+`])`, `('*[\t\v\f\p{Z}\p{Cf}"]*[-=+@－＝＋＠])`
	return guard{regexp.MustCompile(start + formula), regexp.MustCompile(start + `'` + formula)}
}

var commaGuard, otherGuard = newGuard(";"), newGuard(";,")

func (f *File) guard() guard {
	if f.delimiter == ',' {
		return commaGuard
	}
	return otherGuard
}

// maxDigits is how many a spreadsheet keeps. A longer run of them is somebody's identifier.
const maxDigits = 15

// typed returns the number or truth value that text spells, if writing that gives the text again.
func (f *File) typed(text string) (any, bool) {
	switch {
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return len(text) == len("true"), true
	case text == "" || strings.Trim(text, "-0123456789"+f.point) != "":
		return nil, false
	}
	n, err := strconv.ParseFloat(strings.Replace(text, f.point, ".", 1), 64)
	whole := !strings.Contains(text, f.point)
	return n, err == nil && f.number(n) == text && text != "-0" && (!whole || len(strings.TrimPrefix(text, "-")) <= maxDigits)
}

func (f *File) number(n float64) string { return strings.Replace(rows.Spell(n), ".", f.point, 1) }

// decode returns a field's value. Quotes mark text, unless the file has them around everything.
func (f *File) decode(raw string) any {
	text, quoted := unquote(raw)
	if !quoted || f.quoteAll {
		if value, ok := f.typed(text); ok {
			return value
		}
	}
	if strings.Contains(text, "'") {
		return f.guard().guarded.ReplaceAllString(text, "$1$2")
	}
	return text
}

func (f *File) encode(cell any) string {
	text, quote := rows.Spell(cell), f.quoteAll
	switch v := cell.(type) {
	case float64:
		text = f.number(v)
	case string:
		_, mistakable := f.typed(v)
		text = f.guard().bare.ReplaceAllString(v, "$1'$2")
		quote = quote || mistakable || text != strings.TrimSpace(text) || strings.ContainsAny(text, "\"\r\n\t,;|")
	}
	if quote || strings.IndexByte(text, f.delimiter) >= 0 {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// fraction matches a number whose mark cannot be one between thousands.
var fraction = regexp.MustCompile(`^-?(0[.,]\d+|\d+[.,](\d{1,2}|\d{4,}))$`)

// observe learns from the fields how the file is written.
func (f *File) observe() {
	var points, commas int
	f.quoteAll = true
	for _, record := range f.records {
		for _, field := range record {
			text, quoted := unquote(field.in(f.text))
			f.quoteAll = f.quoteAll && (quoted || text == "")
			switch {
			case f.delimiter == ',' || !strings.ContainsAny(text, ".,") || !fraction.MatchString(text):
			case strings.Contains(text, ","):
				commas++
			default:
				points++
			}
		}
	}
	// Semicolons are what spreadsheets write where the comma is taken.
	if f.point = "."; commas > points || commas == points && f.delimiter == ';' {
		f.point = ","
	}
}
