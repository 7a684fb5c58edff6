package workbook

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"strconv"
	"strings"
)

// Bounds on all the sheets together. A workbook stores a text once however many cells have it,
// and any number of sheets may refer to one part, so its size bounds neither.
const maxSheets, maxBookCells, maxBookBytes = 1000, 2_000_000, 64 << 20

// A Book is the sheets of a workbook, in its order.
type Book struct {
	Title   string
	Visible []*Sheet
	// Hidden are the names of those that were not read.
	Hidden []string
}

// ReadAll reads every sheet that is visible.
func ReadAll(ctx context.Context, data []byte) (Book, error) {
	parts, err := unpack(data)
	if err != nil {
		return Book{}, err
	}
	file, err := load(data)
	if err != nil {
		return Book{}, err
	}
	var book Book
	if properties, err := file.GetDocProps(); err == nil {
		book.Title = properties.Title
	}
	if n := len(file.GetSheetList()); n == 0 {
		return Book{}, damaged("it has no sheet")
	} else if n > maxSheets {
		return Book{}, overLimit("it has over %d sheets; move some to another workbook", maxSheets)
	}
	tooLarge := overLimit("its sheets have over %d cells or %d MiB; move some to another workbook", maxBookCells, maxBookBytes>>20)
	lengths, cells, size := parts.sharedLengths(ctx), 0, 0
	for _, entry := range file.WorkBook.Sheets.Sheet {
		if entry.State != "" && entry.State != "visible" {
			book.Hidden = append(book.Hidden, entry.Name)
			continue
		}
		if size += weigh(ctx, parts.sheet(entry.ID), lengths); size > maxBookBytes {
			return Book{}, tooLarge
		}
		if err := ctx.Err(); err != nil {
			return Book{}, err
		}
		s := &Sheet{Name: entry.Name, book: file, parts: parts, dated: map[int]bool{}}
		if err := s.read(entry.ID); err != nil {
			return Book{}, err
		}
		for _, row := range s.grid {
			cells += 1 + len(row)
		}
		if cells > maxBookCells {
			return Book{}, tooLarge
		}
		book.Visible = append(book.Visible, s)
	}
	return book, nil
}

// sharedLengths returns that of each shared text. A fault is left for the reader to report.
func (a archive) sharedLengths(ctx context.Context) (lengths []int) {
	_ = tokens(a["xl/sharedstrings.xml"], func(token xml.Token) bool {
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == "si" {
			lengths = append(lengths, 0)
		} else if text, ok := token.(xml.CharData); ok && len(lengths) > 0 {
			lengths[len(lengths)-1] += len(text)
		}
		return ctx.Err() == nil
	})
	return lengths
}

// weigh returns a sheet's size with the shared texts spelled out, or enough of it to refuse it.
func weigh(ctx context.Context, part *zip.File, lengths []int) (size int) {
	if part == nil {
		return 0
	}
	size, shared := int(part.UncompressedSize64), false
	_ = tokens(part, func(token xml.Token) bool {
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == "c" {
			shared = attribute(e, "t") == "s"
		} else if text, ok := token.(xml.CharData); ok && shared {
			if i, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && 0 <= i && i < len(lengths) {
				size += lengths[i]
			}
		}
		return size <= maxBookBytes && len(lengths) > 0 && ctx.Err() == nil
	})
	return size
}
