package extract

import (
	"context"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/rows"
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
			addSheet(b, sheet)
		}
		return nil
	})
}

func addSheet(b *builder, sheet Sheet) {
	table, err := rows.Find(sheet.Grid, 0)
	if err != nil || b.stopped() { // It is empty.
		return
	}
	b.unit, b.limit, b.scope, b.outline = "row", maxRowPassage, "", nil
	if name := b.label(sheet.Name, "a sheet's name"); name != "" {
		b.scope, b.outline = "sheet "+name+", ", []block{{text: name, level: 1}}
	}
	var (
		blocks  []block
		names   []string
		secrets columns
		size    int
	)
	for i, row := range sheet.Grid {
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
	b.addAll(withoutHeader(blocks, sheet.Grid, table.Header()))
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
