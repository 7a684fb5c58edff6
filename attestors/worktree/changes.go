package worktree

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// maxLooseFiles bounds a folder outside Git, each of whose files is read: one that has more is rarely a project.
const maxLooseFiles = 50_000

// Git's modes.
const (
	modeAbsent     = "000000"
	modeExecutable = "100755"
	modeSubmodule  = "160000"
)

// A suspect is a file that may differ from Head.
type suspect struct {
	// object is its content's name in Head, if it is there.
	object string
	// chmod says that it became executable, or ceased to be.
	chmod bool
}

// readGit fills in the tree, and describes each file that differs from Head.
func (t *Tree) readGit(ctx context.Context) (map[string]string, error) {
	g := git{dir: t.Root}
	var status, tracked string
	var both errgroup.Group
	both.Go(func() (err error) {
		tracked, err = git{dir: t.Root}.run(ctx, "ls-files", "-z", "-v", "--stage")
		return err
	})
	both.Go(func() error {
		origin, err := g.configure(ctx)
		if err != nil {
			return err
		}
		t.Name = nameOf(ctx, t.Root, origin)
		status, err = g.run(ctx, "--work-tree=.", "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty")
		return err
	})
	if err := both.Wait(); err != nil {
		return nil, err
	}

	suspects := map[string]suspect{}
	for _, record := range records(tracked) {
		head, name, _ := strings.Cut(record, "\t")
		tag, rest, _ := strings.Cut(head, " ")
		t.Files = append(t.Files, name)
		// Status passes over a submodule's edits, and a file marked assume-unchanged or skip-worktree.
		if tag != "H" || strings.HasPrefix(rest, modeSubmodule) {
			if _, err := os.Lstat(filepath.Join(t.Root, name)); err == nil || tag == "h" {
				suspects[name] = suspect{object: strings.Fields(rest)[1]}
			}
		}
	}
	for _, record := range records(status) {
		switch record[0] {
		case '#':
			if head, ok := strings.CutPrefix(record, "# branch.oid "); ok && head != "(initial)" {
				t.Head = head
			}
		case '1':
			f := strings.SplitN(record, " ", 9)
			inHead, inTree := f[3], f[5]
			suspects[f[8]] = suspect{f[6], inHead != modeAbsent && inTree != modeAbsent && (inHead == modeExecutable) != (inTree == modeExecutable)}
		case 'u':
			f := strings.SplitN(record, " ", 11)
			suspects[f[10]] = suspect{object: f[8]}
		case '?':
			name := strings.TrimSuffix(record[2:], "/")
			t.Files = append(t.Files, name)
			if _, unstaged := suspects[name]; !unstaged { // as after git rm --cached
				suspects[name] = suspect{}
			}
		}
	}
	return t.compare(ctx, suspects)
}

// readFolder is readGit for a folder outside Git, where each file is a change.
func (t *Tree) readFolder(ctx context.Context) (map[string]string, error) {
	suspects := map[string]suspect{}
	err := fs.WalkDir(os.DirFS(t.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && !errors.Is(err, fs.ErrPermission):
			return err
		case !entry.IsDir():
			t.Files, suspects[name] = append(t.Files, name), suspect{}
		case name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "__pycache__", "venv", "obj"}, entry.Name())):
			return fs.SkipDir
		}
		if len(t.Files) > maxLooseFiles {
			return fmt.Errorf("%s is no Git repository, and has more than %d files; name a project's folder", t.Root, maxLooseFiles)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return t.compare(ctx, suspects)
}

// compare describes the suspects that do differ.
func (t *Tree) compare(ctx context.Context, suspects map[string]suspect) (map[string]string, error) {
	root, err := os.OpenRoot(t.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	changes := map[string]string{}
	for name, s := range suspects {
		if description := describe(ctx, root, name, s.object); s.chmod {
			changes[name] = "chmod " + description
		} else if description != "" {
			changes[name] = description
		}
	}
	return changes, ctx.Err()
}

// describe returns a digest of what is at name, or nothing if that is the Git object.
func describe(ctx context.Context, root *os.Root, name, object string) string {
	info, err := root.Lstat(name)
	switch {
	case ctx.Err() != nil:
		return ""
	case err == nil && info.IsDir() && isRepository(filepath.Join(root.Name(), name)):
		inner, err := Look(ctx, filepath.Join(root.Name(), name))
		if err == nil && !inner.Dirty && inner.Head == object {
			return ""
		}
		return "repository " + string(inner.State)
	case err == nil && info.Mode()&fs.ModeSymlink != 0:
		target, _ := root.Readlink(name)
		return content("link", strings.NewReader(target), int64(len(target)), object)
	case err == nil && info.Mode().IsRegular():
		file, err := root.Open(name)
		if err != nil {
			return "unreadable"
		}
		defer file.Close()
		return content("file", file, info.Size(), object)
	case strings.Trim(object, "0") == "":
		return ""
	case err == nil && info.IsDir():
		// A submodule that was never checked out is an empty folder.
		if entries, _ := fs.ReadDir(root.FS(), name); len(entries) == 0 {
			return ""
		}
	}
	return "deleted"
}

// content hashes as Git does, under both of its hash functions.
func content(kind string, r io.Reader, size int64, object string) string {
	strong, weak := sha256.New(), sha1.New()
	w := io.Writer(strong)
	if len(object) == 2*sha1.Size {
		w = io.MultiWriter(strong, weak)
	}
	fmt.Fprintf(w, "blob %d\x00", size)
	if _, err := io.Copy(w, r); err != nil {
		return "unreadable"
	}
	sum := fmt.Sprintf("%x", strong.Sum(nil))
	if object == sum || object == fmt.Sprintf("%x", weak.Sum(nil)) {
		return ""
	}
	return kind + " " + sum
}
