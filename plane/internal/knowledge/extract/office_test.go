package extract

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/fabric-intelligence/fabric/api/rows"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func zipped(t *testing.T, parts map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for name, content := range parts {
		w, err := z.Create(name)
		check(t, err)
		_, err = io.WriteString(w, content)
		check(t, err)
	}
	check(t, z.Close())
	return out.String()
}

func wordBody(markup string) string {
	return `<w:document xmlns:w="w"><w:body>` + strings.NewReplacer("{", "<w:r><w:t>", "}", "</w:t></w:r>").Replace(markup) + `</w:body></w:document>`
}

func TestDOCX(t *testing.T) {
	expect(t, read(t, DOCX, "", zipped(t, map[string]string{
		"_rels/.rels":       `<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>`,
		"docProps/core.xml": `<coreProperties><title>Règles</title><creator>no</creator></coreProperties>`,
		"word/styles.xml": `<styles><style styleId="berschrift1"><name val="heading 1"/></style>
			<style styleId="Base"><outlineLvl val="1"/></style><style styleId="Own"><basedOn val="Base"/></style>
			<style styleId="Circle"><basedOn val="Circle"/></style></styles>`,
		"word/footnotes.xml": `<footnotes><footnote id="5"><p><r><t>Aside.</t></r></p></footnote></footnotes>`,
		"word/document2.xml": wordBody(`<p><pPr><pStyle val="berschrift1"/></pPr>{Größe}</p><p/>
			<p><pPr><pStyle val="Circle"/><tabs><tab/></tabs></pPr>{日}<ins>{本}</ins><del>{no}</del><r><rPr><vanish/></rPr><t>no</t></r>
			<r><instrText>no</instrText><footnoteReference id="5"/></r></p>
			<p><pPr><pStyle val="Own"/></pPr>{Sub}</p><p><pPr><numPr><numId val="1"/></numPr></pPr>{item}</p>
			<p><Choice><p>{box}</p></Choice><Fallback><p>{box}</p></Fallback></p>
			<tbl><tr><tc><p>{User}</p></tc><tc><p>{Password}</p></tc></tr>
			<tr><tc><p>{a}</p><tbl><tr><tc><p>{b}</p></tc></tr></tbl></tc><tc><p>{swordfish}</p></tc></tr></tbl>`),
	})), "title: Règles", "paragraph 2 [Größe] 日本 [1]⏎⏎[1] Aside.",
		"paragraphs 4-7 [Größe › Sub] - item⏎⏎box⏎⏎User | Password⏎a b | [redacted]", "secrets: paragraph 7")
}

func TestDOCXRefusals(t *testing.T) {
	for name, c := range map[string][2]string{
		"empty":    {wordBody("<p/>"), "it is empty"},
		"pictures": {wordBody("<p><docPr/></p>"), "scanned"},
		"unclosed": {wordBody("<private>"), "damaged"},
		"no body":  {"", "damaged"},
		"deep":     {wordBody(strings.Repeat("<p>", 1000) + strings.Repeat("</p>", 1000)), "damaged"},
		"long":     {wordBody("<p>{" + strings.Repeat("a", MaxTextBytes+1) + "}</p>"), "over 8 MiB"},
		"bomb":     {strings.Repeat(" ", maxPartBytes+1), "unpacks to over"},
	} {
		refused(t, DOCX, name, zipped(t, map[string]string{"word/document.xml": c[0]}), c[1])
	}
}

func TestCSV(t *testing.T) {
	for name, c := range map[string][]string{
		"titled.csv": {
			"\ufeffStock;;\r\n\r\nName;Price;Note\r\nhéros;1,25;\r\n木;2;\"a\nb\";stray\r\n",
			"rows 1-5 [] Stock⏎Name: héros; Price: 1,25⏎Name: 木; Price: 2; Note: a b; stray",
		},
		"header.tsv": {"a,b\tc", "row 1 [] a,b; c"},
		"secrets.csv": {
			"Name,Value,API key\nann,,abcdefgh\nDB_PASSWORD,hunter22,\n",
			"rows 2-3 [] Name: ann; API key: [redacted]⏎Name: DB_PASSWORD; Value: [redacted]", "secrets: row 2; row 3",
		},
		"legacy.csv": {
			"a,b\ncaf\xe9,1", "row 2 [] a: café; b: 1",
			"It is not Unicode, and was read as Western European text; if letters are wrong, save it as CSV in UTF-8.",
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, read(t, CSV, name, c[0]), c[1:]...) })
	}
}

func TestXLSX(t *testing.T) {
	book := excelize.NewFile()
	for _, name := range []string{"Old", "Blank", "資産"} {
		_, err := book.NewSheet(name)
		check(t, err)
	}
	check(t, book.SetDocProps(&excelize.DocProperties{Title: "Stock"}),
		book.SetSheetRow("Sheet1", "B2", &[]any{"Due", "Done"}),
		book.SetSheetRow("Sheet1", "B3", &[]any{time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC), true}),
		book.SetCellValue("Old", "A1", "no"), book.SetSheetVisible("Old", false),
		book.SetSheetCol("資産", "A1", &[]any{"Size", 1.5}))
	data, err := book.WriteToBuffer()
	check(t, err)
	expect(t, read(t, XLSX, "", data.String()), "title: Stock",
		"sheet Sheet1, row 3 [Sheet1] Due: 2027-01-02; Done: TRUE", "sheet 資産, row 2 [資産] Size: 1.5", "Sheet Old is hidden, and was not read.")

	text := strings.Repeat("a", 30_000)
	for row := range 3000 {
		check(t, book.SetCellStr("Blank", "A"+rows.Spell(float64(row+1)), text))
	}
	data, err = book.WriteToBuffer()
	check(t, err)
	refused(t, XLSX, "one text in many cells", data.String(), "its sheets have over")
}

func TestSheets(t *testing.T) {
	grid := rows.Grid{{"Name", "Size"}}
	for i := range 100 {
		grid = append(grid, []any{"hero", float64(i), nil})
	}
	doc, err := Sheets("Stock", []Sheet{{Name: "Blank"}, {"Assets", grid}})
	check(t, err)
	for _, p := range doc.Passages {
		if len(p.Text) > maxRowPassage || !strings.HasPrefix(p.Text, "Name: hero; ") || !strings.HasPrefix(p.Place, "sheet Assets, rows ") {
			t.Errorf("got %+v", p)
		}
	}
	if _, err := Sheets("Stock", nil); err == nil {
		t.Error("no sheets are a document")
	}
}
