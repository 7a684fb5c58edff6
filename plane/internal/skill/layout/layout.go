// Package layout reads a folder in the Agent Skills layout (https://agentskills.io/specification).
//
// A folder's digest is the SHA-256 of one line for each file, in the byte order of their paths: the file's own SHA-256 in
// hexadecimal, two spaces, and its path in NFC. A text file is hashed as UTF-8 with LF and no byte order mark, so that
// every checkout of a skill has the same digest.
package layout

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fabric-intelligence/fabric/api"
)

// Main is the file that makes a folder a skill.
const Main = "SKILL.md"

// A Folder is a skill that is within the limits, and whose front matter is sound.
type Folder struct {
	Front
	// Files has the bytes as they were given, by their paths in NFC.
	Files  map[string][]byte
	Digest api.Digest
}

// Read checks a skill's files. Its errors do not name the skill.
func Read(files map[string][]byte) (Folder, error) {
	f, size := Folder{Files: make(map[string][]byte, len(files))}, int64(0)
	for _, given := range slices.Sorted(maps.Keys(files)) {
		path := norm.NFC.String(given)
		if !fs.ValidPath(path) || path == "." || len(path) > api.MaxPathBytes || strings.Contains(path, `\`) || api.Printable(path) != path {
			return f, fmt.Errorf("%.100q is no path inside the folder; use names that can be seen, with / between them, as in references/sizes.md", given)
		}
		if _, twice := f.Files[path]; twice {
			return f, fmt.Errorf("two files are called %s, in different Unicode forms; rename one", path)
		}
		f.Files[path], size = files[given], size+int64(len(files[given]))
	}
	if err := CheckSize(len(files), size); err != nil {
		return f, err
	}
	main, ok := f.Files[Main]
	if !ok {
		return f, fmt.Errorf("it has no %s; write one, with that very name, whose front matter gives a name and a description", Main)
	}
	var err error
	if f.Front, err = readFront(main); err != nil {
		return f, fmt.Errorf("%s: %w", Main, err)
	}
	var lines []byte
	for _, path := range f.Paths() {
		lines = fmt.Appendf(lines, "%s  %s\n", api.DigestOf(hashed(f.Files[path])).Hex(), path)
	}
	f.Digest = api.DigestOf(lines)
	return f, nil
}

// CheckSize refuses a folder with too many files or bytes.
func CheckSize(files int, size int64) error {
	switch {
	case files > api.MaxSkillFiles:
		return fmt.Errorf("it has over %d files; move out those that the skill does not need", api.MaxSkillFiles)
	case size > api.MaxSkillBytes:
		return fmt.Errorf("its files have over %d MiB together; move out the largest", api.MaxSkillBytes>>20)
	}
	return nil
}

// Paths returns those of its files, in order.
func (f Folder) Paths() []string { return slices.Sorted(maps.Keys(f.Files)) }

// hashed returns a text file in its one form. Decoding may replace what it cannot read, and two such files must still differ.
func hashed(data []byte) []byte {
	if text, err := api.Text(data); err == nil && !bytes.ContainsAny(text, "\x00\ufffd") {
		return text
	}
	return data
}
