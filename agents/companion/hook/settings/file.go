package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

const (
	bom = "\uFEFF"
	// maxFile is far more than any settings, and stops a link to something else from being read.
	maxFile = 8 << 20
)

// A Change says what was done to a file.
type Change struct {
	Path    string `json:"path"`
	Changed bool   `json:"changed"`
	// Backup holds the file as it was, if there was one and it changed.
	Backup string `json:"backup,omitzero"`
	// Disabled says that the file itself turns all hooks off.
	Disabled bool `json:"disabled,omitzero"`
}

func (f File) edit(change func(root *node) error) (Change, error) {
	done := Change{Path: f.Path}
	refuse := func(err error) (Change, error) {
		return done, fmt.Errorf("%s: %w; it was not changed, so mend it and run this again", f.Path, err)
	}
	target, old, mode, err := read(f.Path)
	if err != nil {
		return refuse(err)
	}
	text, err := api.Text(old)
	if err != nil {
		return refuse(err)
	}
	root, err := parse(text)
	if err == nil {
		err = change(root)
	}
	if err != nil {
		return refuse(err)
	}
	if off := root.get("disableAllHooks"); off != nil {
		done.Disabled = off.kind == 't'
	}
	if done.Changed = root.changed(); !done.Changed {
		return done, nil
	}
	if old != nil {
		if done.Backup, err = backUp(f.Path, old); err != nil {
			return done, fmt.Errorf("%s was not changed, as no backup could be made: %w", f.Path, err)
		}
	}
	if err := credential.WriteFile(target, like(old, root.render(indentOf(text), 0)+"\n")); err != nil {
		return done, err
	}
	return done, os.Chmod(target, mode)
}

// read follows links, so that the file is replaced and they are not. A file that does not exist has nil data.
func read(path string) (target string, data []byte, mode fs.FileMode, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, nil, 0o600, nil
	}
	if target, err = filepath.EvalSymlinks(path); err != nil {
		return "", nil, 0, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", nil, 0, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFile {
		return "", nil, 0, fmt.Errorf("it is not a file of at most %d MiB", maxFile>>20)
	}
	data, err = os.ReadFile(target)
	return target, data, info.Mode().Perm(), err
}

func parse(text []byte) (*node, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return parsed(jsontext.Value("{}")), nil
	}
	var value jsontext.Value
	err := json.Unmarshal(text, &value)
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntactic.ByteOffset), len(text))], []byte("\n"))
		return nil, fmt.Errorf("line %d is not plain JSON: %w", line, syntactic.Err)
	} else if err != nil {
		return nil, err
	} else if value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	return parsed(value), nil
}

// indentOf returns the indentation of the first member.
func indentOf(text []byte) string {
	_, rest, _ := strings.Cut(strings.TrimSpace(string(text)), "\n")
	rest = strings.TrimLeft(rest, "\n")
	return cmp.Or(rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))], "  ")
}

// like gives text the byte order mark and the line ends of the old file.
func like(old []byte, text string) []byte {
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(bom)) {
		text = bom + text
	}
	return []byte(text)
}

// backUp keeps data beside a file, under the first name that is free or holds the same. Settings may hold keys,
// so only the owner can read it.
func backUp(path string, data []byte) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.fabric-backup-%d", path, n)
		kept, err := os.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			return name, credential.WriteFile(name, data)
		} else if err != nil || bytes.Equal(kept, data) {
			return name, err
		}
	}
}
