package workbench

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/fabric-intelligence/fabric/engine"
)

// A Change is what became of a file.
type Change string

// The changes of a [FileDiff].
const (
	Added   Change = "added"
	Changed Change = "changed"
	Removed Change = "removed"
)

// A FileDiff is the difference in one file.
type FileDiff struct {
	Path   string `json:"path"`
	Change Change `json:"change"`
	// Unified is as `git diff` prints it. For a file of too many lines, it says so instead.
	Unified string `json:"unified"`
}

// maxLines bounds the two texts of one comparison, whose memory goes by lines and not by bytes.
const maxLines = 200_000

// Diff lists the files that differ, by path.
func Diff(old, draft engine.Files) []FileDiff {
	diffs := []FileDiff{}
	for _, name := range names(old, draft) {
		before, was := old[name]
		after, is := draft[name]
		d, from, to := FileDiff{Path: name, Change: Changed}, "a/"+name, "b/"+name
		switch {
		case !was:
			d.Change, from = Added, "/dev/null"
		case !is:
			d.Change, to = Removed, "/dev/null"
		case before == after:
			continue
		}
		d.Unified = fmt.Sprintf("--- %s\n+++ %s\n", from, to)
		if a, b := strings.Count(before, "\n"), strings.Count(after, "\n"); a+b > maxLines {
			d.Unified += fmt.Sprintf("NOT SHOWN: %d lines against %d are too many; export both bundles and compare the files\n", b, a)
		} else if before != after {
			d.Unified = udiff.Unified(from, to, before, after)
		}
		diffs = append(diffs, d)
	}
	return diffs
}

// names lists, in order, the files that any of the bundles has.
func names(bundles ...engine.Files) []string {
	var all []string
	for _, files := range bundles {
		all = slices.AppendSeq(all, maps.Keys(files))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
