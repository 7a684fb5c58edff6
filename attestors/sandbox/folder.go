package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
)

// A folder is one smoke's place, or one rehearsal's. It stays open, so that no other can take on its identity.
type folder struct {
	name, path string
	root       *os.Root
	mode       fs.FileMode // the sandbox's
}

func makeFolder(sandbox, name string) (*folder, error) {
	f := &folder{name: name, path: filepath.Join(sandbox, name)}
	shared, err := os.Stat(sandbox)
	if err == nil {
		err = os.Mkdir(f.path, 0o700)
	}
	if err == nil {
		f.root, err = os.OpenRoot(f.path)
	}
	if err != nil {
		return nil, fmt.Errorf("no folder can be made in the sandbox: %w", err)
	}
	// The agent may be another user, who has what the sandbox gives. A disk without permissions refuses.
	f.mode = shared.Mode() & (fs.ModePerm | fs.ModeSetgid)
	_ = f.root.Chmod(".", f.mode)
	return f, nil
}

func (f *folder) remove() {
	f.root.Close()
	_ = os.RemoveAll(f.path) // the report already names what the agent left
}

// inPlace returns nil if the folder is still the one under its name.
func (f *folder) inPlace() error {
	made, err := f.root.Stat(".")
	if now, nowErr := os.Lstat(f.path); err != nil || nowErr != nil || !os.SameFile(made, now) {
		return errors.New("the attestor's folder was moved or replaced")
	}
	return nil
}

func (f *folder) cleanedUp() error {
	if err := f.inPlace(); err != nil {
		return err
	}
	_ = f.root.Remove(string(handshake.Seen)) // the attestor's own, if it came too late for the agent
	left, err := fs.ReadDir(f.root.FS(), ".")
	if len(left) > 0 {
		return fmt.Errorf("%s is still there", left[0].Name())
	}
	return err
}

// workingCopies are the names by which version control marks the top of a tree.
var workingCopies = []string{".git", ".hg", ".svn", ".jj", ".bzr", ".sl", ".pijul", ".plastic", ".p4config", ".fslckout", "_darcs", "CVS"}

func unversioned(path string) error {
	above, err := lineage(path)
	for _, dir := range above {
		for _, name := range workingCopies {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return fmt.Errorf("it is under version control (%s); put the sandbox outside any working copy", filepath.Join(dir, name))
			}
		}
	}
	return err
}

// lineage returns where dir really is, and every folder above that.
func lineage(dir string) (dirs []string, err error) {
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs, nil
}
