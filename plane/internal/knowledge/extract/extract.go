// Package extract turns a file's bytes into passages that can be searched and cited.
//
// A passage lies under one heading, on one page or in one sheet. It holds whole paragraphs, rows
// or declarations where they fit, and what does not fit is split, never cut off. Its text is UTF-8
// in NFC, with no control character but tab and newline. Likely secrets are taken out before
// anything is split, and the document lists their places.
//
// No file is trusted. An error gives the cause and the next step, and quotes neither the file's
// name, which the caller adds, nor its content, so it may be logged.
package extract

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// MaxFileBytes bounds a file, which is held in memory.
	MaxFileBytes = 32 << 20
	// MaxTextBytes bounds the text and the headings of a document's passages together.
	MaxTextBytes = 8 << 20

	// maxPassage is the most bytes of a passage's text.
	maxPassage = 1400
	// maxRowPassage is smaller, so that a hit points at few rows. One row may still fill a passage.
	maxRowPassage = 600
	// maxHeading bounds a title and a path of headings, which every passage under it repeats.
	maxHeading = 200
	// maxPassages stops a file of nothing but headings from filling an index.
	maxPassages = 50_000
	// maxBlocks bounds the paragraphs or elements that a parser holds, at some hundred bytes each.
	maxBlocks = 500_000
	// maxSecrets is how many of their places are listed. The rest are counted.
	maxSecrets = 1000
)

var (
	errEmpty     = errors.New("it is empty")
	errEncrypted = errors.New("it is encrypted; save a copy without the password")
	errScanned   = errors.New("it has only pictures of text (scanned); run OCR on it first")
	errDamaged   = errors.New("it is damaged or cut short; open it in the program that made it, and save a new copy")
	errLargeFile = fmt.Errorf("it is over %d MiB; split it into smaller files", MaxFileBytes>>20)
	errLargeText = fmt.Errorf("its text is over %d MiB; split it into smaller files", MaxTextBytes>>20)
	errManyParts = errors.New("it has too many sections or paragraphs; split it into smaller files")
)

// Read returns a file's content. With no format, it is read as [Text] if it is text. For
// [Confluence], name is the page's title. If ctx ends, the error is its own.
func Read(ctx context.Context, format Format, name string, data []byte) (record.Document, error) {
	switch {
	case len(data) > MaxFileBytes:
		return record.Document{}, errLargeFile
	case len(bytes.TrimSpace(data)) == 0:
		return record.Document{}, errEmpty
	}
	return build(ctx, func(b *builder) error {
		switch format {
		case Text:
			return readText(b, data)
		case Markdown:
			return readMarkdown(b, data)
		case Code:
			return readCode(b, name, data)
		case HTML:
			return readHTML(b, data)
		case Confluence:
			return readConfluence(b, name, data)
		case PDF:
			return readPDF(b, data)
		case DOCX:
			return readDOCX(b, data)
		case CSV:
			return readCSV(b, name, data)
		case XLSX:
			return readXLSX(b, data)
		case Image:
			return errors.New("it is a picture, which has no text to read; have it described first")
		default:
			return readUnknown(b, name, data)
		}
	})
}

// build runs a reader. What a library says as it panics may quote the file, so that is not passed on.
func build(ctx context.Context, read func(*builder) error) (doc record.Document, err error) {
	defer func() {
		if recover() != nil {
			doc, err = record.Document{}, errDamaged
		}
		if ctx.Err() != nil {
			doc, err = record.Document{}, ctx.Err()
		}
	}()
	b := &builder{ctx: ctx, limit: maxPassage}
	if err := read(b); err != nil {
		return record.Document{}, err
	}
	return b.finish()
}
