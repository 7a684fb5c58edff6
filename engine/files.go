package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// Files is a bundle's text, by slash-separated path. Its blob is its RFC 8785 form.
type Files map[string]string

var extensions = []string{".rego", ".cedar", ".json", ".yaml", ".yml"}

// ReadFiles collects a bundle from a folder. It leaves out hidden files, and
// types of file that policy has no use for.
func ReadFiles(folder fs.FS) (Files, error) {
	files, total := Files{}, int64(0)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		case !entry.Type().IsRegular():
			return fmt.Errorf("%s is a link or a special file; put a copy in its place", name)
		case !slices.Contains(extensions, extension(name)):
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if total += info.Size(); total > api.MaxBundleBytes {
			return fmt.Errorf("%s takes the bundle past its limit of %d MiB; keep only policy in its folder", name, api.MaxBundleBytes>>20)
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		text, err := api.Text(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		files[name] = string(text)
		return nil
	})
	return files, err
}

// Canonical returns the bundle's blob. It is [api.Canonical] in one pass and one allocation, since a bundle has megabytes.
func (f Files) Canonical() (_ api.JSON, err error) {
	size, order := len("{}"), make(map[string][]uint16, len(f))
	for name, text := range f {
		size += len(name) + len(text) + len(text)/4 + len(`"":"",`) // with room for escapes
		order[name] = utf16.Encode([]rune(name))
	}
	blob := append(make([]byte, 0, size), '{')
	for i, name := range slices.SortedFunc(maps.Keys(f), func(a, b string) int { return slices.Compare(order[a], order[b]) }) {
		if i > 0 {
			blob = append(blob, ',')
		}
		if blob, err = jsontext.AppendQuote(blob, name); err == nil {
			blob, err = jsontext.AppendQuote(append(blob, ':'), f[name])
		}
		if err != nil {
			return nil, fmt.Errorf("%.200q: %w", name, err)
		}
	}
	return append(blob, '}'), nil
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// withExtension lists, in order, the names that have one of the extensions.
func (f Files) withExtension(extensions ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool {
		return !slices.Contains(extensions, extension(name))
	})
}

// jsonFault gives the line of an error in a JSON file.
func (f Files) jsonFault(name string, err error, hint string) Fault {
	if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return Fault{name, lineAt(f[name], int(bad.ByteOffset)), "invalid JSON: " + bad.Err.Error(), hint}
	}
	return Fault{File: name, Says: err.Error(), Hint: hint}
}

// decode reads a YAML or JSON file of the bundle.
func (f Files) decode(name string, v any) error {
	text, ok := f[name]
	if !ok {
		return fmt.Errorf("%s: it is missing; start from the folder that `fabric policy export` writes", name)
	}
	// YAML's parser would take JSON's mistakes, which OPA does not, and is slow on a long list.
	if extension(name) == ".json" {
		if err := json.Unmarshal([]byte(text), v); errors.As(err, new(*json.SemanticError)) {
			return Fault{name, 1, "it is of the wrong type", "let it be one object, in braces"}
		} else if err != nil {
			return f.jsonFault(name, err, hintFor(Fault{File: name}))
		}
	} else if err := api.UnmarshalFile([]byte(text), v); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
