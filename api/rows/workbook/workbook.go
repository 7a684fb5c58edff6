// Package workbook reads the sheets of an XLSX file, and changes one row of one. A change that
// would lose any other part of the workbook is refused.
package workbook

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// A Sheet is one of a workbook that has been read whole. It keeps no file open.
type Sheet struct {
	// Label is for messages.
	Name, Label string

	book  *excelize.File
	parts archive
	grid  rows.Grid
	forms map[[2]int]form
	// dated says of each style that has been met whether it shows a date or a time.
	dated map[int]bool
}

// Open reads the sheet of that name, or else the first that is visible.
func Open(data []byte, name string) (*Sheet, error) {
	parts, err := unpack(data)
	if err != nil {
		return nil, err
	}
	book, err := load(data)
	if err != nil {
		return nil, err
	}
	names := book.GetSheetList()
	i := slices.IndexFunc(names, func(name string) bool {
		visible, _ := book.GetSheetVisible(name)
		return visible
	})
	if name != "" {
		if i, err = rows.Choose(name, names); err != nil {
			return nil, err
		}
	} else if i < 0 {
		return nil, damaged("it shows no sheet")
	}
	s := &Sheet{Name: names[i], Label: rows.Label(names[i], name, len(names)), book: book, parts: parts, dated: map[int]bool{}}
	return s, s.read(book.WorkBook.Sheets.Sheet[i].ID)
}

func load(data []byte) (*excelize.File, error) {
	// With both limits alike, no part goes to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil {
		return nil, damaged(err)
	}
	return book, nil
}

func damaged(cause any) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("it cannot be read as a workbook (%.200s); open it in a spreadsheet, and save it as XLSX", cause)
}

// Grid returns the cells. That of a formula has the value that was last saved.
func (s *Sheet) Grid() rows.Grid { return s.grid }

// read takes the id by which the workbook refers to the sheet.
func (s *Sheet) read(id string) (err error) {
	if s.forms, err = survey(s.parts.sheet(id)); err != nil {
		return err
	}
	texts, err := s.book.GetRows(s.Name)
	if err != nil {
		return damaged(err)
	}
	s.grid = make(rows.Grid, len(texts))
	for row := range texts {
		s.grid[row] = make([]any, len(texts[row]))
		for column, text := range texts[row] {
			s.grid[row][column] = s.value(text, s.forms[[2]int{row, column}])
		}
	}
	return nil
}

func address(row, column int) string { return rows.Letters(column) + strconv.Itoa(row+1) }

func (s *Sheet) value(text string, f form) any {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case !f.typed || err != nil || math.IsNaN(n) || math.IsInf(n, 0):
		return text
	case f.truth:
		return n != 0
	case s.isDate(f.style):
		return s.date(n)
	}
	return n
}
