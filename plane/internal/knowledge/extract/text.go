package extract

import "strings"

func readText(b *builder, data []byte) error {
	text, err := b.source(data)
	addParagraphs(b, text, 1)
	return err
}

// addParagraphs adds the runs of lines that are not blank, of a text that starts at a line.
func addParagraphs(b *builder, text string, at int) {
	start, end, first := 0, 0, at
	for line := range strings.Lines(text) {
		if end, at = end+len(line), at+1; blank(line) || end == len(text) {
			b.add(block{text: text[start:end], at: first})
			start, first = end, at
		}
	}
}
