package extract

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api/record"
)

// show spells a document with a line for its title, each passage, its secrets and each note.
func show(doc record.Document) string {
	var lines []string
	if doc.Title != "" {
		lines = append(lines, "title: "+doc.Title)
	}
	for _, p := range doc.Passages {
		lines = append(lines, fmt.Sprintf("%s [%s] %s", p.Place, p.Heading, strings.ReplaceAll(p.Text, "\n", "⏎")))
	}
	if len(doc.Secrets) > 0 {
		lines = append(lines, "secrets: "+strings.Join(doc.Secrets, "; "))
	}
	return strings.Join(append(lines, doc.Notes...), "\n")
}

func read(t *testing.T, format Format, name, data string) record.Document {
	t.Helper()
	doc, err := Read(t.Context(), format, name, []byte(data))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func expect(t *testing.T, doc record.Document, lines ...string) {
	t.Helper()
	if got, want := show(doc), strings.Join(lines, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func refused(t *testing.T, format Format, name, data, cause string) {
	t.Helper()
	if _, err := Read(t.Context(), format, name, []byte(data)); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "private") {
		t.Errorf("%s: got %v, want %q", name, err, cause)
	}
}

func TestFormatOf(t *testing.T) {
	for _, c := range []struct {
		name, mediaType string
		want            Format
	}{
		{"docs/Guide.MD", "", Markdown},
		{`C:\repo\README`, "", Markdown},
		{"Makefile", "", Code},
		{"Dockerfile.dev", "", Code},
		{".env", "", Code},
		{"a.tsv", "", CSV},
		{"a.JPEG", "", Image},
		{"index.php", "Text/HTML; charset=utf-8", HTML},
		{"a.md", "text/plain", Markdown},
		{"a.pdf", "application/octet-stream", PDF},
		{"a", "text/plain", Text},
		{"a.psd", "", ""},
		{"", "", ""},
	} {
		if got := FormatOf(c.name, c.mediaType); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	const ole = "\xD0\xCF\x11\xE0private"
	encrypted := ole + strings.Join(strings.Split("EncryptedPackage", ""), "\x00") + "\x00"
	for _, c := range [][3]string{
		{"a.txt", "", "it is empty"},
		{"a.md", "\ufeff \n\u200b", "it is empty"},
		{"a.csv", ",,\n,,", "it is empty"},
		{"a.html", "<p> </p>", "it is empty"},
		{"a.html", "<script>private()</script>", "until its scripts run"},
		{"a.html", strings.Repeat("<div>", 1000), "nest too deeply"},
		{"a.txt", "private caf\xe9", "save it as UTF-8"},
		{"a.txt", "p\x00r\x00i\x00", "save it as UTF-8"},
		{"a.txt", strings.Repeat("a", MaxFileBytes+1), "over 32 MiB"},
		{"a.txt", strings.Repeat("a", MaxTextBytes+1), "over 8 MiB"},
		{"a.md", strings.Repeat("# a\n", maxPassages+1), "too many sections"},
		{"a.bin", "\x00\x01\x02private", "PDF, DOCX"},
		{"a.DOC", ole, "save it as DOCX"},
		{"a.pptx", "PK", "export it as PDF"},
		{"a.png", "private", "picture"},
		{"a.docx", encrypted, "it is encrypted; "},
		{"a.xlsx", encrypted, "it is encrypted; "},
		{"a.xlsx", ole, "Office 2003"},
		{"a.docx", "private", "it is damaged"},
		{"a.xlsx", "private", "it is damaged"},
		{"a.csv", "a,b\n\"private,c", "row 2, column A"},
	} {
		refused(t, FormatOf(c[0], ""), c[0], c[1], c[2])
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range []Format{Text, Markdown, Code, HTML, Confluence, PDF, DOCX, CSV, XLSX} {
		if _, err := Read(ctx, format, "a", []byte("- a")); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestPanicIsAnError(t *testing.T) {
	if _, err := build(t.Context(), func(*builder) error { panic("private") }); !errors.Is(err, errDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestRedact(t *testing.T) {
	if got, found := Redact("pass\u200bword: hunter22, and token=abc123def"); got != "password: [redacted], and token=[redacted]" || found != 2 {
		t.Errorf("got %q, %d", got, found)
	}
	if got, found := Redact("as typed\r\n"); got != "as typed\r\n" || found != 0 {
		t.Errorf("got %q, %d", got, found)
	}
}
