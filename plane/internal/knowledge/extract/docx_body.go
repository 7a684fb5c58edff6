package extract

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
)

// A word turns the markup of a DOCX file's notes, and then of its body, into blocks.
type word struct {
	flow
	styles               styles
	title                string
	hasBody, hasPictures bool
	size                 int
	err                  error

	// notes are the texts of those not yet cited, by kind and id. due are those that the last paragraph cited.
	notes map[string]string
	due   []string
	cited int

	// open are the paragraphs that have begun: a text box has its own within another.
	open           []*paragraph
	inText, hidden bool
	// note is the one being read. Its text gathers in cell, as does that of a table within a table.
	note         string
	tables, span int
	table        [][]string
	row          []string
	cell         []byte
}

type paragraph struct {
	style
	text []byte
}

func (w *word) visit(token xml.Token) (skip bool) {
	if w.size > MaxTextBytes {
		w.err = errLargeText
	} else if len(w.blocks)+len(w.table)+len(w.row)+len(w.notes) > maxBlocks {
		w.err = errManyParts
	}
	if w.err != nil {
		return true
	}
	switch t := token.(type) {
	case xml.StartElement:
		return w.start(t)
	case xml.EndElement:
		w.end(t.Name.Local)
	case xml.CharData:
		if w.inText {
			w.write(string(t))
		}
	}
	return false
}

// current returns the innermost paragraph, or a spare for markup that is outside any.
func (w *word) current() *paragraph {
	if len(w.open) == 0 {
		return new(paragraph)
	}
	return w.open[len(w.open)-1]
}

func (w *word) write(text string) {
	if p := w.current(); !w.hidden {
		p.text, w.size = append(p.text, text...), w.size+len(text)
	}
}

func (w *word) start(e xml.StartElement) (skip bool) {
	switch name := e.Name.Local; name {
	// These are tracked changes, a copy for older programs, tab stops, and a guide to pronunciation.
	case "del", "moveFrom", "pPrChange", "rPrChange", "tcPrChange", "Fallback", "tabs", "rt":
		return true
	case "body":
		w.hasBody = true
	case "p":
		w.open = append(w.open, new(paragraph))
	case "pStyle":
		w.current().basedOn = value(e, "val")
	case "outlineLvl":
		w.current().outline = value(e, "val")
	case "numId":
		w.current().listed = value(e, "val") != "0"
	case "r":
		w.hidden = false
	case "vanish":
		on, err := strconv.ParseBool(cmp.Or(value(e, "val"), "true"))
		w.hidden = on || err != nil && value(e, "val") == "on"
	case "t":
		w.inText = true
	case "tab", "ptab":
		w.write("\t")
	case "br", "cr":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	case "docPr", "pict":
		if w.hasPictures = true; value(e, "descr") != "" {
			w.write(" " + value(e, "descr") + " ")
		}
	case "footnote", "endnote":
		w.note = name + value(e, "id")
	case "footnoteReference", "endnoteReference":
		if w.note == "" && !w.hidden {
			w.write(w.cite(strings.TrimSuffix(name, "Reference") + value(e, "id")))
		}
	case "tbl":
		w.tables++
	case "gridSpan":
		if w.tables == 1 {
			w.span, _ = strconv.Atoi(value(e, "val"))
		}
	}
	return false
}

func (w *word) end(name string) {
	outermost := w.tables == 1 && w.note == ""
	switch name {
	case "t":
		w.inText = false
	case "p":
		p := w.current()
		w.open = w.open[:len(w.open)-1]
		w.endParagraph(p)
	case "footnote", "endnote":
		w.notes[w.note], w.note, w.cell = string(w.cell), "", nil
	case "tc":
		if outermost {
			w.row, w.cell, w.span = appendCell(w.row, string(w.cell), w.span), nil, 0
		}
	case "tr":
		if outermost {
			w.table, w.size, w.row = append(w.table, w.row), w.size+len(w.row), nil
		}
	case "tbl":
		if w.tables--; outermost {
			w.addTable(w.table)
			w.addNotes()
			w.table = nil
		}
	}
}

func (w *word) endParagraph(p *paragraph) {
	if w.tables > 0 || w.note != "" {
		w.cell = append(append(w.cell, p.text...), ' ')
		return
	}
	level, listed, title := w.styles.resolve(p.style)
	k := block{text: string(p.text), level: level}
	if title {
		w.title = cmp.Or(w.title, strings.TrimSpace(k.text))
	} else if listed && level == 0 && !blank(k.text) {
		k.text, k.kind = "- "+k.text, item
	}
	w.add(k)
	w.addNotes()
}
