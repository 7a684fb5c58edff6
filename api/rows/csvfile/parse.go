package csvfile

import (
	"fmt"
	"strings"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// A file is held in memory. The limit on columns is Excel's.
const maxCells, maxColumns = 2_000_000, 16384

// A field is where a cell is in the text, with its quotes and the space around it.
type field struct{ start, end int32 }

func (f field) in(text string) string { return text[f.start:f.end] }

// split finds the fields of up to limit records, from an offset on. Package csv will not do:
// it drops empty lines, which have row numbers, and does not say where a field ends.
func split(text string, at int, delimiter byte, limit int) (records [][]field, err error) {
	var record []field
	for cells := 0; (at < len(text) || record != nil) && len(records) < limit; cells++ {
		if cells == maxCells || len(record) == maxColumns {
			return records, fmt.Errorf("it has over %d cells or %d columns; move old rows to another file", maxCells, maxColumns)
		}
		end, problem := fieldEnd(text, at, delimiter)
		if problem != "" {
			return records, fmt.Errorf(`row %d, column %s: %s; a cell with a quote in it is written as "a ""b"" c"`, len(records)+1, rows.Letters(len(record)), problem)
		}
		record, at = append(record, field{int32(at), int32(end)}), end+1
		if end < len(text) && text[end] == delimiter {
			continue
		}
		if strings.HasPrefix(text[end:], "\r\n") {
			at++
		}
		records, record = append(records, record), nil
	}
	return records, nil
}

func fieldEnd(text string, at int, delimiter byte) (end int, problem string) {
	ends := func(i int) bool { return i == len(text) || text[i] == delimiter || text[i] == '\n' || text[i] == '\r' }
	spaces := func(i int) int {
		for !ends(i) && text[i] == ' ' {
			i++
		}
		return i
	}
	if end = spaces(at); ends(end) || text[end] != '"' {
		for !ends(end) {
			end++
		}
		return end, ""
	}
	for end < len(text) && text[end] == '"' { // A doubled quote closes, and opens again.
		n := strings.IndexByte(text[end+1:], '"')
		if n < 0 {
			return 0, "a quote is opened and never closed"
		}
		end += n + 2
	}
	if end = spaces(end); !ends(end) {
		return 0, "there is text after the closing quote"
	}
	return end, ""
}

// unquote returns a field's text, and whether it was in quotes.
func unquote(raw string) (string, bool) {
	if raw = strings.Trim(raw, " "); !strings.HasPrefix(raw, `"`) {
		return strings.TrimSpace(raw), false
	}
	return strings.ReplaceAll(strings.ReplaceAll(raw[1:len(raw)-1], `""`, `"`), "\r\n", "\n"), true
}

// sampleRecords is how many are looked at to find the delimiter.
const sampleRecords = 100

// sniff returns the delimiter that splits most rows, and of those the one that does so most evenly.
// A comma comes last, since the others are chosen for files whose cells are full of commas.
func sniff(text string) byte {
	best, most := byte(','), 0
	for _, delimiter := range []byte("\t;|,") {
		records, _ := split(text, 0, delimiter, sampleRecords)
		var parted, whole, even int
		widths := map[int]int{}
		for _, record := range records {
			if len(record) > 1 {
				parted++
				widths[len(record)]++
				even = max(even, widths[len(record)])
			} else if parted > 0 && record[0].in(text) != "" { // Above those are titles.
				whole++
			}
		}
		if score := parted*(sampleRecords+1) + even; score > most && parted > whole {
			best, most = delimiter, score
		}
	}
	return best
}
