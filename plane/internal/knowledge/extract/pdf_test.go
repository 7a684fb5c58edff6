package extract

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
)

// makePDF returns a file with a page for each content stream. It has no table of offsets, which PDFium rebuilds.
func makePDF(catalog, trailer string, pages ...string) string {
	var objects, kids strings.Builder
	for i, content := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", 10+2*i)
		fmt.Fprintf(&objects, "%d 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents %d 0 R"+
			"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>>>endobj\n"+
			"%[2]d 0 obj<</Length %d>>stream\n%s\nendstream endobj\n", 10+2*i, 11+2*i, len(content), content)
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R%s>>endobj\n2 0 obj<</Type/Pages/Count %d/Kids[%s]>>endobj\n%s"+
		"3 0 obj<</Title(Rules)>>endobj\n"+
		"4 0 obj<</Title(Sizes)/Dest[10 0 R/Fit]/Next 4 0 R/First<</Title(Unprinted)/A<</S/GoTo/D[16 0 R/Fit]>>>>>>endobj\n"+
		"trailer<</Root 1 0 R%s>>", catalog, len(pages), &kids, &objects, trailer)
}

func printed(lines ...string) string {
	return "BT /F 12 Tf 20 TL 50 700 Td (" + strings.Join(lines, ") ' (") + ") ' ET"
}

const picture = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"

func TestPDF(t *testing.T) {
	// Its one outermost bookmark is its own successor.
	file := makePDF("/Outlines<</First 4 0 R>>", "/Info 3 0 R",
		printed("Preface", "1. Sizes", `Caf\351`), picture, printed("password: hunter22"), printed("Last"))
	expect(t, read(t, PDF, "", file), "title: Rules", "page 1 [] Preface", "page 1 [1. Sizes] Café", "page 3 [1. Sizes] password: [redacted]",
		"page 4 [1. Sizes › Unprinted] Last", "secrets: page 3", "No text was found on page 2; if that is a scan, run OCR on it first.")
}

func TestPDFRefusals(t *testing.T) {
	key := "(" + strings.Repeat("k", 32) + ")"
	for cause, file := range map[string]string{
		"it is empty":     makePDF("", "", ""),
		"(scanned)":       makePDF("", "", picture, ""),
		"it is encrypted": makePDF("", "/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O"+key+"/U"+key+">>", printed("private")),
		"it is damaged":   "%PDF-1.4 private",
		"over 5000 pages": strings.Replace(makePDF("", "", ""), "/Count 1", "/Count 9000", 1),
	} {
		refused(t, PDF, cause, file, cause)
	}
}

func TestPDFReadersShareNothing(t *testing.T) {
	var all sync.WaitGroup
	for i := range 3 * maxPDFReaders {
		all.Go(func() {
			word := fmt.Sprint("file", i)
			if doc, err := Read(t.Context(), PDF, "", []byte(makePDF("", "", printed(word)))); err != nil || doc.Passages[0].Text != word {
				t.Errorf("got %+v, %v", doc, err)
			}
		})
	}
	all.Wait()
}

func TestCancellingFreesAPDFReader(t *testing.T) {
	data := []byte(makePDF("", "", printed("a")))
	for range maxPDFReaders + 1 {
		ctx, cancel := context.WithCancel(t.Context())
		err := withPDFium(ctx, func(instance pdfium.Pdfium) error {
			for cancel(); ; {
				if _, err := instance.OpenDocument(&requests.OpenDocument{File: &data}); err != nil {
					return ctx.Err()
				}
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
	}
}

func TestPDFLetters(t *testing.T) {
	wrapped := strings.Repeat("長", 20)
	if got := unwrap(strings.Split(letters("oﬃce ⽇本\r\n"+wrapped+"\r\n文"), "\n")); got != "office 日本\n"+wrapped+"文" {
		t.Errorf("got %q", got)
	}
}
