// Package rows is what the providers of sheets have in common: finding the header, matching
// columns by name, and working out what a read gives and what a write must change. It reads
// and writes nothing itself. Its errors are all about the sheet or the arguments.
package rows

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxCellUnits is Excel's limit, in UTF-16.
const maxCellUnits = 32767

// A Grid is a sheet from A1 on. Its rows may be short. A cell is a string, a float64 or a bool.
type Grid [][]any

// At returns a cell by indexes from 0, and "" for one that is not there.
func (g Grid) At(row, column int) any {
	if row >= len(g) || column >= len(g[row]) || g[row][column] == nil {
		return ""
	}
	return g[row][column]
}

// Spell returns a cell as text.
func Spell(cell any) string {
	switch v := cell.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strings.ToUpper(strconv.FormatBool(v))
	}
	text, _ := cell.(string)
	return text
}

// Letters returns the name of a column by its index from 0: A, B, and so on to AA.
func Letters(column int) (name string) {
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		name = string(rune('A'+(n-1)%26)) + name
	}
	return name
}

func empty(cell any) bool {
	text, ok := cell.(string)
	return cell == nil || ok && strings.TrimSpace(text) == ""
}

var decimal = regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+$`)

// Date reads an ISO date, or one with a time to the minute or the second and no zone.
func Date(text string) (time.Time, bool) {
	const layout = time.DateTime
	if n := len(text); n != len(time.DateOnly) && n != len(layout) && n != len(layout)-len(":05") {
		return time.Time{}, false
	}
	t, err := time.Parse(layout[:len(text)], strings.Replace(text, "T", " ", 1))
	return t, err == nil
}

// Equal compares cells as people do, since saving a file may change a cell's type, the space
// around it and its line ends. So 7 equals "7" and 1.5 equals "1.50", but 7 is not "007".
// Two spellings of one [Date] are equal too.
func Equal(a, b any) bool {
	plain := func(cell any) string {
		return norm.NFC.String(strings.ReplaceAll(strings.TrimSpace(Spell(cell)), "\r\n", "\n"))
	}
	if _, isText := a.(string); isText {
		a, b = b, a
	}
	x, y := plain(a), plain(b)
	switch v := a.(type) {
	case bool:
		return strings.EqualFold(x, y)
	case float64:
		if x != y && decimal.MatchString(y) {
			n, err := strconv.ParseFloat(y, 64)
			return err == nil && n == v
		}
	case string:
		if t, ok := Date(x); ok {
			other, ok := Date(y)
			return ok && t.Equal(other)
		}
	}
	return x == y
}

// alike compares cells as a spreadsheet's filter does, so that a row is not left out for the way in which it was typed.
func alike(a, b any) bool { return Equal(a, b) || caseless(Spell(a)) == caseless(Spell(b)) }

// caseless removes the letter case, width and spacing of a text.
func caseless(text string) string {
	return strings.Join(strings.Fields(norm.NFKC.String(cases.Fold().String(text))), " ")
}

// fold removes what differs between two spellings of a name. A graph's reference can hold no
// space, so an underscore counts as one.
func fold(name string) string { return caseless(strings.ReplaceAll(caseless(name), "_", " ")) }

// storable refuses a value that one of the formats would alter.
func storable(cell any) error {
	switch v := cell.(type) {
	case float64, bool:
		return nil
	case string:
		if len(utf16.Encode([]rune(v))) > maxCellUnits {
			return fmt.Errorf("a cell holds at most %d characters; shorten it", maxCellUnits)
		}
		for _, r := range v {
			if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
				return fmt.Errorf("no cell can hold the control character %U; remove it", r)
			}
		}
		return nil
	}
	return errors.New("a cell is text, a number, true or false")
}
