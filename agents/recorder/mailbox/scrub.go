package mailbox

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/redact"
)

var errAmbiguous = errors.New("two of its members have one name, once secrets and paths are taken out")

// A scrubber takes secrets and this workstation's folders out of one message, and remembers whether it had to.
type scrubber struct {
	paths []string

	redacted, shortened bool
	err                 error
}

func newScrubber(m observe.Message) *scrubber {
	paths := slices.AppendSeq(slices.Collect(maps.Values(m.Reads)), maps.Values(m.Writes))
	return &scrubber{paths: slices.DeleteFunc(paths, func(path string) bool { return !filepath.IsAbs(path) })}
}

func (s *scrubber) text(text string) string {
	short := text
	for _, path := range s.paths {
		short = strings.ReplaceAll(short, path, filepath.Base(path))
	}
	if isPlace(short) {
		short = filepath.Base(short)
	}
	clean, secrets := redact.Likely(short)
	s.shortened, s.redacted = s.shortened || short != text, s.redacted || secrets != nil
	return clean
}

// isPlace tells a path on this workstation from one in a scene, such as /Player/Arm, by whether its top folder exists.
func isPlace(text string) bool {
	if !filepath.IsAbs(text) {
		return false
	}
	if filepath.VolumeName(text) != "" {
		return true
	}
	top, _, deeper := strings.Cut(text[1:], "/")
	entries, _ := os.ReadDir("/") // by name, since a disk may ignore case, and /Home is no /home
	return deeper && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == top })
}

// value returns the canonical form, so that its size is the one that the plane will see.
func (s *scrubber) value(value api.JSON) api.JSON {
	if value == nil || value.Kind() == 'n' {
		return nil
	}
	clean, err := s.rewrite(value)
	if err != nil {
		s.err = cmp.Or(s.err, errAmbiguous)
	} else if api.CheckValue(clean) != nil || clean.Canonicalize() != nil {
		s.err = cmp.Or(s.err, errInexact)
	}
	return clean
}

func (s *scrubber) rewrite(value api.JSON) (api.JSON, error) {
	var out bytes.Buffer
	var isSecret func(string) bool // by the name of the member that comes next
	from, to := jsontext.NewDecoder(bytes.NewBuffer(value)), jsontext.NewEncoder(&out)
	for {
		token, err := from.ReadToken()
		if errors.Is(err, io.EOF) {
			return bytes.TrimSpace(out.Bytes()), nil
		} else if err != nil {
			return nil, err
		}
		named := isSecret
		if isSecret = nil; token.Kind() == '"' {
			text := token.String()
			if container, n := from.StackIndex(from.StackDepth()); container == '{' && n%2 == 1 {
				isSecret = redact.Column(text)
			} else if named != nil && named(text) {
				text, s.redacted = redact.Mark, true
			}
			token = jsontext.String(s.text(text))
		}
		if err := to.WriteToken(token); err != nil {
			return nil, err
		}
	}
}
