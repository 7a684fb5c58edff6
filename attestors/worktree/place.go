package worktree

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// Resolve returns an absolute path without the links in as much of it as exists.
func Resolve(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolve(parent), filepath.Base(path))
	}
	return path
}

// Enclosing returns the top of the Git repository around a path, or "". Unlike [Root], it takes one that is ignored, or does not exist yet.
func Enclosing(path string) string {
	root := Resolve(path)
	for ; !isRepository(root); root = filepath.Dir(root) {
		if root == filepath.Dir(root) {
			return ""
		}
	}
	return root
}

// Counting returns the top of the tree whose state a change to a file would change, or "". Outside Git, that can only be folder.
func Counting(ctx context.Context, file, folder string) string {
	file = Resolve(file)
	if root := Enclosing(file); root != "" {
		ignored, _ := git{dir: root}.run(ctx, "check-ignore", "--", file)
		if ignored != "" || strings.HasPrefix(file, filepath.Join(root, ".git")+string(filepath.Separator)) {
			return ""
		}
		return root
	}
	if name, err := filepath.Rel(Resolve(folder), file); folder != "" && err == nil && filepath.IsLocal(name) {
		return Resolve(folder)
	}
	return ""
}

// A Destination is what decides where a push goes, besides its command.
type Destination struct {
	// Branch is empty if none is checked out.
	Branch string
	// Routes are the settings of the remotes, of pushing and of the branch. They may hold credentials.
	Routes string
}

// Destination returns the tree's, which is empty outside Git.
func (t Tree) Destination(ctx context.Context) (d Destination, err error) {
	if !t.Git {
		return d, nil
	}
	g := git{dir: t.Root}
	branch, err := g.run(ctx, "branch", "--show-current")
	if err != nil {
		return d, err
	}
	d.Branch = strings.TrimSuffix(branch, "\n")
	settings, err := g.run(ctx, "config", "--list", "-z")
	for _, setting := range records(settings) {
		if slices.ContainsFunc([]string{"remote.", "url.", "push.", "branch." + d.Branch + "."}, func(section string) bool { return strings.HasPrefix(setting, section) }) {
			d.Routes += setting + "\x00"
		}
	}
	return d, err
}
