package extract

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api/record"
)

// A kind says how a block is joined to the one before, and where it is best split.
type kind int

const (
	prose kind = iota
	item
	verbatim
	headerRow
	bodyRow
)

// A block is a heading, or what a passage holds whole if it can: a paragraph, an item, a row or a declaration.
type block struct {
	text string
	kind kind
	// at is the number of its paragraph, page or row, or of its first line.
	at int
	// level is a heading's, from 1.
	level int
	// name is a declaration's.
	name string
	// header goes before a table's row that starts a passage.
	header string
	// concealed is set if a secret was taken out of it.
	concealed bool
}

// A builder packs blocks into passages. After an error it takes no more.
type builder struct {
	ctx     context.Context
	doc     record.Document
	err     error
	size    int
	secrets map[string]bool

	// A place is the scope, then the unit and its numbers.
	scope, unit string
	// limit is how far blocks are packed.
	limit int
	// outline is the headings in force, outermost first. If bareHeading is set, no passage has the last one yet.
	outline     []block
	bareHeading bool

	// These are of the passage that is being packed.
	text        []byte
	names       []string
	first, last int
}

func (b *builder) stopped() bool {
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	return b.err != nil
}

func (b *builder) place(first, last int) string {
	if first == last {
		return fmt.Sprintf("%s%s %d", b.scope, b.unit, first)
	}
	return fmt.Sprintf("%s%ss %d-%d", b.scope, b.unit, first, last)
}

// breaks returns how many places a text runs on after its first.
func (b *builder) breaks(text string) int {
	if b.unit != "line" {
		return 0
	}
	return strings.Count(text, "\n")
}

// add takes a block that is clean and has no secrets.
func (b *builder) add(k block) {
	if blank(k.text) || b.stopped() {
		return
	}
	if k.level > 0 {
		b.enter(k)
		return
	}
	if len(k.header) > maxPassage/2 {
		k.header = ""
	}
	room := maxPassage
	if k.header != "" {
		room -= len(k.header) + 1
	}
	k.at += b.breaks(blankStart(k.text))
	for piece := range split(trim(k.text), room, k.kind == verbatim) {
		part := k
		if part.text = trim(piece); part.text != "" && !b.stopped() {
			part.at += b.breaks(blankStart(piece))
			b.pack(part)
		}
		k.at += b.breaks(piece)
	}
}

func (b *builder) pack(k block) {
	gap := "\n\n"
	if b.unit == "line" && k.at == b.last+1 || b.unit != "line" && (k.kind == item || k.kind == bodyRow) {
		gap = "\n"
	} else if b.unit == "line" && k.at == b.last {
		b.flush() // Joining the pieces of a line would alter it.
	}
	if len(b.text)+len(gap)+len(k.text) > b.limit || b.unit == "page" && k.at != b.last {
		b.flush()
	}
	if len(b.text) == 0 {
		if b.first, gap = k.at, ""; k.header != "" {
			gap = k.header + "\n"
		}
	}
	b.text = append(append(b.text, gap...), k.text...)
	b.last, b.bareHeading = k.at+b.breaks(k.text), false
	if k.name != "" && !slices.Contains(b.names, k.name) && len(strings.Join(b.names, ", ")) <= maxHeading {
		b.names = append(b.names, k.name)
	}
}

// flush ends the passage that is being packed.
func (b *builder) flush() {
	if len(b.text) == 0 {
		return
	}
	outline := b.outline
	if len(b.names) > 0 {
		outline = append(slices.Clip(outline), block{text: strings.Join(b.names, ", ")})
	}
	heading, _ := trail(outline)
	b.doc.Passages = append(b.doc.Passages, record.Passage{Heading: heading, Place: b.place(b.first, b.last), Text: string(b.text)})
	if b.size += len(heading) + len(b.text); b.size > MaxTextBytes {
		b.err = errLargeText
	} else if len(b.doc.Passages) > maxPassages {
		b.err = errManyParts
	}
	b.text, b.names = b.text[:0], nil
}

func (b *builder) finish() (record.Document, error) {
	b.leave()
	switch {
	case b.stopped():
		return record.Document{}, b.err
	case len(b.doc.Passages) == 0:
		return record.Document{}, errEmpty
	case len(b.secrets) > maxSecrets:
		b.doc.Notes = append(b.doc.Notes, fmt.Sprintf("Likely secrets were left out at %d more places than are listed.", len(b.secrets)-maxSecrets))
	}
	return b.doc, nil
}
