package extract

import (
	"slices"
	"strings"
)

// A flow collects the blocks of a document that has neither lines nor pages to cite. It numbers
// those that are not empty, a heading and a table's row among them.
type flow struct {
	blocks []block
	count  int
}

func (f *flow) add(k block) {
	if k.text = trim(clean(k.text)); k.text != "" {
		f.count++
		k.at = f.count
		f.blocks = append(f.blocks, k)
	}
}

// addTable takes the first row that has several cells for the header.
func (f *flow) addTable(table [][]string) {
	var secrets columns
	for _, cells := range table {
		filled := 0
		for i, cell := range cells {
			if cells[i] = oneLine(clean(cell)); cells[i] != "" {
				filled++
			}
		}
		if filled == 0 {
			continue
		}
		k := block{kind: bodyRow, concealed: secrets.conceal(cells)}
		if secrets == nil {
			if k.kind = prose; filled > 1 || len(cells) == 1 && len(table[len(table)-1]) == 1 {
				k.kind, secrets = headerRow, secretColumns(cells)
			}
		}
		for cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		k.text = strings.Join(cells, " | ")
		f.add(k)
	}
}

// into hands the blocks over. Without a title of its own, the document has its first top heading.
func (f *flow) into(b *builder, title string) {
	if i := slices.IndexFunc(f.blocks, func(k block) bool { return k.level == 1 }); i >= 0 && blank(title) {
		title, _ = Redact(f.blocks[i].text)
	}
	b.unit, b.doc.Title = "paragraph", b.label(title, "title")
	b.addAll(f.blocks)
}

// appendCell adds a cell with the empty ones that it covers, so that those after it stay under their headings.
func appendCell(row []string, cell string, span int) []string {
	const maxPadded = 30 // columns
	return append(append(row, cell), make([]string, max(0, min(max(span, 1), maxPadded-len(row))-1))...)
}
