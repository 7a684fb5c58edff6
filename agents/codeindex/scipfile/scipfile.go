// Package scipfile reads the exact edges in a SCIP index, for the files that it still describes.
package scipfile

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/proto"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/api"
)

// Name is what the indexers call their output.
const Name = "index.scip"

// A Document is what an index says of one file.
type Document struct {
	// Digest is that of the text that it describes.
	Digest api.Digest
	// Symbols serve a build that has no parser.
	Symbols []fact.Symbol
	Uses    []Use
}

// A Use is a name in the file.
type Use struct {
	Line int
	Name string
	// Called says that arguments follow.
	Called bool
	// To is a symbol's ID, or empty for what the index does not define.
	To string
}

// A Source returns a file's text, and whether the file was written after the index was.
type Source func(key string) (text []byte, newer bool, err error)

// Read returns documents by their files' keys, of which dir is the index's folder.
//
// An index rarely holds the text that it describes. Without it, a file must be no newer than
// the index, and have each name where the index says that it is.
func Read(data []byte, dir string, source Source) (map[string]Document, error) {
	var index scip.Index
	if err := proto.Unmarshal(data, &index); err != nil || index.GetMetadata() == nil {
		return nil, fmt.Errorf("it is no SCIP index; run its indexer again, or remove %s", Name)
	}
	defined := map[string]fact.Symbol{}
	for _, d := range index.GetDocuments() {
		for _, o := range d.GetOccurrences() {
			if defines(o) && scip.IsGlobalSymbol(o.GetSymbol()) {
				defined[o.GetSymbol()] = symbol(keyOf(dir, d), o.GetSymbol())
			}
		}
	}
	documents := map[string]Document{}
	for _, d := range index.GetDocuments() {
		text, newer, err := source(keyOf(dir, d))
		if d.GetText() != "" {
			described, _ := api.Text([]byte(d.GetText()))
			newer = string(described) != string(text)
		}
		if err != nil || newer {
			continue
		}
		if document, fits := read(d, strings.Split(string(text), "\n"), defined); fits {
			document.Digest = api.DigestOf(text)
			documents[keyOf(dir, d)] = document
		}
	}
	return documents, nil
}

func keyOf(dir string, d *scip.Document) string {
	return path.Join(dir, strings.ReplaceAll(d.GetRelativePath(), `\`, "/"))
}

func defines(o *scip.Occurrence) bool {
	return o.GetSymbolRoles()&int32(scip.SymbolRole_Definition) != 0
}

func read(d *scip.Document, lines []string, defined map[string]fact.Symbol) (document Document, fits bool) {
	for _, o := range d.GetOccurrences() {
		at, ok := o.SourceRange()
		if !ok || !at.IsSingleLine() || at.Start == at.End || !scip.IsGlobalSymbol(o.GetSymbol()) {
			continue
		}
		s, isDefined := defined[o.GetSymbol()]
		if isDefined && s.ID == "" {
			continue
		}
		before, name, after, ok := cut(lines, at, d.GetPositionEncoding())
		switch {
		case !isDefined:
			document.Uses = append(document.Uses, Use{Line: int(at.Start.Line) + 1, Name: name})
		case !ok || splitsWord(before, name) || splitsWord(name, after):
			return Document{}, false
		case !defines(o) && strings.HasSuffix(before, "def "): // scip-python takes an overload for a use
		case !defines(o):
			document.Uses = append(document.Uses, Use{int(at.Start.Line) + 1, name, strings.HasPrefix(strings.TrimLeft(after, " "), "("), s.ID})
		case strings.Trim(name, `"'`) != s.Base() && s.Base() != "constructor":
			return Document{}, false
		default:
			s.Line = int(at.Start.Line) + 1
			s.Start, s.End, s.Signature = s.Line, s.Line, fact.Signature(lines[at.Start.Line])
			if whole, ok := o.EnclosingSourceRange(); ok {
				s.Start, s.End = min(s.Line, int(whole.Start.Line)+1), int(whole.End.Line)+1
			}
			document.Symbols = append(document.Symbols, s)
		}
	}
	slices.SortStableFunc(document.Symbols, func(a, b fact.Symbol) int { return a.Start - b.Start })
	return document, true
}

// cut splits a line around a range. Indexers that do not say how they count are written in JavaScript or C#, and use UTF-16.
func cut(lines []string, at scip.Range, encoding scip.PositionEncoding) (before, name, after string, ok bool) {
	if at.Start.Line < 0 || int(at.Start.Line) >= len(lines) {
		return "", "", "", false
	}
	line, from, to, column := lines[at.Start.Line], -1, -1, 0
	for i, r := range line + "\n" {
		if encoding == scip.PositionEncoding_UTF8CodeUnitOffsetFromLineStart {
			column = i
		}
		if column == int(at.Start.Character) {
			from = i
		} else if column == int(at.End.Character) {
			to = i
			break
		}
		if column++; encoding != scip.PositionEncoding_UTF32CodeUnitOffsetFromLineStart && utf16.RuneLen(r) == 2 {
			column++
		}
	}
	if from < 0 || to < from {
		return "", "", "", false
	}
	return line[:from], line[from:to], line[to:], true
}

func splitsWord(left, right string) bool {
	inWord := func(b byte) bool {
		return b == '_' || b < unicode.MaxASCII && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
	}
	return left != "" && right != "" && inWord(left[len(left)-1]) && inWord(right[0])
}

// symbol names a definition as the parsers do. A module, a parameter or a part of a literal gets no ID.
func symbol(fileKey, spelled string) (s fact.Symbol) {
	parsed, err := scip.ParseSymbol(spelled)
	if err != nil {
		return s
	}
	var names []string
	for _, d := range parsed.GetDescriptors() {
		switch d.GetSuffix() {
		case scip.Descriptor_Namespace:
			continue
		case scip.Descriptor_Type:
			s.Kind = fact.KindType
		case scip.Descriptor_Term:
			s.Kind = fact.KindValue
		case scip.Descriptor_Method:
			if s.Kind != fact.KindType {
				s.Kind = fact.KindFunction
			} else {
				s.Kind = fact.KindMethod
			}
		default:
			return fact.Symbol{}
		}
		switch name := d.GetName(); name {
		case "<constructor>", ".ctor":
			names = append(names, "constructor")
		default:
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(name, "<get>"), "<set>"))
		}
	}
	if s.Name = strings.Join(names, "."); s.Name != "" {
		s.ID = fact.ID(fileKey, s.Name)
	}
	return s
}
