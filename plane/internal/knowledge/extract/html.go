package extract

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

var (
	unshown = strings.Fields(`head title script style nav template noscript iframe noembed noframes svg select datalist rp rt
		ac:placeholder ac:task-id ac:task-uuid ac:adf-attribute ac:adf-fallback`)
	paragraphs = strings.Fields(`p div section article main aside header footer address blockquote center figure figcaption details
		summary form fieldset legend button hr ul ol dl dt dd table caption tr td th ac:layout-cell ac:rich-text-body ac:adf-content`)
)

func readHTML(b *builder, data []byte) error {
	// Left to itself, package charset looks only at the start, where UTF-8 may be all ASCII.
	mediaType := ""
	if utf8.Valid(data) {
		mediaType = "text/html; charset=utf-8"
	}
	encoding, _, _ := charset.DetermineEncoding(data, mediaType)
	text, err := encoding.NewDecoder().Bytes(data)
	if err != nil || binary(text) {
		return errNotText
	}
	root, err := parseMarkup(b.ctx, bytes.TrimPrefix(text, []byte("\ufeff")), false)
	if err != nil {
		return err
	}
	var title string
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && n.Data == "title" && n.Namespace == "" && n.FirstChild != nil {
			title = n.FirstChild.Data
			break
		}
	}
	var p page
	for _, main := range find(root, func(n *html.Node) bool { return n.Data == "main" || attribute(n, "role") == "main" }) {
		p.paragraph(main, block{})
	}
	if len(p.blocks) == 0 {
		p.paragraph(root, block{})
	}
	if len(p.blocks) == 0 && bytes.Contains(text, []byte("<script")) {
		return errors.New("it has no text until its scripts run; save it from a browser as PDF")
	}
	p.into(b, title)
	return nil
}

// A page turns elements into blocks.
type page struct {
	flow
	// text is of the paragraph so far, and style says what that is.
	text  []byte
	style block
	// flat is set within a cell or a heading, which is one block whatever it holds.
	flat bool
}

func shown(n *html.Node) bool {
	return !slices.Contains(unshown, n.Data) && attribute(n, "hidden") == "" && attribute(n, "role") != "navigation"
}

// find returns the outermost elements under n that are shown and match.
func find(n *html.Node, match func(*html.Node) bool) (found []*html.Node) {
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		for child := range n.ChildNodes() {
			switch {
			case child.Type != html.ElementNode || !shown(child):
			case match(child):
				found = append(found, child)
			default:
				walk(child)
			}
		}
	}
	walk(n)
	return found
}

func headingLevel(n *html.Node) int {
	if len(n.Data) == 2 && n.Data[0] == 'h' && '1' <= n.Data[1] && n.Data[1] <= '6' {
		return int(n.Data[1] - '0')
	}
	return 0
}

func (p *page) visit(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		p.write(n.Data)
	case n.Type != html.ElementNode || !shown(n) || p.macro(n):
	case n.Data == "br":
		p.text = append(p.text, '\n')
	case n.Data == "img":
		p.write(" " + attribute(n, "alt") + " ")
	case n.Data == "pre", n.Data == "ac:plain-text-body":
		p.paragraph(n, block{kind: verbatim})
	case n.Data == "li", n.Data == "ac:task":
		p.paragraph(n, block{kind: item})
	case headingLevel(n) > 0 && !p.flat:
		p.end()
		p.add(block{text: flatten(n), level: headingLevel(n)})
	case n.Data == "table" && !p.flat && len(find(n, laidOut)) == 0:
		p.table(n)
	case slices.Contains(paragraphs, n.Data) || headingLevel(n) > 0:
		p.paragraph(n, p.style)
	default:
		p.children(n)
	}
}

// laidOut reports whether an element shows the table around it to be the page's layout, and no data.
func laidOut(n *html.Node) bool {
	return n.Data == "table" || headingLevel(n) > 0 && n.Parent.Data != "th"
}

func (p *page) children(n *html.Node) {
	for child := range n.ChildNodes() {
		p.visit(child)
	}
}

// write adds text, with its space collapsed as a browser does.
func (p *page) write(text string) {
	if p.style.kind == verbatim {
		p.text = append(p.text, text...)
		return
	}
	for _, r := range text {
		if !unicode.IsSpace(r) {
			p.text = utf8.AppendRune(p.text, r)
		} else if n := len(p.text); n > 0 && p.text[n-1] != ' ' && p.text[n-1] != '\n' {
			p.text = append(p.text, ' ')
		}
	}
}

func (p *page) paragraph(n *html.Node, style block) {
	p.end()
	outer := p.style
	p.style = style
	p.children(n)
	p.end()
	p.style = outer
}

func (p *page) end() {
	if p.flat {
		p.text = append(p.text, ' ')
		return
	}
	k := p.style
	if k.text = string(p.text); k.kind == item && !blank(k.text) {
		k.text = "- " + k.text
	}
	p.add(k)
	p.text = p.text[:0]
}

func flatten(n *html.Node) string {
	p := page{flat: true}
	p.children(n)
	return oneLine(string(p.text))
}

func (p *page) table(n *html.Node) {
	p.end()
	var table [][]string
	for _, row := range find(n, func(n *html.Node) bool { return n.Data == "tr" || n.Data == "caption" }) {
		if row.Data == "caption" {
			p.add(block{text: flatten(row)})
			continue
		}
		var cells []string
		for _, cell := range find(row, func(*html.Node) bool { return true }) {
			span, _ := strconv.Atoi(attribute(cell, "colspan"))
			cells = appendCell(cells, flatten(cell), span)
		}
		table = append(table, cells)
	}
	p.addTable(table)
}
