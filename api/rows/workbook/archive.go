package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Bounds on a workbook's archive, which excelize holds in memory unpacked.
const maxUnpackedBytes, maxParts = 128 << 20, 10_000

// A LimitError refuses a workbook for its size. It quotes nothing of it.
type LimitError string

func (e LimitError) Error() string { return string(e) }

func overLimit(format string, args ...any) error { return LimitError(fmt.Sprintf(format, args...)) }

// An archive is a workbook's parts, by name.
type archive map[string]*zip.File

// unpack believes the sizes that an archive states, since package zip reads no more than those.
func unpack(data []byte) (archive, error) {
	if bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return nil, errors.New("it has a password, or is in the old XLS format; save it as XLSX without a password")
	}
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is not an XLSX workbook, or is cut short; save it again as one or, if it is text, name it .csv")
	}
	parts, room := archive{}, uint64(maxUnpackedBytes)
	for _, part := range z.File {
		if part.UncompressedSize64 > room || len(z.File) > maxParts {
			return nil, overLimit("it unpacks to over %d MiB or %d parts; move the rows to a smaller workbook", maxUnpackedBytes>>20, maxParts)
		}
		if room -= part.UncompressedSize64; !part.FileInfo().IsDir() {
			parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		}
	}
	return parts, nil
}

// elements visits those of an XML part, until visit returns false.
func elements(part *zip.File, visit func(xml.StartElement) bool) error {
	return tokens(part, func(token xml.Token) bool {
		e, ok := token.(xml.StartElement)
		return !ok || visit(e)
	})
}

func tokens(part *zip.File, visit func(xml.Token) bool) error {
	if part == nil {
		return errors.New("a part is missing")
	}
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	for decoder := xml.NewDecoder(r); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !visit(token) {
			return nil
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name == xml.Name{Local: name} }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

// expendable lists what excelize drops, or a change of a cell replaces, with no loss to anyone. It drops
// a page's header or footer only if that is empty, as LibreOffice writes them.
var expendable = strings.Fields(`v is t c@t row@spans revisionPtr oddHeader oddFooter evenHeader evenFooter firstHeader firstFooter`)

// census counts a part's elements, and those of their attributes that say something.
func census(part *zip.File) (map[string]int, error) {
	counts := map[string]int{}
	return counts, elements(part, func(e xml.StartElement) bool {
		counts[e.Name.Local]++
		for _, a := range e.Attr {
			if a.Name.Space == "" && a.Name.Local != "xmlns" && !slices.Contains([]string{"", "0", "false"}, a.Value) {
				counts[e.Name.Local+"@"+a.Name.Local]++
			}
		}
		return true
	})
}

// lost names something that a has and after lacks. Excelize writes a part that it has read from
// its own model, so whatever that has no place for would go without a word.
func (a archive) lost(after archive) (string, error) {
	for _, name := range slices.Sorted(maps.Keys(a)) {
		was, now := a[name], after[name]
		switch {
		case now == nil:
			return was.Name, nil
		case was.CRC32 == now.CRC32 && was.UncompressedSize64 == now.UncompressedSize64:
			continue
		}
		had, err := census(was)
		if err != nil {
			return "", err
		}
		has, err := census(now)
		if err != nil {
			return "", err
		}
		for _, what := range slices.Sorted(maps.Keys(had)) {
			if element, _, _ := strings.Cut(what, "@"); has[what] < had[what] && !slices.Contains(expendable, what) && !slices.Contains(expendable, element) {
				return what + " in " + was.Name, nil
			}
		}
	}
	return "", nil
}
