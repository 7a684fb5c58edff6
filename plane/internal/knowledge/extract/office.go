package extract

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

const (
	// maxPartBytes bounds a part of an archive, unpacked. Word writes some ten bytes for one of text.
	maxPartBytes = 64 << 20
	// maxXMLDepth leaves room for tables in text boxes in tables.
	maxXMLDepth = 200
)

// compound refuses an OLE file, which is what Office writes with a password, and wrote before 2007.
func compound(data []byte, format Format) error {
	switch {
	case !bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		return nil
	case bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00")):
		return errEncrypted
	}
	return fmt.Errorf("it is encrypted, or in the format of Office 2003; save a copy as %s without a password", strings.ToUpper(string(format)))
}

// An archive is the parts of an Office file.
type archive struct {
	ctx   context.Context
	parts []*zip.File
}

// A visitor is given a part's tokens. For an element's start it may answer that all of it is to be skipped.
type visitor func(xml.Token) (skip bool)

// read visits a part, if it is there. It believes the size that is stated, since package zip reads no more.
func (a archive) read(name string, visit visitor) error {
	i := slices.IndexFunc(a.parts, func(part *zip.File) bool { return strings.EqualFold(strings.ReplaceAll(part.Name, `\`, "/"), name) })
	if i < 0 {
		return nil
	}
	if a.parts[i].UncompressedSize64 > maxPartBytes {
		return fmt.Errorf("it unpacks to over %d MiB; split it into smaller files", maxPartBytes>>20)
	}
	part, err := a.parts[i].Open()
	if err != nil {
		return errDamaged
	}
	defer part.Close()
	// The decoder holds a token whole, so each gets only so many bytes.
	limited := &io.LimitedReader{R: contextReader{a.ctx, part}}
	decoder := xml.NewDecoder(limited)
	for depth, skipped := 0, 0; depth <= maxXMLDepth; {
		limited.N = MaxTextBytes
		token, err := decoder.Token()
		switch {
		case limited.N == 0:
			return errLargeText
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errDamaged
		}
		skip := skipped == 0 && visit(token)
		switch token.(type) {
		case xml.StartElement:
			if depth++; skip {
				skipped = depth
			}
		case xml.EndElement:
			if depth--; depth < skipped {
				skipped = 0
			}
		}
	}
	return errDamaged
}

// related returns the names of the parts that one refers to, by the last word of the relation's type.
func (a archive) related(name string) (map[string]string, error) {
	folder, base := path.Split(name)
	names := map[string]string{}
	return names, a.read(folder+"_rels/"+base+".rels", func(token xml.Token) bool {
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == "Relationship" {
			target := value(e, "Target")
			if !path.IsAbs(target) {
				target = path.Join("/", folder, target)
			}
			names[path.Base(value(e, "Type"))] = target[1:]
		}
		return false
	})
}

// title reads the part that has the core properties.
func (a archive) title(name string) (string, error) {
	var title []byte
	within := false
	err := a.read(name, func(token xml.Token) bool {
		switch t := token.(type) {
		case xml.StartElement:
			within = t.Name.Local == "title"
		case xml.EndElement:
			within = false
		case xml.CharData:
			if within && len(title) < maxPassage {
				title = append(title, t...)
			}
		}
		return false
	})
	return string(title), err
}

// value returns an attribute's, in any namespace: Office has two sets of them.
func value(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}
