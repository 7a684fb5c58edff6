package extract

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTextAndMarkdown(t *testing.T) {
	for name, c := range map[string][]string{
		"unknown.notes": {"\n\none\r\ntwo\r\rthree\n", "lines 3-6 [] one⏎two⏎⏎three"},
		"utf16.txt":     {"\xff\xfe\xe9\x00\xe5\x65", "line 1 [] é日"},
		"unseen.txt":    {"cafe\u0301\x00 \x1b[32mok\x1b[0m\u202e\fend", "line 1 [] café ok end"},
		"key.txt": {
			"-----BEGIN PRIVATE KEY-----\nMIIE\n-----END PRIVATE KEY-----\npassword=hunter22\n[redacted]",
			"lines 1-5 [] [redacted]⏎⏎password=[redacted]⏎[redacted]", "secrets: line 1; line 4",
		},
		"headings.md": {
			"# One `x`\n\nTwo\n---\na\n```\n# code\n```\n### Bare ###\n## 日本\n- b\n\n> # quoted",
			"title: One x", "lines 5-8 [One x › Two] a⏎```⏎# code⏎```", "line 9 [One x › Two › Bare] Bare", "lines 11-13 [One x › 日本] - b⏎⏎> # quoted",
		},
		"alone.md": {"# Alone", "title: Alone", "line 1 [Alone] Alone"},
		"front.md": {"---\ntitle: 'A: b'\n---\n# C\nd", "title: A: b", "lines 1-3 [] ---⏎title: 'A: b'⏎---", "line 5 [C] d"},
		"rule.md":  {"---\n# A\nb\n\n---", "title: A", "line 1 [] ---", "lines 3-5 [A] b⏎⏎---"},
		"secrets.md": {
			"user | Password\n-|-\na\\|b | `swordfish`\n# token=abc123def\nc",
			"title: token=[redacted]", `lines 1-3 [] user | Password⏎-|-⏎a\|b | [redacted]`, "line 5 [token=[redacted]] c", "secrets: line 3; line 4",
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, read(t, FormatOf(name, ""), name, c[0]), c[1:]...) })
	}
}

func TestSplitTableRepeatsItsHeader(t *testing.T) {
	const header = "| name | size |\n|---|---|\n"
	doc := read(t, Markdown, "", header+strings.Repeat("| hero | 2048 |\n", maxPassage/4))
	found := 0
	for _, p := range doc.Passages {
		if found += strings.Count(p.Text, "| hero | 2048 |"); !strings.HasPrefix(p.Text, header) {
			t.Errorf("%s starts with %.30q", p.Place, p.Text)
		}
	}
	if found != maxPassage/4 {
		t.Errorf("got %d rows", found)
	}
}

func TestLongParagraphsSplitEvenly(t *testing.T) {
	for unit, end := range map[string]string{"It is a sentence. ": ".", "これは文です。": "。", "word ": "word", "語": "語", "q\u0301": "\u0301"} {
		doc := read(t, Text, "", strings.Repeat(unit, 2*maxPassage/len(unit)+2))
		for _, p := range doc.Passages {
			if len(doc.Passages) != 3 || len(p.Text) < maxPassage/2 || !strings.HasSuffix(p.Text, end) {
				t.Errorf("%q: one of %d has %d bytes, and ends with %q", unit, len(doc.Passages), len(p.Text), p.Text[len(p.Text)-3:])
			}
		}
	}
}

func TestDeepMarkdown(t *testing.T) {
	for _, mark := range []string{">", "- ", "> 1. "} {
		if got := show(read(t, Markdown, "", strings.Repeat(mark, 100_000)+"deep\n# End")); !strings.Contains(got, "deep") || !strings.HasSuffix(got, "[End] End") {
			t.Errorf("%q: it ends with %q", mark, got[len(got)-50:])
		}
	}
}

func TestNothingIsLost(t *testing.T) {
	shapes := map[Format][]string{
		Text:       {"%s\n", "%s\n\n", "  %s. "},
		Markdown:   {"%s\n", "\n", "# %s\n", "## %s\n", "#### %s\n", "%s\n===\n", "- %s\n", "  1. %s\n", "> %s\n", "```\n", "\t%s\n", "a|%s\n-|-\n", "|%s|\n", "<div>%s\n", "[x]: %s\n", "***\n", "-\n"},
		Code:       {"%s\n", "\n", "def f(%s):\n", "  %s {\n", "    %s\n", "  }\n", "// %s\n", "[%s]\n", "a = %s\n"},
		HTML:       {"<p>%s ", "<h1>%s</h1>", "<h3>%s</h3>", "<li>%s ", "<pre>%s</pre>", "<table><tr><td>%s ", "<tr><td> %s ", "</table>", "<b>%s </b>"},
		Confluence: {"<p>%s</p>", "<h2>%s</h2>", "<ac:plain-text-body><![CDATA[%s]]></ac:plain-text-body>"},
		CSV:        {"%s,", "%s\n", ",", "\n"},
	}
	for format, shapes := range shapes {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 0))
			words, source := []string{"start"}, "start\n"
			for range random.IntN(40) {
				shape, from := shapes[random.IntN(len(shapes))], len(words)
				if strings.Contains(shape, "%s") {
					for range 1 + random.IntN([]int{2, 8, 30, maxPassage / 3}[random.IntN(4)]) {
						words = append(words, fmt.Sprintf("%s%dx", []string{"w", "é", "語"}[random.IntN(3)], len(words)))
					}
				}
				source += strings.Replace(shape, "%s", strings.Join(words[from:], " "), 1)
			}
			lines, found := strings.Split(source, "\n"), map[string]bool{}
			for _, p := range read(t, format, "", source).Passages {
				if blank(p.Text) || len(p.Text) > maxPassage || len(p.Heading) > maxHeading || !utf8.ValidString(p.Text+p.Heading) {
					t.Fatalf("%s, seed %d: got %+v", format, seed, p)
				}
				for _, word := range strings.FieldsFunc(p.Heading+" "+p.Text, func(r rune) bool { return strings.ContainsRune(" \t\n.,:;|()[]>", r) }) {
					found[word] = true
				}
				var first, last int
				if n, _ := fmt.Sscanf(strings.Replace(p.Place, "lines", "line", 1), "line %d-%d", &first, &last); n > 0 {
					end := strings.TrimSpace(p.Text[strings.LastIndex(p.Text, "\n")+1:])
					isHeading := format == Markdown && p.Heading != "" // It may be one of several lines, joined.
					if !strings.Contains(lines[max(first, last)-1], end) && !isHeading || blank(lines[first-1]) {
						t.Fatalf("%s, seed %d: %q is not at %s", format, seed, end, p.Place)
					}
				}
			}
			for _, word := range words {
				if !found[word] {
					t.Fatalf("%s, seed %d: %s is lost", format, seed, word)
				}
			}
		}
	}
}
