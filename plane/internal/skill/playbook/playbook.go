// Package playbook finds the numbered steps of a text in Markdown.
package playbook

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
)

var (
	numbered = regexp.MustCompile(`^(?i:step\s+\d+\b\s*[.):–—-]?|\d+[.):]\s)\s*`)
	marks    = strings.NewReplacer("**", "", "`", "")
)

// A Step is one line of a playbook, and what is written under it.
type Step struct {
	// Says is its heading or its first paragraph, on one line and without its number.
	Says string
	// Whole has that and all the rest.
	Whole string
}

// Steps returns the numbered headings or, if there are none, the items of the outermost numbered lists.
func Steps(markdown []byte) []Step {
	var headings, items []Step
	level := 0 // of the numbered heading whose section this is
	for node := goldmark.DefaultParser().Parse(text.NewReader(markdown)).FirstChild(); node != nil; node = node.NextSibling() {
		whole := words(node, markdown)
		if heading, ok := node.(*ast.Heading); ok && (level == 0 || heading.Level <= level) {
			if level = 0; numbered.MatchString(whole) {
				headings, level = append(headings, Step{Says: numbered.ReplaceAllString(whole, "")}), heading.Level
			}
		}
		if level > 0 {
			headings[len(headings)-1].Whole += " " + whole
		}
		if list, ok := node.(*ast.List); ok && list.IsOrdered() {
			for item := list.FirstChild(); item != nil; item = item.NextSibling() {
				items = append(items, Step{words(item.FirstChild(), markdown), words(item, markdown)})
			}
		}
	}
	if headings != nil {
		return headings
	}
	return items
}

// words returns the text of a block, which may be nil, and of all the blocks in it.
func words(block ast.Node, source []byte) string {
	if block == nil || block.Type() != ast.TypeBlock {
		return ""
	}
	var parts []string
	for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
		parts = append(parts, marks.Replace(string(line.Value(source))))
	}
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		parts = append(parts, words(child, source))
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// Of puts the passages of a skill's SKILL.md together again. The plane keeps those, and not the file.
func Of(doc record.Document) []byte {
	var markdown bytes.Buffer
	var above []string
	for _, p := range doc.Passages {
		if !strings.HasPrefix(p.Place, layout.Main+", line") {
			continue
		}
		trail, same := strings.Split(p.Heading, " › "), true
		for i, heading := range trail {
			if same = same && i < len(above) && above[i] == heading; !same {
				markdown.WriteString(strings.Repeat("#", min(i+1, 6)) + " " + heading + "\n\n")
			}
		}
		if above = trail; p.Text != trail[len(trail)-1] { // a heading with nothing under it is its own text
			markdown.WriteString(p.Text + "\n\n")
		}
	}
	return markdown.Bytes()
}
