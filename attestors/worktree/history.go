package worktree

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Since returns the commit at which Head left a revision, and the files that may differ from that commit.
// Without a revision it is Head, which is empty before the first commit.
func (t Tree) Since(ctx context.Context, revision string) (commit string, files []string, err error) {
	if revision == "" {
		return t.Head, t.Changed, nil
	}
	g := git{dir: t.Root}
	if t.Head != "" {
		commit, err = g.run(ctx, "merge-base", "--end-of-options", revision, t.Head)
	}
	if commit = strings.TrimSpace(commit); err != nil || commit == "" {
		return "", nil, fmt.Errorf("%s has no revision %.80q that shares history with HEAD; name a branch, a tag or a commit", t.Name, revision)
	}
	out, err := g.run(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", commit, t.Head)
	files = append(records(out), t.Changed...)
	slices.Sort(files)
	return commit, slices.Compact(files), err
}

// Content returns a file as a commit has it, and whether it does.
func (t Tree) Content(ctx context.Context, commit, name string) (data []byte, ok bool) {
	if commit == "" {
		return nil, false
	}
	out, err := git{dir: t.Root}.run(ctx, "cat-file", "blob", commit+":"+name)
	return []byte(out), err == nil
}
