package policy

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

//go:embed folder/README.md
var readme string

// annotations has, for each gate, a file that tells `opa check` and `opa eval` its input's schema.
const annotations = ".opa"

// Write changes a folder's bundle from old to files, and gives it what other tools need. It touches only
// the files that differ, replaces each whole, and writes the origin last, so an interrupted upgrade can be run again.
func Write(dir string, old, files engine.Files) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name := range old {
		if _, kept := files[name]; !kept {
			if err := root.Remove(name); err != nil {
				return err
			}
			for emptied := path.Dir(name); emptied != "." && root.Remove(emptied) == nil; {
				emptied = path.Dir(emptied)
			}
		}
	}
	for _, name := range append(slices.DeleteFunc(slices.Sorted(maps.Keys(files)), isOrigin), OriginFile) {
		if before, had := old[name]; before != files[name] || !had && !isOrigin(name) {
			if err := replace(root, name, files[name]); err != nil {
				return err
			}
		}
	}
	return equip(root, files)
}

func isOrigin(name string) bool { return name == OriginFile }

func replace(root *os.Root, name, text string) error {
	temporary := path.Join(path.Dir(name), ".fabric.tmp")
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if err := root.WriteFile(temporary, []byte(text), 0o644); err != nil {
		return errors.Join(err, root.Remove(temporary))
	}
	return root.Rename(temporary, name)
}

// equip writes the files for other tools. None is of a name that a bundle takes in, so they leave its digest alone.
func equip(root *os.Root, files engine.Files) (err error) {
	for name, text := range map[string]string{"README.md": readme, ".regal/config.yaml": policies.Regal, ".gitattributes": "* text=auto eol=lf\n"} {
		if _, absent := root.Lstat(name); errors.Is(absent, fs.ErrNotExist) { // else it is the admin's by now
			err = cmp.Or(err, replace(root, name, text))
		}
	}
	// A catalogue with a conflict in it leaves these as they are, until the next upgrade or export.
	if catalogue, unreadable := files.Catalogue(); unreadable == nil {
		err = cmp.Or(err, replace(root, "policy.cedarschema", "// Generated from actions.yaml.\n"+catalogue.CedarSchema()))
		stale, _ := fs.Glob(root.FS(), annotations+"/fabric.*.rego") // the pattern is well formed
		for _, name := range stale {
			err = cmp.Or(err, root.Remove(name))
		}
		for _, action := range catalogue.Gated() {
			text := fmt.Sprintf("# METADATA\n# scope: subpackages\n# schemas:\n#   - input: schema.%s.input\npackage fabric.%[1]s\n", action)
			err = cmp.Or(err, replace(root, annotations+"/fabric."+action+".rego", text))
		}
	}
	return err
}

// Vacant reports whether a folder is absent, or has no more than a new Git repository does.
func Vacant(dir string) (bool, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	return err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name()[0] != '.' && !slices.Contains([]string{"README.md", "LICENSE"}, e.Name())
	}), err
}
