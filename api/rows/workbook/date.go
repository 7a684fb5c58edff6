package workbook

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// verbatim matches the parts of a number format that stand for no part of a date.
var verbatim = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

func (s *Sheet) isDate(id int) bool {
	dated, known := s.dated[id]
	if known {
		return dated
	}
	switch style, err := s.book.GetStyle(id); {
	case err != nil: // A workbook need have no styles.
	case style.CustomNumFmt != nil:
		format := strings.ToLower(*style.CustomNumFmt)
		dated = !strings.Contains(format, "[h") && strings.ContainsAny(verbatim.ReplaceAllString(format, ""), "ymdhs")
	default: // These are built in: ECMA-376, 18.8.30.
		n := style.NumFmt
		dated = 14 <= n && n <= 22 || 27 <= n && n <= 36 || n == 45 || n == 47 || 50 <= n && n <= 58
	}
	s.dated[id] = dated
	return dated
}

func (s *Sheet) date(serial float64) any {
	t, err := excelize.ExcelDateToTime(serial, s.from1904())
	switch t = t.Round(time.Second); {
	case err != nil:
		return serial
	case serial < 1:
		return t.Format(time.TimeOnly)
	case serial == math.Trunc(serial):
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateTime)
}

func (s *Sheet) from1904() bool {
	properties, _ := s.book.GetWorkbookProps() // Open has read them.
	return properties.Date1904 != nil && *properties.Date1904
}

// serial returns a date as the workbook counts days. Spreadsheets disagree on those before March 1900.
func (s *Sheet) serial(t time.Time) (days float64, ok bool) {
	const day, unixFrom1900, unixFrom1904, march1900 = 24 * 60 * 60, 25569, 24107, 61
	if days = float64(t.Unix()) / day; s.from1904() {
		return days + unixFrom1904, days+unixFrom1904 >= 1
	}
	return days + unixFrom1900, days+unixFrom1900 >= march1900
}

// dateStyle returns the style of a cell if it shows dates, or else that of the last date in its column.
func (s *Sheet) dateStyle(c rows.Change, column int) (id int, ok bool) {
	if id, err := s.book.GetCellStyle(s.Name, address(c.Row, column)); err == nil && s.isDate(id) {
		return id, true
	}
	for row := len(s.grid) - 1; row > c.Header; row-- {
		if f := s.forms[[2]int{row, column}]; f.typed && s.isDate(f.style) {
			return f.style, true
		}
	}
	return 0, false
}

// iso matches what is meant as a date, whether or not a cell could hold it.
var iso = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$`)

// setDate stores a cell of a change as a date, if it is one and goes among dates.
func (s *Sheet) setDate(c rows.Change, column int) (done bool, err error) {
	text, cell := strings.TrimSpace(rows.Spell(c.Cells[column])), address(c.Row, column)
	if !iso.MatchString(text) {
		return false, nil
	}
	style, dated := s.dateStyle(c, column)
	if !dated {
		return false, nil
	}
	t, valid := rows.Date(text)
	days, counted := s.serial(t)
	if !valid || !counted {
		return false, fmt.Errorf("%s is for dates, and cannot hold %.40s as one; give a day of the workbook's calendar, and any time without a zone or a fraction, as in 2027-04-01T09:30:00", cell, text)
	}
	return true, damaged(cmp.Or(s.format(cell, style), s.book.SetCellValue(s.Name, cell, days)))
}

// format makes a cell show dates as a style does, unless it shows them already.
func (s *Sheet) format(cell string, like int) error {
	id, err := s.book.GetCellStyle(s.Name, cell)
	if err != nil || s.isDate(id) {
		return err
	}
	model, err := s.book.GetStyle(like)
	if err != nil {
		return err
	}
	return s.restyle(cell, id, model.NumFmt, model.CustomNumFmt)
}

// undate takes a date's format off a cell, which would make a date of a number.
func (s *Sheet) undate(cell string) error {
	id, err := s.book.GetCellStyle(s.Name, cell)
	if err != nil || !s.isDate(id) {
		return err
	}
	return s.restyle(cell, id, 0, nil)
}

// restyle gives a cell a style with another number format.
func (s *Sheet) restyle(cell string, id, builtIn int, custom *string) error {
	style, err := s.book.GetStyle(id)
	if err != nil {
		return err
	}
	style.NumFmt, style.CustomNumFmt, style.DecimalPlaces = builtIn, custom, nil
	if id, err = s.book.NewStyle(style); err != nil {
		return err
	}
	return s.book.SetCellStyle(s.Name, cell, cell, id)
}
