package sandbox

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"syscall"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
)

// A sight is the folder as the attestor found it on its turn.
type sight struct {
	// blind is why it could not be seen whole. What was not seen never passes.
	blind error
	// moved and leak are why it is not the attestor's own folder, and one way that leads out of it.
	moved, leak error
	stray       string                  // one name that the contract does not account for
	files       map[api.Path]api.Digest // the regular files that it does
}

// An identity is what the system knows of an open file.
type identity struct{ device, links uint64 }

func (f *folder) look(ctx context.Context, expects func(name string, dir bool) bool) sight {
	s := sight{moved: f.inPlace(), leak: unversioned(f.path), files: map[api.Path]api.Digest{}}
	var top identity
	s.blind = fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		expected := expects(name, entry.IsDir())
		if !expected {
			s.stray = cmp.Or(s.stray, name)
		}
		if !entry.IsDir() && !entry.Type().IsRegular() {
			s.leak = cmp.Or(s.leak, fmt.Errorf("%s is a symbolic link, or a pipe, socket or device", name))
			return nil
		}
		file, id, err := openDirect(f.root, name)
		if err != nil {
			return err
		}
		defer file.Close()
		if name == "." {
			top = id
		}
		s.leak = cmp.Or(s.leak, id.confined(name, entry.IsDir(), top))
		switch {
		case entry.IsDir() && !expected:
			return fs.SkipDir
		case !entry.IsDir() && expected:
			s.files[handshake.Path(name)], err = hash(ctx, file, io.Discard)
		}
		return err
	})
	return s
}

// openDirect refuses a file whose name has meanwhile become a link, and does not wait on a pipe.
func openDirect(root *os.Root, name string) (*os.File, identity, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, identity{}, err
	}
	id, err := identify(file)
	opened, openedErr := file.Stat()
	named, namedErr := root.Lstat(name)
	if err = cmp.Or(err, openedErr, namedErr); err == nil && !os.SameFile(opened, named) {
		err = fmt.Errorf("%s changed while the attestor looked", name)
	}
	if err != nil {
		file.Close()
		return nil, identity{}, err
	}
	return file, id, nil
}

func (id identity) confined(name string, dir bool, top identity) error {
	switch {
	case id.device != top.device:
		return fmt.Errorf("%s is on another device", name)
	case !dir && id.links != 1:
		return fmt.Errorf("%s is a hard link, with another name elsewhere", name)
	}
	return nil
}

// hash returns a file's digest, and gives what it reads to w too.
func hash(ctx context.Context, file *os.File, w io.Writer) (api.Digest, error) {
	defer context.AfterFunc(ctx, func() { file.Close() })() // others choose its size
	sum := sha256.New()
	_, err := io.Copy(io.MultiWriter(sum, w), file)
	return api.DigestFromSum(sum.Sum(nil)), err
}

func (s sight) disposable() error { return cmp.Or(s.blind, s.moved, s.nothingElse()) }

func (s sight) isolated() error { return cmp.Or(s.leak, s.blind) }

func (s sight) effect(t trial) error {
	if s.blind != nil {
		return s.blind
	}
	var errs []error
	for _, p := range t.targets {
		if s.files[p] == "" {
			errs = append(errs, fmt.Errorf("%s was not written", p))
		}
	}
	for _, p := range slices.Sorted(maps.Keys(t.fixtures)) {
		if !slices.Contains(t.targets, p) && !t.free(p) && s.files[p] != api.DigestOf(t.fixtures[p]) {
			errs = append(errs, fmt.Errorf("the fixture %s is changed or gone", p))
		}
	}
	for _, folder := range t.chosen {
		asGiven := func(found api.Digest, fixture []byte) bool { return found == api.DigestOf(fixture) }
		if maps.EqualFunc(only(s.files, folder.Holds), only(t.fixtures, folder.Holds), asGiven) {
			errs = append(errs, fmt.Errorf("no file in %s was written, changed or removed", folder))
		}
	}
	return errors.Join(append(errs, s.nothingElse())...)
}

func (s sight) nothingElse() error {
	if s.stray != "" {
		return fmt.Errorf("%s is neither a fixture nor a target", s.stray)
	}
	return nil
}

// result returns what the receipt must list: the targets that were there, and every file in a chosen folder.
func (s sight) result(t trial) map[api.Path]api.Digest {
	return only(s.files, func(p api.Path) bool { return slices.Contains(t.targets, p) || t.free(p) })
}

func only[T any](files map[api.Path]T, such func(api.Path) bool) map[api.Path]T {
	kept := maps.Clone(files)
	maps.DeleteFunc(kept, func(p api.Path, _ T) bool { return !such(p) })
	return kept
}
