package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-pkgs/gitignore"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRulesBytes is far above any real file of rules, which is held in memory.
const maxRulesBytes = 8 << 20

// rules are the ignore rules in force in one folder.
type rules struct {
	// matcher is shared by a repository's folders, each of whose patterns hold only below it.
	matcher *gitignore.Matcher
	// at is the folder, from the top of the repository or else of the walk.
	at       string
	caseless bool
}

// inherited returns the rules that a folder has from those above it. Outside a repository it has none.
func inherited(dir string) (rules, error) {
	r := rules{matcher: gitignore.New("")}
	var way []string
	for ; gitDir(dir) == ""; dir = filepath.Dir(dir) {
		if filepath.Dir(dir) == dir {
			return r, nil
		}
		way = append(way, dir)
	}
	for _, step := range slices.Backward(way) {
		var err error
		if r, err = r.enter(filepath.Dir(step)); err != nil {
			return rules{}, err
		}
		// The way down to a folder that was named is never ignored.
		r.matcher.AddPatterns([]byte("!/*/"), r.at)
		r = r.below(filepath.Base(step))
	}
	return r, nil
}

// enter adds the rules of dir, which r is at. A repository starts afresh, even inside another.
func (r rules) enter(dir string) (rules, error) {
	if git := gitDir(dir); git != "" {
		r = rules{matcher: gitignore.New(""), caseless: ignoresCase(git)}
		if err := r.add(filepath.Join(git, "info", "exclude"), os.Stat); err != nil {
			return rules{}, err
		}
	}
	// Git follows no link in place of a .gitignore.
	return r, r.add(filepath.Join(dir, ".gitignore"), os.Lstat)
}

func (r rules) below(name string) rules {
	r.at = path.Join(r.at, r.fold(name))
	return r
}

func (r rules) ignores(name string, isDir bool) bool {
	return r.matcher.MatchPath(r.below(name).at, isDir)
}

func (r rules) add(file string, stat func(string) (fs.FileInfo, error)) error {
	text, err := readText(file, stat)
	if err != nil {
		return fmt.Errorf("the rules in %q cannot be read, so all that they cover is left out: %w", file, cause(err))
	}
	r.matcher.AddPatterns([]byte(r.fold(text)), r.at)
	return nil
}

// fold lowers only ASCII, as Git does, and keeps bytes that are not UTF-8.
func (r rules) fold(text string) string {
	if !r.caseless {
		return text
	}
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

// readText returns nothing for a file that is absent, or is not regular: a pipe would never end.
func readText(file string, stat func(string) (fs.FileInfo, error)) (string, error) {
	switch info, err := stat(file); {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", nil
	case info.Size() > maxRulesBytes:
		return "", fmt.Errorf("the file is over %d MiB", maxRulesBytes>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	return decode(data)
}

// decode reads UTF-16 too, unlike Git: PowerShell writes it, and what such a file lists was meant to be left out.
func decode(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(data), err
}
