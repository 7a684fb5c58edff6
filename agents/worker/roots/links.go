package roots

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

// A LinkRule says whether symbolic links are followed for reading. None is for writing.
type LinkRule bool

const (
	// FollowLinks follows those that stay in their root.
	FollowLinks LinkRule = false
	// RefuseLinks is for the steps of a run. A commission's folders are compared as they
	// are spelt, so a link in one of them would lead to files that it does not cover.
	RefuseLinks LinkRule = true
)

var errStepLink = refusal{errors.New("it is, or lies behind, a symbolic link, and the steps of a run do not follow links; name the real file")}

// explain gives the rule as the cause, if err is that a link was met.
func (r LinkRule) explain(err error) error {
	if r == RefuseLinks && errors.Is(err, errLink) {
		return errStepLink
	}
	return err
}

// open is [openKind] under the rule.
func (r LinkRule) open(dir *os.Root, name string, kind func(fs.FileInfo) error) (*os.File, fs.FileInfo, error) {
	if r == FollowLinks {
		return openKind(dir, name, kind)
	}
	file, info, err := openDirect(dir, name, kind)
	return file, info, r.explain(err)
}

// vet refuses a name that breaks the rule, whatever kind of thing it names, if any.
func (r LinkRule) vet(dir *os.Root, name string) error {
	if r == FollowLinks {
		return nil
	}
	_, _, err := openDirect(dir, name, func(fs.FileInfo) error { return errSpecial }) // no kind passes, so nothing is opened
	if errors.Is(err, errLink) {
		return errStepLink
	}
	return nil
}

// openDirect follows no link. [os.Root] cannot be told not to, so each name is looked at in
// a folder that is held open, and what then opens must be the very thing that was seen.
func openDirect(dir *os.Root, name string, kind func(fs.FileInfo) error) (*os.File, fs.FileInfo, error) {
	if first, rest, ok := strings.Cut(name, "/"); ok {
		next, err := enter(dir, first)
		if err != nil {
			return nil, nil, err
		}
		defer next.Close()
		return openDirect(next, rest, kind)
	}
	seen, err := dir.Lstat(name)
	if err != nil {
		return nil, nil, err
	}
	if seen.Mode()&fs.ModeSymlink != 0 {
		return nil, nil, errLink
	}
	return openKind(dir, name, func(info fs.FileInfo) error {
		if !os.SameFile(seen, info) {
			return errChanged
		}
		return kind(info)
	})
}
