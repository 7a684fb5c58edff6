package extract

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/rows"
	"github.com/fabric-intelligence/fabric/api/rows/csvfile"
	"github.com/fabric-intelligence/fabric/api/rows/workbook"
)

// A Sheet is one of a workbook. One without a name is cited by its rows alone.
type Sheet struct {
	Name string
	Grid rows.Grid
}

// Sheets returns the content of a workbook whose cells have been fetched.
func Sheets(title string, sheets []Sheet) (record.Document, error) {
	return build(context.Background(), func(b *builder) error {
		b.doc.Title = b.label(title, "title")
		for _, sheet := range sheets {
			addSheet(b, sheet.Name, sheet.Grid, sheet.Grid)
		}
		return nil
	})
}

func readCSV(b *builder, name string, data []byte) error {
	file, err := csvfile.Open(data, extension(name) == "tsv")
	if err != nil {
		return err
	}
	if file.Guessed() {
		b.doc.Notes = append(b.doc.Notes, "It is not Unicode, and was read as Western European text; if letters are wrong, save it as CSV in UTF-8.")
	}
	addSheet(b, "", file.Grid(), file.Written())
	return nil
}

func readXLSX(b *builder, data []byte) error {
	if err := compound(data, XLSX); err != nil {
		return err
	}
	book, err := workbook.ReadAll(b.ctx, data)
	if limit, ok := errors.AsType[workbook.LimitError](err); ok {
		return limit
	} else if err != nil { // Its cause may quote a cell.
		return errDamaged
	}
	b.doc.Title = b.label(book.Title, "title")
	for _, name := range book.Hidden {
		b.doc.Notes = append(b.doc.Notes, fmt.Sprintf("Sheet %s is hidden, and was not read.", b.label(name, "a sheet's name")))
	}
	for _, sheet := range book.Visible {
		addSheet(b, sheet.Name, sheet.Grid(), sheet.Grid())
	}
	return nil
}

// addSheet finds the header by the types of grid's cells, and takes their text from written.
func addSheet(b *builder, name string, grid, written rows.Grid) {
	table, err := rows.Find(grid, 0)
	if err != nil || b.stopped() { // It is empty.
		return
	}
	b.unit, b.limit, b.scope, b.outline = "row", maxRowPassage, "", nil
	if name = b.label(name, "a sheet's name"); name != "" {
		b.scope, b.outline = "sheet "+name+", ", []block{{text: name, level: 1}}
	}
	var (
		blocks  []block
		names   []string
		secrets columns
		size    int
	)
	for i, row := range written {
		cells := make([]string, len(row))
		for column, cell := range row {
			cells[column] = oneLine(clean(rows.Spell(cell)))
		}
		k := block{kind: item, at: i + 1, concealed: secrets.conceal(cells)}
		if k.text = rowText(names, cells); k.text != "" {
			blocks = append(blocks, k)
		}
		if i == table.Header() {
			secrets = secretColumns(cells)
			for _, name := range cells {
				safe, _ := Redact(name)
				names = append(names, clip(safe))
			}
		}
		if size += len(k.text); b.size+size > MaxTextBytes {
			b.err = errLargeText
		}
		if b.stopped() {
			return
		}
	}
	b.addAll(withoutHeader(blocks, grid, table.Header()))
	b.flush()
}

// rowText puts each cell that is not empty after the name of its column, if that has one.
func rowText(names, cells []string) string {
	var parts []string
	for column, cell := range cells {
		if cell == "" {
			continue
		}
		if column < len(names) && names[column] != "" {
			cell = strings.TrimSuffix(names[column], ":") + ": " + cell
		}
		parts = append(parts, cell)
	}
	return strings.Join(parts, "; ")
}

// withoutHeader drops the header's own block if the rows under it spell out all of its names.
func withoutHeader(blocks []block, grid rows.Grid, header int) []block {
	used := make([]bool, len(grid[header]))
	for _, row := range grid[header+1:] {
		for column, cell := range row[:min(len(row), len(used))] {
			used[column] = used[column] || !blank(clean(rows.Spell(cell)))
		}
	}
	for column, cell := range grid[header] {
		name := clean(rows.Spell(cell))
		_, isText := cell.(string) // A number there suggests that the sheet has no header.
		if _, secrets := Redact(name); !blank(name) && (!used[column] || !isText || len(name) > maxHeading || secrets > 0) {
			return blocks
		}
	}
	return slices.DeleteFunc(blocks, func(k block) bool { return k.at == header+1 && !k.concealed })
}
