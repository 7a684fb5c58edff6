package unity

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// The files that name a project's packages. Fabric edits the first, and the editor then rewrites the second.
const (
	Manifest = "Packages/manifest.json"
	LockFile = "Packages/packages-lock.json"
)

const (
	bom   = "\ufeff"
	space = " \t\r\n"
)

// A listing is where things are in either file, in bytes.
type listing struct {
	// open is just after the brace that starts the dependencies.
	open int
	// The entry that was sought is from start to end, with one comma. Both are 0 if it has none.
	start, end int
}

func list(file []byte, sought string) (l listing, err error) {
	text := bytes.TrimPrefix(file, []byte(bom))
	d := jsontext.NewDecoder(bytes.NewReader(text))
	at := func() int { return len(file) - len(text) + int(d.InputOffset()) }
	if !jsontext.Value(text).IsValid() || d.PeekKind() != '{' {
		return l, errors.New("it is not a JSON object in UTF-8")
	}
	// Being valid, it gives no error from here on.
	name := func() string {
		token, _ := d.ReadToken()
		return token.String()
	}
	for name(); d.PeekKind() == '"'; _ = d.SkipValue() {
		if name() != "dependencies" || d.PeekKind() != '{' {
			continue
		}
		name()
		l.open = at()
		for start := at(); d.PeekKind() == '"'; start = at() {
			ours := name() == sought
			if _ = d.SkipValue(); ours {
				l.start, l.end = start, at()
			}
		}
		if rest := bytes.TrimLeft(file[l.end:], space); l.start == l.open && rest[0] == ',' {
			l.end = len(file) - len(rest) + 1
		}
		return l, nil
	}
	return l, errors.New("it has no dependencies")
}

// WithPackage lists a package first in a manifest, indented as the next entry is, and changes no other byte.
func WithPackage(file []byte, name, dir string) ([]byte, error) {
	l, err := list(file, name)
	location, quoteErr := api.Marshal("file:" + dir)
	if err := cmp.Or(err, quoteErr); err != nil {
		return nil, fmt.Errorf("%s: %w; mend it", Manifest, err)
	}
	if l.end > 0 {
		return nil, fmt.Errorf("%s already lists %s, and this agent did not put it there; if no other is at work, delete that line", Manifest, name)
	}
	rest := bytes.TrimLeft(file[l.open:], space)
	entry := fmt.Appendf(nil, "%s%q: %s", file[l.open:len(file)-len(rest)], name, location)
	if rest[0] != '}' {
		entry = append(entry, ',')
	}
	return slices.Concat(file[:l.open], entry, file[l.open:]), nil
}

// WithoutPackage returns what a file is to become. That is its former bytes if it says the same without
// the entry of [Name], however the editor has laid it out. Otherwise someone has edited it, and only the entry goes.
func WithoutPackage(file, former []byte) ([]byte, error) {
	l, err := list(file, Name)
	if err != nil {
		return nil, err
	}
	file = slices.Concat(file[:l.start], file[l.end:])
	now, was := jsontext.Value(bytes.TrimPrefix(file, []byte(bom))).Clone(), jsontext.Value(bytes.TrimPrefix(former, []byte(bom))).Clone()
	if now.Canonicalize() == nil && was.Canonicalize() == nil && bytes.Equal(now, was) {
		return former, nil
	}
	return file, nil
}
