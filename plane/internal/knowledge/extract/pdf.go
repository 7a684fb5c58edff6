package extract

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	failures "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/text/unicode/norm"
)

const maxPages = 5000

var errHeavyPage = errors.New("it is damaged, or a page is too complex to read; print it to a new PDF")

// A pdf is a file that PDFium has open.
type pdf struct {
	pdfium.Pdfium
	doc references.FPDF_DOCUMENT
}

func readPDF(b *builder, data []byte) error {
	return withPDFium(b.ctx, func(instance pdfium.Pdfium) error {
		opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
		if errors.Is(err, failures.ErrPassword) || errors.Is(err, failures.ErrSecurity) {
			return errEncrypted
		} else if err != nil {
			return errDamaged
		}
		return pdf{instance, opened.Document}.read(b)
	})
}

func (p pdf) read(b *builder) error {
	count, err := p.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: p.doc})
	if err != nil {
		return errDamaged
	} else if count.PageCount > maxPages {
		return fmt.Errorf("it has over %d pages; split it into smaller files", maxPages)
	}
	if title, err := p.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: p.doc, Tag: "Title"}); err == nil && !strings.EqualFold(title.Value, "untitled") {
		b.doc.Title = b.label(title.Value, "title")
	}
	var (
		blocks           []block
		textless, broken []int
		size             int
		pictures         bool
	)
	bookmarks := p.bookmarks()
	for i := range count.PageCount {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: p.doc, Index: i}}
		text, err := p.text(page)
		switch size += len(text); {
		case errors.Is(err, failures.ErrPage):
			broken = append(broken, i+1)
		case errors.Is(err, errLargeText) || size > MaxTextBytes:
			return errLargeText
		case err != nil:
			return errHeavyPage
		case blank(text):
			objects, err := p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
			textless, pictures = append(textless, i+1), pictures || err == nil && objects.Count > 0
		}
		blocks = append(blocks, sections(text, i+1, bookmarks[i])...)
	}
	if len(textless)+len(broken) == count.PageCount {
		switch {
		case pictures:
			return errScanned
		case len(broken) > 0:
			return errDamaged
		}
		return errEmpty
	}
	notePages(b, textless, "No text was found on %s; if that is a scan, run OCR on it first.")
	notePages(b, broken, "It is damaged at %s, which was not read.")
	b.unit = "page"
	b.addAll(blocks)
	return nil
}

func (p pdf) text(page requests.Page) (string, error) {
	loaded, err := p.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", err
	}
	count, err := p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return "", err
	} else if count.Count > MaxTextBytes {
		return "", errLargeText
	}
	var text string
	if count.Count > 0 {
		got, err := p.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: count.Count})
		if err != nil {
			return "", err
		}
		text = got.Text
	}
	_, err = p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	return letters(text), err
}

// letters returns clean text in which the codes of glyphs, such as ligatures and the radicals that
// look like whole Han characters, are the letters that somebody would type.
func letters(text string) string {
	var out strings.Builder
	for _, r := range text {
		if 0x2E80 <= r && r <= 0x2FDF || 0xFB00 <= r && r <= 0xFDFF || 0xFE70 <= r && r <= 0xFEFC {
			out.WriteString(norm.NFKC.String(string(r)))
		} else {
			out.WriteRune(r)
		}
	}
	return clean(out.String())
}

// unwrap joins lines, with nothing between two of Chinese or Japanese, which wrap within words.
func unwrap(lines []string) string {
	const minWrapped = 45 // in bytes; a shorter line ended by itself
	unspaced := func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || r == 'ー' }
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			last, _ := utf8.DecodeLastRuneInString(lines[i-1])
			if first, _ := utf8.DecodeRuneInString(line); len(lines[i-1]) < minWrapped || !unspaced(last) || !unspaced(first) {
				out.WriteByte('\n')
			}
		}
		out.WriteString(line)
	}
	return out.String()
}

// notePages names pages in a note, as in: pages 2, 5-7.
func notePages(b *builder, pages []int, format string) {
	var runs []string
	for i := 0; i < len(pages); i++ {
		first := pages[i]
		for i+1 < len(pages) && pages[i+1] == pages[i]+1 {
			i++
		}
		run := fmt.Sprint(first)
		if pages[i] > first {
			run += fmt.Sprint("-", pages[i])
		}
		runs = append(runs, run)
	}
	if len(pages) == 1 {
		b.doc.Notes = append(b.doc.Notes, fmt.Sprintf(format, "page "+runs[0]))
	} else if len(pages) > 1 {
		b.doc.Notes = append(b.doc.Notes, fmt.Sprintf(format, "pages "+strings.Join(runs, ", ")))
	}
}
