package sheetstest

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// idStep keeps a sheet's id apart from its index.
const idStep = 1000

func (s *StandIn) describe(r *http.Request) (object, error) {
	var sheets []object
	for i, sheet := range s.sheets {
		properties := object{"sheetId": i * idStep, "title": sheet.Title, "sheetType": "GRID"}
		if sheet.Hidden {
			properties["hidden"] = true
		}
		if sheet.Chart {
			properties["sheetType"] = "OBJECT"
		}
		sheets = append(sheets, object{"properties": properties})
		if len(sheet.Metadata) > 0 && strings.Contains(r.FormValue("fields"), "developerMetadata") {
			sheets[i]["developerMetadata"] = sheet.Metadata
		}
	}
	if strings.HasPrefix(r.FormValue("fields"), "spreadsheetId,properties") {
		return object{"spreadsheetId": ID, "properties": object{"title": Title}, "sheets": sheets}, nil
	}
	return object{"sheets": sheets}, nil
}

// a1 matches a quoted title, alone or with a range of whole rows.
var a1 = regexp.MustCompile(`^'((?:[^']|'')+)'(?:!([1-9]\d*):([1-9]\d*))?$`)

func (s *StandIn) values(r *http.Request) (object, error) {
	return s.valueRange(r, r.PathValue("range"))
}

func (s *StandIn) batchGet(r *http.Request) (object, error) {
	var ranges []object
	for _, name := range r.URL.Query()["ranges"] {
		values, err := s.valueRange(r, name)
		if err != nil {
			return nil, err
		}
		ranges = append(ranges, values)
	}
	return object{"spreadsheetId": ID, "valueRanges": ranges}, nil
}

func (s *StandIn) valueRange(r *http.Request, name string) (object, error) {
	match := a1.FindStringSubmatch(name)
	i := slices.IndexFunc(s.sheets, func(sheet Sheet) bool { return match != nil && sheet.Title == strings.ReplaceAll(match[1], "''", "'") })
	if i < 0 || s.sheets[i].Chart {
		return nil, fmt.Errorf("unable to parse range: %s", name)
	}
	rows := s.sheets[i].Rows
	if match[2] != "" {
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		rows = rows[min(first-1, len(rows)):min(max(first, last), len(rows))]
	}
	reply := object{"range": match[0], "majorDimension": "ROWS"}
	if values := render(rows, r.FormValue("valueRenderOption"), r.FormValue("dateTimeRenderOption")); len(values) > 0 {
		reply["values"] = values
	}
	if change := s.reading; change != nil {
		s.reading = nil
		change(s.sheets)
	}
	return reply, nil
}

// render leaves out the empty cells at the end of a row, and the empty rows at the end.
func render(rows [][]any, option, dates string) [][]any {
	formatted := option == "" || option == "FORMATTED_VALUE"
	values, last := make([][]any, len(rows)), 0
	for i, row := range rows {
		cells := make([]any, len(row))
		for j, cell := range row {
			if formula, ok := cell.(Formula); ok {
				if cell = formula.Value; option == "FORMULA" {
					cell = formula.Text
				}
			}
			if date, ok := cell.(Date); ok {
				if cell = date.Serial; formatted || dates == "FORMATTED_STRING" {
					cell = date.Shown
				}
			}
			if cells[j] = cmp.Or[any](cell, ""); formatted {
				cells[j] = fmt.Sprint(cells[j])
			}
			if cells[j] != "" {
				values[i], last = cells[:j+1], i+1
			}
		}
	}
	return values[:last]
}
