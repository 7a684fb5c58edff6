package rows

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// sampleRows is how many rows that are not empty are looked at to find the header.
	sampleRows = 40
	// maxTitles is how many of them an empty row can set apart from the table.
	maxTitles = 3
)

// A Table is a grid whose header is known.
type Table struct {
	grid   Grid
	header int
	// names are by column, and differ from each other. One without a heading has none.
	names []string
	// folded gives the columns that a spelling may mean.
	folded map[string][]int
}

// Find returns the table under a row, counted from 1. Given 0, it looks for the header.
func Find(grid Grid, headerRow int) (*Table, error) {
	header := headerRow - 1
	if headerRow <= 0 {
		if header = findHeader(grid); header < 0 {
			return nil, errors.New("it is empty; put the names of the columns in its first row")
		}
	}
	if header >= len(grid) || measure(grid, header).filled == 0 {
		return nil, fmt.Errorf("row %d is empty; give header_row the row that names the columns", headerRow)
	}
	t := &Table{grid: grid, header: header, names: make([]string, len(grid[header])), folded: map[string][]int{}}
	uses := map[string]int{}
	for i, cell := range grid[header] {
		t.names[i] = strings.Join(strings.Fields(Spell(cell)), " ")
		uses[t.names[i]]++
	}
	for i, name := range t.names {
		if name == "" {
			continue
		}
		t.folded[fold(name)] = append(t.folded[fold(name)], i)
		if uses[name] > 1 {
			for uses[t.names[i]] > 0 {
				t.names[i] += " (" + Letters(i) + ")"
			}
			t.folded[fold(t.names[i])] = append(t.folded[fold(t.names[i])], i)
		}
	}
	return t, nil
}

// A line is the look of a row.
type line struct {
	row, first, filled int
	// typed is set if it has a number or a truth value.
	typed bool
}

func measure(grid Grid, row int) line {
	l := line{row: row}
	for i, cell := range slices.Backward(grid[row]) {
		if !empty(cell) {
			_, isText := cell.(string)
			l.first, l.filled, l.typed = i, l.filled+1, l.typed || !isText
		}
	}
	return l
}

func findHeader(grid Grid) int {
	var sample []line
	for row := 0; row < len(grid) && len(sample) < sampleRows; row++ {
		if l := measure(grid, row); l.filled > 0 {
			sample = append(sample, l)
		}
	}
	for i, l := range sample {
		if !l.isTitle(sample[i+1:]) {
			return l.row
		}
	}
	return -1
}

// isTitle reports whether a wider table starts below l. A header too may be narrower than
// its rows: over row numbers, or beside a note that somebody added.
func (l line) isTitle(below []line) bool {
	wider := slices.DeleteFunc(slices.Clone(below), func(other line) bool { return other.filled <= l.filled })
	if len(wider) == 0 {
		return false
	}
	next, mostly := wider[0], 2*len(wider) > len(below)
	if 2*l.filled <= next.filled || l.filled == 1 {
		return mostly || !next.typed
	}
	between := slices.Index(below, next)
	setApart := between < maxTitles && next.row > l.row+1+between
	return !next.typed && next.first >= l.first && (mostly || setApart)
}

// Header returns the index of the row that names the columns, from 0.
func (t *Table) Header() int { return t.header }

// Columns returns the names that there are, from the left.
func (t *Table) Columns() []string {
	return slices.DeleteFunc(slices.Clone(t.names), func(name string) bool { return name == "" })
}

// column returns the index of the one that a name means.
func (t *Table) column(name string) (int, error) {
	found := t.folded[fold(name)]
	if i := slices.IndexFunc(found, func(i int) bool { return t.names[i] == name }); i >= 0 {
		return found[i], nil
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return 0, fmt.Errorf("there is no column %.80q; row %d has %s%s", name, t.header+1, quoted(t.Columns()), t.elsewhere(name))
	}
	var names []string
	for _, i := range found {
		names = append(names, t.names[i])
	}
	return 0, fmt.Errorf("%.80q could be any of %d columns; write one of %s", name, len(found), quoted(names))
}

// elsewhere helps whoever has a sheet whose header was taken for something else.
func (t *Table) elsewhere(name string) string {
	for row, cells := range t.grid[:min(len(t.grid), t.header+sampleRows)] {
		if slices.ContainsFunc(cells, func(cell any) bool { return !empty(cell) && fold(Spell(cell)) == fold(name) }) {
			return fmt.Sprintf("; if row %d names the columns, give header_row=%[1]d", row+1)
		}
	}
	return ""
}

// Choose returns the index of the sheet that a name means.
func Choose(name string, sheets []string) (int, error) {
	i := slices.Index(sheets, name)
	if i < 0 {
		alike := slices.DeleteFunc(slices.Clone(sheets), func(sheet string) bool { return fold(sheet) != fold(name) })
		if len(alike) != 1 {
			return 0, fmt.Errorf("there is no sheet %.100q; give sheet one of %s", name, quoted(sheets))
		}
		i = slices.Index(sheets, alike[0])
	}
	return i, nil
}

// Label names a sheet in a message. If nobody asked for it by name, it says that there are others.
func Label(sheet, asked string, sheets int) string {
	if asked == "" && sheets > 1 {
		return fmt.Sprintf("sheet %q (the first of %d; name another with sheet)", sheet, sheets)
	}
	return fmt.Sprintf("sheet %q", sheet)
}

// quoted lists names for a message, which has to stay short.
func quoted(names []string) string {
	var list string
	for i, name := range names {
		if len(list) > 500 {
			return fmt.Sprintf("%s and %d more", list[2:], len(names)-i)
		}
		list += fmt.Sprintf(", %.60q", name)
	}
	return strings.TrimPrefix(list, ", ")
}
