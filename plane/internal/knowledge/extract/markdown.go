package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/yuin/goldmark/ast"
)

var (
	// frontMatter needs a key on its first line, since a document may also start with a rule.
	frontMatter  = regexp.MustCompile(`\A(?:---[ \t]*\n(?:#.*\n)*[\w"'-]+ ?:(?s:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(?s:.*?)\n\+\+\+)[ \t]*(?:\n|\z)`)
	titleField   = regexp.MustCompile(`(?mi)^title[ \t]*[:=][ \t]*(.+(?:\n[ \t]+.+)*)`)
	delimiterRow = regexp.MustCompile(`^ *\|? *:?-+:? *(?:\| *:?-+:? *)*\|?\s*$`)
	link         = regexp.MustCompile(`!?\[([^\[\]]*)\]\([^()]*\)`)
	emphasis     = strings.NewReplacer("**", "", "`", "")
)

// maxFrontMatter is how far its end is looked for.
const maxFrontMatter = 64 << 10

func readMarkdown(b *builder, data []byte) error {
	source, err := b.source(data)
	if err != nil {
		return err
	}
	front := frontMatter.FindString(source[:min(len(source), maxFrontMatter)])
	if field := titleField.FindStringSubmatch(front); field != nil {
		var title string
		if len(field[1]) > maxPassage || yaml.Unmarshal([]byte(field[1]), &title) != nil {
			title = field[1]
		}
		b.doc.Title = b.label(title, "title")
	}
	b.add(block{text: front, kind: verbatim, at: 1})
	body, line := source[len(front):], 1+strings.Count(front, "\n")
	nodes, ok := markdownBlocks(b, []byte(body))
	if !ok {
		b.doc.Notes = append(b.doc.Notes, "It has too many blocks to follow its headings, and was read as plain text.")
		addParagraphs(b, body, line)
		return nil
	}
	start := 0
	for i, node := range nodes {
		end := len(body)
		if i+1 < len(nodes) {
			end = max(start, strings.LastIndexByte(body[:position(nodes[i+1])], '\n')+1)
		}
		k := block{text: body[start:end], at: line}
		k.at += strings.Count(blankStart(k.text), "\n")
		start, line, k.text = end, line+strings.Count(k.text, "\n"), trim(k.text)
		switch node := node.(type) {
		case *ast.Heading:
			addHeading(b, k, node, body)
		case *ast.Paragraph, *ast.ListItem, *ast.Blockquote:
			addTable(b, k)
		default:
			k.kind = verbatim
			b.add(k)
		}
	}
	// Those in tables were found after the others.
	slices.SortFunc(b.doc.Secrets, func(x, y string) int { return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)) })
	return nil
}

// position returns an offset in a block's first line. That of a heading may be in its underline.
func position(node ast.Node) int {
	if _, ok := node.(*ast.Heading); ok && node.Lines().Len() > 0 {
		return node.Lines().At(0).Start
	}
	return node.Pos()
}

func addHeading(b *builder, k block, heading *ast.Heading, body string) {
	var lines []string
	for _, line := range heading.Lines().Sliced(0, heading.Lines().Len()) {
		lines = append(lines, body[line.Start:line.Stop])
	}
	written := strings.Join(lines, " ")
	// Taking the marks out may bring a secret's parts together.
	plain, found := Redact(clean(emphasis.Replace(link.ReplaceAllString(written, "$1"))))
	if found > 0 {
		b.secretAt(b.place(k.at, k.at))
	}
	if heading.Level == 1 {
		b.doc.Title = cmp.Or(b.doc.Title, clip(oneLine(plain)))
	}
	b.add(block{text: plain, level: heading.Level, at: k.at})
	if found == 0 && link.MatchString(written) {
		b.add(k)
	}
}

// addTable adds a block, by rows if it holds a table.
func addTable(b *builder, k block) {
	if !strings.Contains(k.text, "|") {
		b.add(k)
		return
	}
	lines := strings.Split(k.text, "\n")
	rule := slices.IndexFunc(lines, func(line string) bool {
		return strings.Contains(line, "|") && delimiterRow.MatchString(strings.TrimLeft(line, "> \t"))
	})
	if rule < 1 {
		b.add(k)
		return
	}
	cells := func(line string) []string {
		return strings.Split(strings.ReplaceAll(line, `\|`, "\x00"), "|") // Clean text has no NUL.
	}
	var secrets columns
	for i := rule - 1; i < len(lines); i++ {
		if row := cells(lines[i]); i == rule {
			secrets = secretColumns(cells(lines[i-1]))
		} else if secrets.conceal(row) {
			lines[i] = strings.ReplaceAll(strings.Join(row, "|"), "\x00", `\|`)
			b.secretAt(b.place(k.at+i, k.at+i))
		}
	}
	if k.text = strings.Join(lines, "\n"); len(k.text) <= maxPassage {
		b.add(k)
		return
	}
	b.add(block{text: strings.Join(lines[:rule-1], "\n"), at: k.at})
	body := min(rule+2, len(lines))
	b.add(block{text: strings.Join(lines[rule-1:body], "\n"), kind: verbatim, at: k.at + rule - 1})
	header := lines[rule-1] + "\n" + lines[rule]
	for i := body; i < len(lines); i++ {
		b.add(block{text: lines[i], kind: bodyRow, at: k.at + i, header: header})
	}
}
