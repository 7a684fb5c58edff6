package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// Apply returns the workbook with a change made. The sheet is of no use afterwards.
func (s *Sheet) Apply(c rows.Change) ([]byte, error) {
	if err := s.changeable(c); err != nil {
		return nil, err
	}
	if c.New {
		if err := cmp.Or(s.extendTable(c), s.dress(c), s.extendDimension(c)); err != nil {
			return nil, err
		}
	}
	for _, column := range c.Columns() {
		done, err := s.setDate(c, column)
		if err == nil && !done {
			err = damaged(s.set(c.Row, column, c.Cells[column]))
		}
		if err != nil {
			return nil, err
		}
	}
	// Nothing is calculated here, so formulas keep their old values until the workbook is opened.
	if calc := s.book.WorkBook.CalcPr; calc != nil { // SetCalcProps would clear its other settings.
		calc.FullCalcOnLoad = new(true)
	} else if err := s.book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}); err != nil {
		return nil, damaged(err)
	}
	out, err := s.book.WriteToBuffer()
	if err != nil {
		return nil, damaged(err)
	}
	after, err := unpack(out.Bytes())
	if err != nil {
		return nil, err
	}
	if lost, err := s.parts.lost(after); err != nil || lost != "" {
		return nil, cmp.Or(damaged(err), fmt.Errorf("saving it would lose a part that Fabric cannot write (%.200s); keep the rows in a workbook of their own", lost))
	}
	return out.Bytes(), nil
}

func (s *Sheet) changeable(c rows.Change) error {
	for name := range s.parts {
		if strings.HasPrefix(name, "_xmlsignatures/") {
			return errors.New("it is signed, and a change would void the signature; keep the rows in a workbook of their own")
		}
	}
	if c.Row >= excelize.TotalRows {
		return errors.New("the sheet is full; move old rows to another")
	}
	merged, err := s.book.GetMergeCells(s.Name, true)
	if err != nil {
		return damaged(err)
	}
	for _, column := range c.Columns() {
		for _, m := range merged {
			if a := parseArea(m.GetStartAxis() + ":" + m.GetEndAxis()); a.holds(c.Row, column) && (a.top != c.Row || a.left != column) {
				return fmt.Errorf("%s is merged with %s; unmerge them", address(c.Row, column), m.GetStartAxis())
			}
		}
		if formula, err := s.book.GetCellFormula(s.Name, address(c.Row, column)); err != nil || formula != "" {
			return cmp.Or(damaged(err), rows.HoldsFormula(c.Row, column))
		}
	}
	return nil
}

// escape matches what XLSX would read as the code of a character. Excelize writes it as it is.
var escape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}`)

// set stores text as a string, which no spreadsheet takes for a formula or a number.
func (s *Sheet) set(row, column int, value any) error {
	cell := address(row, column)
	switch v := value.(type) {
	case string:
		if value = escape.ReplaceAllString(v, "_x005F$0"); v == "" {
			value = nil
		}
	case float64:
		if err := s.undate(cell); err != nil {
			return err
		}
	}
	return s.book.SetCellValue(s.Name, cell, value)
}

// dress gives a new row's plain cells the look of those above, unless that is the header's.
func (s *Sheet) dress(c rows.Change) error {
	for column := 0; column < c.Width && c.Row-1 > c.Header; column++ {
		cell := address(c.Row, column)
		above, err := s.book.GetCellStyle(s.Name, address(c.Row-1, column))
		if own, _ := s.book.GetCellStyle(s.Name, cell); err == nil && own == 0 && above != 0 {
			err = s.book.SetCellStyle(s.Name, cell, cell, above)
		}
		if err != nil {
			return damaged(err)
		}
	}
	return nil
}

// extendDimension is for the programs that read no further than a sheet says that it goes.
func (s *Sheet) extendDimension(c rows.Change) error {
	ref, err := s.book.GetSheetDimension(s.Name)
	if a := parseArea(ref); err == nil && a.bottom >= 0 && a.bottom < c.Row {
		a.bottom, a.right = c.Row, max(a.right, c.Width-1)
		err = s.book.SetSheetDimension(s.Name, a.String())
	}
	return damaged(err)
}

// An area is a range of cells, by indexes from 0. One that could not be read is below 0.
type area struct{ top, left, bottom, right int }

func parseArea(ref string) area {
	first, last, _ := strings.Cut(ref, ":")
	left, top, _ := excelize.CellNameToCoordinates(first)
	right, bottom, _ := excelize.CellNameToCoordinates(cmp.Or(last, first))
	return area{top - 1, left - 1, bottom - 1, right - 1}
}

func (a area) holds(row, column int) bool {
	return a.top <= row && row <= a.bottom && a.left <= column && column <= a.right
}

func (a area) String() string { return address(a.top, a.left) + ":" + address(a.bottom, a.right) }
