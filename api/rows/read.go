package rows

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// Bounds on a page. Its bytes leave a receipt room for several.
const maxPageRows, maxPageBytes = 1000, 1 << 20

// A Request is the arguments that every kind of sheet takes.
type Request struct {
	Sheet     string `json:"sheet"`
	HeaderRow int    `json:"header_row"`

	Columns []string       `json:"columns"`
	Where   map[string]any `json:"where"`
	Text    bool           `json:"text"`
	After   int            `json:"after"`
	Limit   int            `json:"limit"`

	Key string         `json:"key"`
	Row map[string]any `json:"row"`
}

// A Page is the outputs of a read.
type Page struct {
	Sheet     string   `json:"sheet,omitzero"`
	HeaderRow int      `json:"header_row"`
	Columns   []string `json:"columns"`
	Rows      []Row    `json:"rows"`
	Total     int      `json:"total"`
	Next      int      `json:"next,omitzero"`
}

// A Row has its number in the sheet, and its cells by column name.
type Row struct {
	Row   int            `json:"row"`
	Cells map[string]any `json:"cells"`
}

// Read returns one page of the rows that match.
func (t *Table) Read(r Request) (Page, error) {
	where, err := t.resolve(r.Where)
	if err != nil {
		return Page{}, err
	}
	page := Page{HeaderRow: t.header + 1, Columns: t.Columns()}
	if len(r.Columns) > 0 {
		page.Columns = r.Columns
	}
	wanted := map[string]int{}
	for _, name := range page.Columns {
		if wanted[name], err = t.column(name); err != nil {
			return Page{}, err
		}
	}
	chosen := t.matching(where, alike)
	if err := t.distinct(r.Key, chosen); err != nil {
		return Page{}, err
	}
	limit, room := min(cmp.Or(max(r.Limit, 0), maxPageRows), maxPageRows), maxPageBytes
	for row := range chosen {
		if page.Total++; row < r.After || page.Next > 0 {
			continue
		}
		cells := t.cells(row, wanted, len(r.Columns) == 0)
		if r.Text {
			for name, cell := range cells {
				cells[name] = Spell(cell)
			}
		}
		encoded, err := api.Marshal(cells)
		if err != nil {
			return Page{}, fmt.Errorf("row %d: %w", row+1, err)
		}
		switch room -= len(encoded); {
		case room >= 0 && len(page.Rows) < limit:
			page.Rows = append(page.Rows, Row{row + 1, cells})
		case len(page.Rows) == 0:
			return Page{}, fmt.Errorf("row %d is over %d MiB; ask for fewer columns", row+1, maxPageBytes>>20)
		default:
			page.Next = page.Rows[len(page.Rows)-1].Row
		}
	}
	return page, nil
}

// distinct refuses rows that a key, if there is one, does not tell apart.
func (t *Table) distinct(key string, rows iter.Seq[int]) error {
	if key == "" {
		return nil
	}
	column, err := t.column(key)
	if err != nil {
		return err
	}
	seen := map[string]int{}
	for row := range rows {
		cell := Spell(t.grid.At(row, column))
		if empty(cell) {
			return fmt.Errorf("row %d has no %.80q; give it one", row+1, key)
		}
		if first, twice := seen[caseless(cell)]; twice {
			return fmt.Errorf("rows %d and %d both have the %.80q %.80q; change one, or delete it", first+1, row+1, key, cell)
		}
		seen[caseless(cell)] = row
	}
	return nil
}

// cells returns a row's. Strays are those under no heading, which go by their column's letters.
func (t *Table) cells(row int, wanted map[string]int, strays bool) map[string]any {
	cells := make(map[string]any, len(wanted))
	for column, cell := range t.grid[row] {
		if strays && !empty(cell) && (column >= len(t.names) || t.names[column] == "") {
			cells["("+Letters(column)+")"] = cell
		}
	}
	for name, column := range wanted {
		cells[name] = t.grid.At(row, column)
	}
	return cells
}

// resolve turns values by name into values by column.
func (t *Table) resolve(named map[string]any) (map[int]any, error) {
	cells := map[int]any{}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		column, err := t.column(name)
		if err != nil {
			return nil, err
		}
		if _, twice := cells[column]; twice {
			return nil, fmt.Errorf("the column %.80q is given twice; keep one", t.names[column])
		}
		if err := storable(named[name]); err != nil {
			return nil, fmt.Errorf("column %.80q: %w", name, err)
		}
		cells[column] = named[name]
	}
	return cells, nil
}

// matching yields the index of each row below the header that has those cells, and is not empty.
func (t *Table) matching(cells map[int]any, same func(a, b any) bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := t.header + 1; row < len(t.grid); row++ {
			if t.has(row, cells, same) && t.filled(row) && !yield(row) {
				return
			}
		}
	}
}

func (t *Table) has(row int, cells map[int]any, same func(a, b any) bool) bool {
	for column, cell := range cells {
		if !same(cell, t.grid.At(row, column)) {
			return false
		}
	}
	return true
}

func (t *Table) filled(row int) bool {
	return slices.ContainsFunc(t.grid[row], func(cell any) bool { return !empty(cell) })
}
