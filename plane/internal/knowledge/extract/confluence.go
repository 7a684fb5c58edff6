package extract

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"

	"github.com/fabric-intelligence/fabric/api"
)

func readConfluence(b *builder, title string, data []byte) error {
	text, err := api.Text(data)
	if err != nil {
		return err
	}
	root, err := parseMarkup(b.ctx, text, true)
	if err != nil {
		return err
	}
	var p page
	p.paragraph(root, block{})
	p.into(b, title)
	return nil
}

// macro writes an element whose text Confluence keeps in attributes or codes, and reports whether it was one.
func (p *page) macro(n *html.Node) bool {
	switch n.Data {
	case "ac:parameter": // The others are settings, such as a colour.
		if slices.Contains([]string{"title", "key"}, attribute(n, "ac:name")) {
			p.write(" " + flatten(n) + " ")
		}
	case "ac:link":
		text := flatten(n)
		for target := range n.ChildNodes() {
			text = cmp.Or(text, attribute(target, "ri:content-title"), attribute(target, "ri:filename"), attribute(target, "ri:value"))
		}
		p.write(text)
	case "ac:image":
		p.write(" " + attribute(n, "ac:alt") + " " + flatten(n) + " ")
	case "ac:task-status":
		if flatten(n) == "complete" {
			p.write("[x] ")
		} else {
			p.write("[ ] ")
		}
	case "time":
		p.write(cmp.Or(flatten(n), attribute(n, "datetime")))
	default:
		return false
	}
	return true
}
