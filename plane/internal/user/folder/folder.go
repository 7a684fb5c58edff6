// Package folder lists the files of a folder that a person would mean by naming it.
//
// It passes over, silently, what Git would ignore, names that start with a dot, node_modules and
// Office's lock files. It follows no link below the folder. Whatever else it cannot offer comes
// with the reason, and a folder whose ignore rules cannot be read offers nothing.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A File is a regular file, unless it has a Problem.
type File struct {
	// Path is as the OS opens it.
	Path string
	// Rel is slash-separated, and below the folder. It is "." for a problem with the folder itself.
	Rel  string
	Size int64
	// Problem is why it cannot be read, and does not name it. Path and Rel may then be unfit to print as they are.
	Problem error
}

var (
	errLink    = errors.New("it is a symbolic link, which is not followed; name its target instead")
	errSpecial = errors.New("it is a device, a pipe or a socket, not a regular file")
	errName    = errors.New("its name is not UTF-8, or has a control character in it; rename it")
)

// Walk yields the files below dir in the lexical order of their Rel, as Git lists them. The
// folder may be a link, and is walked even if the rules above it ignore it.
func Walk(dir string) iter.Seq[File] {
	return func(yield func(File) bool) {
		top, above, err := open(dir)
		if err != nil {
			yield(File{Path: dir, Rel: ".", Problem: err})
			return
		}
		walk(File{Path: top, Rel: "."}, above, yield)
	}
}

// open returns dir without links, so that joining names to it keeps its meaning, and the rules from above it.
func open(dir string) (string, rules, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return "", rules{}, unreadable(err)
	}
	if !info.IsDir() {
		return "", rules{}, errors.New("it is not a folder")
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return "", rules{}, unreadable(err)
	}
	absolute, err := physical(dir)
	if err != nil {
		return "", rules{}, unreadable(err)
	}
	above, err := inherited(absolute)
	return dir, above, err
}

// physical returns the absolute form of a path that has no links. The working folder may have some.
func physical(dir string) (string, error) {
	if !strings.HasPrefix(dir, "..") {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(absolute)
	}
	working, err := physical(".")
	return filepath.Join(working, dir), err
}

// walk reports whether to go on.
func walk(dir File, r rules, yield func(File) bool) bool {
	entries, err := os.ReadDir(dir.Path)
	if err != nil {
		dir.Problem = unreadable(err)
	} else {
		r, dir.Problem = r.enter(dir.Path)
	}
	if dir.Problem != nil {
		return yield(dir)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(sortKey(a), sortKey(b)) })
	for _, entry := range entries {
		name := entry.Name()
		if clutter(name) || r.ignores(name, entry.IsDir()) {
			continue
		}
		file := File{Path: filepath.Join(dir.Path, name), Rel: path.Join(dir.Rel, name)}
		var isDir bool
		if file.Size, isDir, file.Problem = inspect(entry); isDir {
			if !walk(file, r.below(name), yield) {
				return false
			}
		} else if !yield(file) {
			return false
		}
	}
	return true
}

func sortKey(entry fs.DirEntry) string {
	if entry.IsDir() {
		return entry.Name() + "/"
	}
	return entry.Name()
}

func clutter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "node_modules"
}

// inspect looks at an entry anew: the caller may have taken minutes over those before it.
func inspect(entry fs.DirEntry) (size int64, isDir bool, problem error) {
	if name := entry.Name(); !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return 0, false, errName
	}
	switch info, err := entry.Info(); {
	case err != nil:
		return 0, false, unreadable(err)
	case info.Mode()&fs.ModeSymlink != 0:
		return 0, false, errLink
	case info.IsDir():
		return 0, true, nil
	case !info.Mode().IsRegular():
		return 0, false, errSpecial
	default:
		return info.Size(), false, nil
	}
}

func unreadable(err error) error { return fmt.Errorf("it cannot be read: %w", cause(err)) }

// cause leaves out the path, which the caller has.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
