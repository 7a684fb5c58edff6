package extract

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
)

func readDOCX(b *builder, data []byte) error {
	if err := compound(data, DOCX); err != nil {
		return err
	}
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errDamaged
	}
	a := archive{b.ctx, z.File}
	top, err := a.related("")
	if err != nil {
		return err
	}
	main := cmp.Or(top["officeDocument"], "word/document.xml")
	parts, err := a.related(main)
	if err != nil {
		return err
	}
	title, err := a.title(cmp.Or(top["core-properties"], "docProps/core.xml"))
	if err != nil {
		return err
	}
	w := &word{styles: styles{}, notes: map[string]string{}}
	if err := a.read(cmp.Or(parts["styles"], "word/styles.xml"), w.styles.visitor()); err != nil {
		return err
	}
	for _, name := range []string{cmp.Or(parts["footnotes"], "word/footnotes.xml"), cmp.Or(parts["endnotes"], "word/endnotes.xml"), main} {
		if err := a.read(name, w.visit); err != nil {
			return err
		}
	}
	switch {
	case w.err != nil:
		return w.err
	case !w.hasBody:
		return errDamaged
	case len(w.blocks) == 0 && w.hasPictures:
		return errScanned
	case parts["comments"] != "":
		b.doc.Notes = append(b.doc.Notes, "Its comments were not read.")
	}
	if blank(title) {
		title, _ = Redact(clean(w.title))
	}
	w.into(b, title)
	return nil
}

// A style is a paragraph's. Its id is in the language of Word, but the name of a built-in one is English.
type style struct {
	name, basedOn string
	// outline is the level as Word has it: from 0, and 9 for body text.
	outline string
	listed  bool
}

type styles map[string]*style

func (s styles) visitor() visitor {
	current := new(style)
	return func(token xml.Token) bool {
		e, _ := token.(xml.StartElement)
		switch e.Name.Local {
		case "style":
			if current = new(style); len(s) < maxBlocks {
				s[value(e, "styleId")] = current
			}
		case "name":
			current.name = strings.ToLower(value(e, "val"))
		case "basedOn":
			current.basedOn = value(e, "val")
		case "outlineLvl":
			current.outline = value(e, "val")
		case "numPr":
			current.listed = true
		}
		return e.Name.Local == "pPrChange"
	}
}

// resolve returns a paragraph's level as a heading or 0, and whether it is in a list or is the title.
func (s styles) resolve(own style) (level int, listed, title bool) {
	const maxBases, bodyText = 20, 9 // Styles may be based on each other in a circle.
	for range maxBases {
		listed = listed || own.listed
		if n, err := strconv.Atoi(own.outline); err == nil {
			if n < 0 || n >= bodyText {
				return 0, listed, false
			}
			return n + 1, listed, false
		}
		if digits, ok := strings.CutPrefix(own.name, "heading"); ok {
			if n, err := strconv.Atoi(strings.TrimSpace(digits)); err == nil && n > 0 {
				return n, listed, false
			}
		}
		if own.name == "title" || own.basedOn == "" {
			return 0, listed, own.name == "title"
		}
		own = *cmp.Or(s[own.basedOn], &style{name: strings.ToLower(own.basedOn)})
	}
	return 0, listed, false
}

// cite returns the mark for a footnote or an endnote, and has its text follow the paragraph.
func (w *word) cite(id string) string {
	text, ok := w.notes[id]
	if !ok {
		return ""
	}
	delete(w.notes, id)
	w.cited++
	mark := fmt.Sprintf("[%d]", w.cited)
	w.due = append(w.due, mark+" "+text)
	return " " + mark
}

// addNotes gives each the place of the paragraph that cites it.
func (w *word) addNotes() {
	for _, note := range w.due {
		w.blocks = append(w.blocks, block{text: oneLine(clean(note)), at: max(w.count, 1)})
	}
	w.due = nil
}
