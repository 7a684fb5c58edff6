package workbook

import (
	"archive/zip"
	"encoding/xml"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxCells bounds a sheet with its gaps, which excelize fills in, at up to a kilobyte a cell.
const maxCells = 500_000

// sheet returns the part that the workbook refers to by an id, or nil.
func (a archive) sheet(id string) (part *zip.File) {
	for name, relations := range a {
		if !strings.HasSuffix(name, "_rels/workbook.xml.rels") {
			continue
		}
		// A fault leaves the part unfound.
		_ = elements(relations, func(e xml.StartElement) bool {
			if target := strings.ToLower(attribute(e, "Target")); attribute(e, "Id") == id {
				if !path.IsAbs(target) {
					target = path.Join("/", name, "../..", target)
				}
				part = a[target[1:]]
			}
			return true
		})
	}
	return part
}

// A form is how a cell is stored, if not as text.
type form struct {
	typed, truth bool
	style        int
}

// survey returns the forms of a sheet's cells, by row and column from 0. Excelize's own answer
// takes a search of the sheet for each, and its rows end at a fault in the XML without a word.
func survey(part *zip.File) (map[[2]int]form, error) {
	forms := map[[2]int]form{}
	var row, column, cells int
	err := elements(part, func(e xml.StartElement) bool {
		switch e.Name.Local {
		case "row":
			stated, _ := strconv.Atoi(attribute(e, "r"))
			step := min(max(1, stated-row), maxCells+1)
			row, column, cells = row+step, 0, cells+step
		case "c":
			stated, _, _ := excelize.CellNameToCoordinates(attribute(e, "r"))
			step := max(1, stated-column)
			column, cells = column+step, cells+step
			if kind := attribute(e, "t"); kind == "" || kind == "n" || kind == "b" {
				style, _ := strconv.Atoi(attribute(e, "s"))
				forms[[2]int{row - 1, column - 1}] = form{true, kind == "b", style}
			}
		}
		return cells <= maxCells
	})
	if cells > maxCells {
		return nil, overLimit("the sheet has over %d cells, empty ones included; move old rows to another, or delete the empty rows and columns at its end", maxCells)
	}
	return forms, damaged(err)
}
