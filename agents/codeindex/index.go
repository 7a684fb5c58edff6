// Package codeindex knows the symbols, callers, imports and tests of some working trees.
//
// It is evidence, never authority: it cannot see reflection, generated calls, or code that is not
// indexed, and each answer says what it rests on. Indexing never writes in a repository, reaches
// a network, or runs a repository's code.
package codeindex

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// The bounds of each list in an answer, which has to fit in an assistant's context.
const (
	DefaultLimit = 25
	MaxLimit     = 1000
)

const (
	// maxText bounds a query or a name. The longest real ones are paths.
	maxText = 1000
	// maxTargets bounds the symbols and files that a change names. A larger one is given by its base.
	maxTargets = 200
	// maxFile is past any file that a person wrote, and bounds what one costs to parse.
	maxFile = 4 << 20
	// maxSCIP bounds a SCIP index, which is decoded whole.
	maxSCIP = 512 << 20
)

// An Index is safe for concurrent use, by several processes too, and holds nothing that must be closed.
type Index struct {
	roots []string
	store store

	// held is read without a lock, so that a long refresh delays no answer that does not ask for one.
	held atomic.Pointer[snapshot]
}

// Open returns the index of the repositories that the folders are in, or of the current one.
// It is kept in home. Open indexes nothing.
func Open(ctx context.Context, home string, folders ...string) (*Index, error) {
	if len(folders) == 0 {
		folders = []string{"."}
	}
	ix := &Index{}
	ix.held.Store(&snapshot{})
	for _, folder := range folders {
		root, err := worktree.Root(ctx, folder)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ix.roots, root) {
			ix.roots = append(ix.roots, root)
		}
	}
	dir, err := filepath.Abs(filepath.Join(home, ".index", api.DigestOf([]byte(strings.Join(slices.Sorted(slices.Values(ix.roots)), "\x00"))).Short()))
	ix.store.dir = dir
	return ix, err
}

// Refresh analyses what has changed.
func (ix *Index) Refresh(ctx context.Context) (Status, error) {
	v, err := ix.view(ctx, true)
	if err != nil {
		return Status{}, err
	}
	return v.status(), nil
}

// Status says what is indexed and whether that is fresh, without refreshing.
func (ix *Index) Status(ctx context.Context) (Status, error) {
	v, err := ix.view(ctx, false)
	if err != nil {
		return Status{}, err
	}
	return v.status(), nil
}

// A view is a snapshot beside the trees as they are now.
type view struct {
	*snapshot
	trees []worktree.Tree
	read  int
}

func (ix *Index) view(ctx context.Context, refresh bool) (v view, err error) {
	if v.trees, err = ix.look(ctx); err != nil {
		return v, err
	}
	if v.snapshot = ix.held.Load(); v.describes(v.trees) {
		return v, nil
	}
	if refresh {
		return ix.refresh(ctx, v.trees)
	}
	stored := ix.store.newer(v.snapshot)
	ix.held.CompareAndSwap(v.snapshot, stored)
	v.snapshot = stored
	return v, nil
}

// look returns each root's tree. Of two with one name, the later by path gets a number.
func (ix *Index) look(ctx context.Context) ([]worktree.Tree, error) {
	trees := make([]worktree.Tree, len(ix.roots))
	var all errgroup.Group
	for i, root := range ix.roots {
		all.Go(func() (err error) {
			trees[i], err = worktree.Look(ctx, root)
			return err
		})
	}
	if err := all.Wait(); err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	for _, root := range slices.Sorted(slices.Values(ix.roots)) {
		t := &trees[slices.Index(ix.roots, root)]
		for n, base := 2, t.Name; taken[t.Name]; n++ {
			t.Name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[t.Name] = true
	}
	return trees, nil
}

func checkLimit(limit int) (int, error) {
	switch {
	case limit == 0:
		return DefaultLimit, nil
	case limit < 0 || limit > MaxLimit:
		return 0, fmt.Errorf("the limit is %d; give one from 1 to %d", limit, MaxLimit)
	}
	return limit, nil
}
