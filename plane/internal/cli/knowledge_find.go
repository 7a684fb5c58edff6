package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/folder"
)

// find adds to s.all what an argument names.
func (s *adding) find(ctx context.Context, name string) error {
	if strings.Contains(name, "://") {
		s.all = append(s.all, &addition{Source: name, name: name, typed: true})
		return nil
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err == nil && info.IsDir() {
		return s.walk(ctx, name)
	}
	s.addFile(folder.File{Path: name, Rel: filepath.Base(name), Problem: err}).typed = true
	return nil
}

// walk adds a folder's files, and its sources that no longer have one.
func (s *adding) walk(ctx context.Context, name string) error {
	if err := s.learn(ctx); err != nil {
		return err
	}
	seen, whole := map[string]bool{}, true
	for file := range folder.Walk(name) {
		found := s.addFile(file)
		seen[found.Source] = true
		if file.Problem != nil {
			info, err := os.Lstat(file.Path)
			whole = whole && err == nil && !info.IsDir()
		}
	}
	if len(seen) == 0 {
		s.all = append(s.all, &addition{Source: name, name: name, typed: true, Outcome: skipped, Cause: "it has no file that is not hidden, or listed in a .gitignore"})
	}
	// What could not be listed may be there still.
	if top, err := s.address(name, ""); whole && err == nil && len(seen) > 0 {
		for address, old := range s.known {
			if old.State != record.Removed && !old.Remote() && user.Under(address, top) && !seen[address] {
				s.all = append(s.all, &addition{Source: address, ID: old.ID, name: address, Outcome: missing})
			}
		}
	}
	return nil
}

// learn reads the sources that there are, so that what has not changed is not sent.
func (s *adding) learn(ctx context.Context) error {
	for _, state := range []record.State{"", record.Removed} {
		for source, err := range api.List[record.SourceView](ctx, s.user.Client, record.KindSource, string(state)) {
			s.known[source.Address] = source.Source
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *adding) address(path, rel string) (string, error) {
	switch {
	case s.root == "":
		return user.FileAddress(path)
	case rel == "":
		return s.root + ":", nil
	default:
		return api.UploadAddress(s.root + ":" + rel)
	}
}

func (s *adding) addFile(file folder.File) *addition {
	address, err := s.address(file.Path, file.Rel)
	a := &addition{Source: cmp.Or(address, file.Path), name: file.Path, file: file.Path}
	if err := cmp.Or(file.Problem, err); err != nil {
		a.skip(err)
	}
	s.all = append(s.all, a)
	return a
}

func (a *addition) skip(cause error) {
	if e, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = e.Err
	}
	a.Outcome, a.Cause = skipped, cause.Error()
}
