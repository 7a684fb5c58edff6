package google

import (
	"regexp"
	"strings"
)

// SheetsHost serves the Sheets API.
const SheetsHost = "sheets.googleapis.com"

// The scopes of the Sheets API.
const (
	ScopeSheets         = "https://www.googleapis.com/auth/spreadsheets"
	ScopeSheetsReadOnly = ScopeSheets + ".readonly"
)

// An address under /d/e/ is of a published copy, and holds no id.
var idInAddress = regexp.MustCompile(`^https://docs\.google\.com/(?:[^?#]*/)?spreadsheets/(?:u/\d+/)?d/([\w-]{2,})`)

// SpreadsheetID returns a spreadsheet's from its address in a browser, or "" for any other text.
func SpreadsheetID(address string) string {
	if match := idInAddress.FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return ""
}

// Range names a whole sheet in A1 notation. Without quotes, a title such as A1 would be taken
// for a cell, or for a named range.
func Range(title string) string { return "'" + strings.ReplaceAll(title, "'", "''") + "'" }
