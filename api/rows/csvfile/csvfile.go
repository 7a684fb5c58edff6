// Package csvfile reads delimited text as people save it, and changes one row in the file's own
// dialect and encoding, keeping every other byte.
package csvfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/fabric-intelligence/fabric/api/rows"
)

// A File has been read whole.
type File struct {
	data, mark []byte
	encoding   encoding.Encoding
	text       string
	records    [][]field

	delimiter byte
	// point is the decimal mark.
	point    string
	quoteAll bool
}

// marks are the byte order marks.
var marks = map[string]encoding.Encoding{
	"\xEF\xBB\xBF": unicode.UTF8,
	"\xFF\xFE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xFE\xFF":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// declaration is Excel's way to name the delimiter. It is no row.
var declaration = regexp.MustCompile(`^(?i)"?sep=([\t -!#-~])"?(\r\n|\r|\n)`)

// Open reads a file. Unless that shows another, tabs says that its delimiter is the tab.
func Open(data []byte, tabs bool) (*File, error) {
	f := &File{data: data, encoding: unicode.UTF8}
	if !utf8.Valid(data) {
		f.encoding = charmap.Windows1252
	}
	for mark, e := range marks {
		if bytes.HasPrefix(data, []byte(mark)) {
			f.mark, f.encoding = []byte(mark), e
		}
	}
	text, err := f.encoding.NewDecoder().Bytes(data[len(f.mark):])
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("it is not text, or is UTF-16 without a byte order mark; save it as CSV in UTF-8")
	}
	f.text = string(text)
	start := 0
	if match := declaration.FindStringSubmatch(f.text); match != nil {
		f.delimiter, start = match[1][0], len(match[0])
	} else if f.delimiter = sniff(f.text); tabs && strings.Contains(f.text, "\t") {
		f.delimiter = '\t'
	}
	if f.records, err = split(f.text, start, f.delimiter, math.MaxInt); err != nil {
		return nil, err
	}
	f.observe()
	return f, nil
}

// Grid returns the cells. A row's index is that of its record, however many lines those take.
func (f *File) Grid() rows.Grid { return f.grid(f.decode) }

// Written is [File.Grid] with each cell as the text that the file has, so that 1,250 stays as it is.
func (f *File) Written() rows.Grid {
	return f.grid(func(raw string) any {
		text, _ := unquote(raw)
		return text
	})
}

// Guessed reports whether the file is not Unicode, and so was taken for Windows-1252.
func (f *File) Guessed() bool { return f.encoding == charmap.Windows1252 }

func (f *File) grid(value func(raw string) any) rows.Grid {
	grid := make(rows.Grid, len(f.records))
	for row, record := range f.records {
		grid[row] = make([]any, len(record))
		for column, field := range record {
			grid[row][column] = value(field.in(f.text))
		}
	}
	return grid
}

// Apply returns the file with a change made.
func (f *File) Apply(c rows.Change) ([]byte, error) {
	if same, err := f.encoding.NewEncoder().String(f.text); err != nil || same != string(f.data[len(f.mark):]) {
		return nil, errors.New("some of its bytes are not text in its encoding, and would be lost; save it as CSV in UTF-8")
	}
	var start, end int
	var cells []string
	var before string
	if c.New {
		last := f.records[c.Row-1]
		start = int(last[len(last)-1].end)
		end, before, cells = start, f.newline(c.Header), slices.Repeat([]string{f.encode("")}, c.Width)
	} else {
		record := f.records[c.Row]
		start, end = int(record[0].start), int(record[len(record)-1].end)
		for _, field := range record {
			cells = append(cells, field.in(f.text))
		}
	}
	for _, column := range c.Columns() {
		cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
		cells[column] = f.encode(c.Cells[column])
		if _, err := f.encoding.NewEncoder().String(cells[column]); err != nil {
			return nil, fmt.Errorf("it is not Unicode, and cannot hold a character of column %s; save it as CSV in UTF-8", rows.Letters(column))
		}
	}
	changed, err := f.encoding.NewEncoder().String(f.text[:start] + before + strings.Join(cells, string(f.delimiter)) + f.text[end:])
	return append(slices.Clone(f.mark), changed...), err
}

// newline returns the line end of a record or, if that has none, the file's first.
func (f *File) newline(row int) string {
	record := f.records[row]
	rest := f.text[record[len(record)-1].end:]
	if rest == "" {
		rest = f.text
	}
	switch i := strings.IndexAny(rest, "\r\n"); {
	case i < 0:
		return "\n"
	case strings.HasPrefix(rest[i:], "\r\n"):
		return "\r\n"
	default:
		return rest[i : i+1]
	}
}
