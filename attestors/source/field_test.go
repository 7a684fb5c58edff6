package source_test

import (
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source"
)

func holding(value string) source.Issue {
	return source.Issue{Key: "ART-7", Fields: map[string]api.JSON{"f": api.JSON(value)}}
}

func doc(blocks string) string { return `{"type":"doc","version":1,"content":[` + blocks + `]}` }

func paragraph(inlines string) string { return `{"type":"paragraph","content":[` + inlines + `]}` }

func TestText(t *testing.T) {
	const a = `{"type":"text","text":"a","marks":[{"type":"strong"}]}`
	cell := `{"type":"tableCell","attrs":{"colspan":1},"content":[` + paragraph(a) + `]}`
	for _, c := range [][2]string{
		{``, ""}, {`null`, ""}, {`""`, ""}, {`" \n"`, ""}, {`[]`, ""}, {doc(""), ""}, {doc(paragraph("")), ""},
		{`"h\u00e9ro"`, "héro"}, {`512.0`, "512"}, {`0`, "0"}, {`1.50`, "1.50"}, {`false`, "false"},
		{`12345678901234567890`, "12345678901234567890"},
		{`{"id":"1","value":"PNG"}`, "PNG"},
		{`{"name":"Done","statusCategory":{"key":"done"}}`, "Done"},
		{`["a\"",{"value":"b"},2.0]`, `["a\"","b","2"]`},
		{doc(paragraph(a+`,{"type":"hardBreak"},`+a+`,`+a) + `,` + paragraph(a)), "a\naa\na"},
		{doc(paragraph(`{"type":"mention","attrs":{"id":"1","text":"@Ada"}},{"type":"emoji","attrs":{"shortName":":ok:"}}`)), "@Ada:ok:"},
		{doc(paragraph(`{"type":"date","attrs":{"timestamp":"1767312000000"}}`)), "2026-01-02"},
		{doc(`{"type":"blockCard","attrs":{"url":"https://a.example"}},{"type":"mediaSingle","content":[{"type":"media"}]}`), "https://a.example"},
		{doc(`{"type":"table","content":[{"type":"tableRow","content":[` + cell + `,` + cell + `]}]}`), "a\ta"},
		{doc(`{"type":"taskList","content":[{"type":"taskItem","attrs":{"state":"DONE"},"content":[` + a + `]}]}`), "[x] a"},
	} {
		if text, ok, err := holding(c[0]).Text("f"); text != c[1] || ok != (c[1] != "") || err != nil {
			t.Errorf("%s gave %q, %v, error %v; want %q", c[0], text, ok, err, c[1])
		}
	}
}

func TestTextIsNeverGuessed(t *testing.T) {
	for _, value := range []string{
		`{}`, `{"accountId":"1","displayName":"Ada"}`, `{"value":7}`, `{"value":"Icons","child":{"value":"Small"}}`,
		`[["a"]]`, `["a",null]`, `[{"id":"1"}]`, `{`, `nope`, `{"type":"doc","content":"a"}`,
		doc(`{"type":"extension"}`),
		doc(paragraph(`{"type":"mention","attrs":{"id":"1"}}`)),
		doc(paragraph(`{"type":"text","text":"256","marks":[{"type":"strike"}]}`)),
	} {
		text, ok, err := holding(value).Text("f")
		if fails(t, err, "field f of ART-7 cannot be read as text"); ok || text != "" {
			t.Errorf("%s gave %q", value, text)
		}
	}
}
