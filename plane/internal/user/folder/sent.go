package folder

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// maxNameBytes is Linux's limit for a path.
const maxNameBytes = 4096

// A Sent folder is one that arrives file by file, as from a browser, with its .gitignore files first.
// Each name is slash-separated, and starts with the folder's own.
type Sent struct {
	matcher *gitignore.Matcher
	// waiting has rules by folder until a name passes through it, so that deeper ones are added later, and win.
	waiting map[string]string
	left    int64
}

// NewSent returns one of which nothing has arrived.
func NewSent() *Sent {
	return &Sent{matcher: gitignore.New(""), waiting: map[string]string{}, left: maxRulesBytes}
}

// PassesOver reports whether [Walk] would pass over a file. It reads the content only of a .gitignore.
// After an error, nothing more of the folder may be taken.
func (s *Sent) PassesOver(name string, content io.Reader) (bool, error) {
	if dir, base := path.Split(name); dir != "" && base == ".gitignore" {
		return true, s.keep(name, content)
	}
	if len(name) > maxNameBytes {
		return false, fmt.Errorf("the name %.200q is over %d bytes", name, maxNameBytes)
	}
	steps := strings.Split(name, "/")
	if slices.ContainsFunc(steps[1:], clutter) {
		return true, nil
	}
	r := rules{matcher: s.matcher}
	for i, step := range steps[1:] {
		if text, ok := s.waiting[path.Join(steps[0], r.at)]; ok {
			delete(s.waiting, path.Join(steps[0], r.at))
			s.matcher.AddPatterns([]byte(text), r.at)
		}
		if r.ignores(step, i+2 < len(steps)) {
			return true, nil
		}
		r = r.below(step)
	}
	return false, nil
}

func (s *Sent) keep(name string, content io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(content, s.left+1))
	if s.left -= int64(len(name) + len(data)); s.left < 0 {
		err = fmt.Errorf("the folder's are over %d MiB in all", maxRulesBytes>>20)
	}
	if err == nil {
		s.waiting[path.Dir(name)], err = decode(data)
	}
	if err != nil {
		return fmt.Errorf("the rules in %.200q cannot be read, so the folder is left out: %w", name, err)
	}
	return nil
}
