package api

import "regexp"

// formula finds where a spreadsheet would begin one: at the start of a cell or, in the
// countries whose spreadsheets split lines there, after a semicolon.
var formula = regexp.MustCompile(`(^|;)([\s\p{Z}\p{Cf}"]*[-=+@－＝＋＠])`)

// Cell returns s as the [Printable] text of a CSV cell, with an apostrophe before whatever could start a formula.
func Cell(s string) string { return formula.ReplaceAllString(Printable(s), "$1'$2") }
