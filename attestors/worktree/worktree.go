// Package worktree says which repository a folder is in and what state it is in, without indexing it.
// It never writes there, fetches, follows a symbolic link, or runs a program that the repository names.
package worktree

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// A Tree is a working tree at one moment.
type Tree struct {
	// Name is the base name of the origin, or of Root, in lower-case letters of any script, digits, ".", "_" and "-".
	// If that loses more than case, it ends in a digest. A clone of a tree on this machine has that tree's name.
	Name string `json:"name"`
	// Root is the absolute path of the top folder.
	Root string `json:"root"`
	// Head is the commit. It is empty before the first one, and outside Git.
	Head string `json:"revision"`
	// Dirty says that files differ from Head.
	Dirty bool `json:"dirty"`
	// State covers Head and the content of each file that differs from it, unless Git ignores the file.
	// It is equal for equal working trees on any machine, whatever is staged.
	State api.Digest `json:"state"`

	// Git says whether this is a Git repository.
	Git bool `json:"git"`
	// Files are those that are tracked or not ignored, sorted, with slashes. A deleted one may be among them.
	Files []string `json:"-"`
	// Changed are the files that differ from Head, sorted.
	Changed []string `json:"-"`
}

// Look returns the tree that dir is in. A folder that is in no Git repository is a tree of its own.
func Look(ctx context.Context, dir string) (Tree, error) {
	root, isGit, err := top(ctx, dir)
	if err != nil {
		return Tree{}, err
	}
	t := Tree{Name: filepath.Base(root), Root: root, Git: isGit}
	var changes map[string]string
	if isGit {
		changes, err = t.readGit(ctx)
	} else {
		changes, err = t.readFolder(ctx)
	}
	if err != nil {
		return Tree{}, err
	}
	slices.Sort(t.Files)
	t.Name, t.Files = identifier(t.Name), slices.Compact(t.Files)
	t.Changed, t.Dirty = slices.Sorted(maps.Keys(changes)), len(changes) > 0
	sum := sha256.New()
	fmt.Fprintf(sum, "%s\x00", t.Head)
	for _, name := range t.Changed {
		fmt.Fprintf(sum, "%s\x00%s\x00", name, changes[name])
	}
	t.State = api.DigestFromSum(sum.Sum(nil))
	return t, nil
}

// Root returns the top folder of the tree that dir is in.
func Root(ctx context.Context, dir string) (string, error) {
	root, _, err := top(ctx, dir)
	return root, err
}

func top(ctx context.Context, dir string) (root string, isGit bool, err error) {
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", false, fmt.Errorf("%w; name a repository's folder", err)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", false, fmt.Errorf("%s is no folder; name a repository's folder", dir)
	}
	for root = dir; !isRepository(root); root = filepath.Dir(root) {
		if root == filepath.Dir(root) {
			return dir, false, nil
		}
	}
	if root != dir {
		// What a repository ignores is no part of it.
		if ignored, _ := (git{dir: dir}).run(ctx, "check-ignore", "."); ignored != "" {
			return dir, false, nil
		}
	}
	return root, true, nil
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}
