package workbook

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// A definition is what matters here of a table's part.
type definition struct {
	Name    string `xml:"name,attr"`
	Ref     string `xml:"ref,attr"`
	Type    string `xml:"tableType,attr"`
	Totals  int    `xml:"totalsRowCount,attr"`
	Columns []struct {
		Formula string `xml:"calculatedColumnFormula"`
	} `xml:"tableColumns>tableColumn"`
}

// extendTable takes a new row into each table that has the header for its own.
func (s *Sheet) extendTable(c rows.Change) error {
	tables, err := s.book.GetTables(s.Name)
	if err != nil {
		return damaged(err)
	}
	for _, table := range tables {
		a := parseArea(table.Range)
		if a.top != c.Header {
			continue
		}
		part, text, d := s.definition(table.Name)
		switch {
		case part == "":
			return damaged("a table's definition is missing")
		case d.Type != "" && d.Type != "worksheet":
			return fmt.Errorf("the table %.60q is filled by a query, which would drop the row; add it at the query's source", d.Name)
		case d.Totals > 0:
			return fmt.Errorf("the table %.60q ends in a total row, and no row is ever moved; turn that off, or put the totals above the table", d.Name)
		case c.Row > a.bottom+1:
			return fmt.Errorf("the table %.60q ends at row %d, and row %d has more below it; take that into the table, or move it away", d.Name, a.bottom+1, c.Row)
		case c.Row <= a.bottom: // It has an empty row to fill.
			continue
		}
		if err := s.calculate(c, a, d); err != nil {
			return err
		}
		// Excelize can only make a table anew, without its filters, formats and formulas.
		a.bottom++
		ranges := regexp.MustCompile(`(<(?:\w+:)?(?:table|autoFilter)\s(?:[^>]*\s)?ref=["'])` + regexp.QuoteMeta(d.Ref) + `(["'])`)
		s.book.Pkg.Store(part, ranges.ReplaceAll(text, []byte("${1}"+a.String()+"${2}")))
	}
	return nil
}

// definition finds a table's part by the table's name, which no other in a workbook has.
func (s *Sheet) definition(name string) (part string, text []byte, d definition) {
	for key, value := range s.book.Pkg.Range {
		part, _ = key.(string)
		text, _ = value.([]byte)
		if d = (definition{}); strings.Contains(part, "tables/") && xml.Unmarshal(text, &d) == nil && d.Name == name {
			return part, text, d
		}
	}
	return "", nil, definition{}
}

// Such a reference in a column's formula is as for the table's first row, so it cannot be copied as it is.
var (
	notCells     = regexp.MustCompile(`"[^"]*"|'[^']*'|\[[^\]]*\]`)
	relativeCell = regexp.MustCompile(`\b[A-Z]{1,3}\d+\b($|[^(\[!])`)
)

// calculate gives a new row the formulas of its table's calculated columns.
func (s *Sheet) calculate(c rows.Change, a area, d definition) error {
	for i, column := range d.Columns {
		switch _, given := c.Cells[a.left+i]; {
		case column.Formula == "":
		case given:
			return rows.HoldsFormula(c.Row, a.left+i)
		case relativeCell.MatchString(notCells.ReplaceAllString(column.Formula, "[]")):
			return fmt.Errorf("column %s of the table %.60q is calculated from cells by address, which cannot be carried down; write its formula with column names, as in [@Price]",
				rows.Letters(a.left+i), d.Name)
		default:
			if err := s.book.SetCellFormula(s.Name, address(c.Row, a.left+i), column.Formula); err != nil {
				return damaged(err)
			}
		}
	}
	return nil
}
