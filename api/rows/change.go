package rows

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Change is what a write has to do. Its indexes count from 0.
type Change struct {
	Header, Row int
	// Width is the header's.
	Width int
	// New is set if the row is to be added, below the last one that is not empty.
	New bool
	// Cells are by column. There are none if the sheet is as the call wants it.
	Cells map[int]any
	// Key is, for an update, the column that names the row.
	Key int
	// Alike are, for a new row, those that have its cells already.
	Alike Alike
}

// Columns returns those of the cells, from the left.
func (c Change) Columns() []int { return slices.Sorted(maps.Keys(c.Cells)) }

// An Outcome is the outputs of a write.
type Outcome struct {
	Sheet string `json:"sheet,omitzero"`
	Row   int    `json:"row"`
	Found bool   `json:"found"`
}

// Outcome returns what the change comes to.
func (c Change) Outcome(sheet string) Outcome {
	return Outcome{Sheet: sheet, Row: c.Row + 1, Found: len(c.Cells) == 0}
}

// ErrNoRow is for an update whose key no row has.
var ErrNoRow = errors.New("no row has that value")

const keyHint = `key is a column's name, and row needs that column too, as in key=Id row='{"Id": 7, "State": "done"}'`

func updating(capability string) bool { return strings.HasSuffix(capability, ".update") }

// Unkeyed reports whether a write is an append that names no key column. The rows cannot say whether
// that was done before, since an equal one may be anybody's, so its provider keeps the call's own key.
func (r Request) Unkeyed(capability string) bool { return r.Key == "" && !updating(capability) }

// Plan works out an append or an update, as the capability's name says. An unkeyed append is always new.
func (t *Table) Plan(capability string, r Request) (Change, error) {
	cells, err := t.resolve(r.Row)
	if err != nil {
		return Change{}, err
	}
	if !slices.ContainsFunc(slices.Collect(maps.Values(cells)), func(cell any) bool { return !empty(cell) }) {
		return Change{}, errors.New("the row is empty; give a value for at least one column")
	}
	c := Change{Header: t.header, Width: len(t.names)}
	var keyed []int
	if !r.Unkeyed(capability) {
		if c.Key, err = t.column(r.Key); err != nil {
			return Change{}, fmt.Errorf("key: %w; %s", err, keyHint)
		}
		if empty(cells[c.Key]) {
			return Change{}, fmt.Errorf("the key is %.80q, and row has no value for it; %s", t.names[c.Key], keyHint)
		}
		if updating(capability) && len(cells) == 1 {
			return Change{}, fmt.Errorf("row has only the key, %.80q; add the cells to change", t.names[c.Key])
		}
		keyed = slices.Collect(t.matching(map[int]any{c.Key: cells[c.Key]}, Equal))
	}
	if updating(capability) {
		return t.update(c, cells, keyed)
	}
	c.Alike = t.Alike(r)
	return t.add(c, cells, keyed)
}

func (t *Table) update(c Change, cells map[int]any, keyed []int) (Change, error) {
	switch len(keyed) {
	case 0:
		return Change{}, fmt.Errorf("%w in the column %.80q; check it, or append the row", ErrNoRow, t.names[c.Key])
	case 1:
		c.Row, c.Cells = keyed[0], t.differing(keyed[0], cells)
		return c, nil
	}
	return Change{}, fmt.Errorf("%d rows have that value in the column %.80q, first %d and %d; give a key that names only one",
		len(keyed), t.names[c.Key], keyed[0]+1, keyed[1]+1)
}

func (t *Table) add(c Change, cells map[int]any, keyed []int) (Change, error) {
	for _, c.Row = range keyed {
		if t.has(c.Row, cells, Equal) {
			return c, nil
		}
	}
	if len(keyed) > 0 {
		other := slices.Min(slices.Collect(maps.Keys(t.differing(c.Row, cells))))
		return Change{}, fmt.Errorf("row %d has that %.80q already, with another %.80q; update that row instead", c.Row+1, t.names[c.Key], t.names[other])
	}
	c.Row, c.New, c.Cells = len(t.grid), true, maps.Clone(cells)
	for !t.filled(c.Row - 1) {
		c.Row--
	}
	maps.DeleteFunc(c.Cells, func(_ int, cell any) bool { return cell == "" })
	return c, nil
}

func (t *Table) differing(row int, cells map[int]any) map[int]any {
	cells = maps.Clone(cells)
	maps.DeleteFunc(cells, func(column int, cell any) bool { return Equal(cell, t.grid.At(row, column)) })
	return cells
}

// Alike are the numbers of the rows that have some cells, from the top.
type Alike []int

// Alike returns the rows that have a write's cells. There are none if a column is missing.
func (t *Table) Alike(r Request) (alike Alike) {
	if cells, err := t.resolve(r.Row); err == nil {
		for row := range t.matching(cells, Equal) {
			alike = append(alike, row+1)
		}
	}
	return alike
}

// After returns the row that was added when there were n, or the last if some have gone, or 0.
func (a Alike) After(n int) int {
	if len(a) == 0 {
		return 0
	}
	return a[max(0, min(n, len(a)-1))]
}

// ErrNotThere is for a write that cannot be read back.
var ErrNotThere = errors.New("no row has the cells that were written; somebody may have changed the sheet at that moment")

// HoldsFormula is the error for a change to a cell that is calculated.
func HoldsFormula(row, column int) error {
	return fmt.Errorf("%s%d holds a formula, which would be lost; leave that column out", Letters(column), row+1)
}
