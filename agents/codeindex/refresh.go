package codeindex

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/agents/codeindex/gocode"
	"github.com/fabric-intelligence/fabric/agents/codeindex/scipfile"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// Forget removes what is kept, so that the next refresh starts from nothing.
func (ix *Index) Forget(ctx context.Context) error {
	lock, err := ix.store.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	ix.held.Store(&snapshot{})
	return errors.Join(os.RemoveAll(ix.store.file()), os.RemoveAll(ix.store.types()))
}

func (st store) types() string { return filepath.Join(st.dir, "types") }

// refresh replaces the snapshot, unless another process or goroutine just has.
func (ix *Index) refresh(ctx context.Context, trees []worktree.Tree) (v view, err error) {
	lock, err := ix.store.lock(ctx)
	if err != nil {
		return v, err
	}
	defer lock.Close()
	last := ix.store.newer(ix.held.Load())
	if ix.held.Store(last); last.describes(trees) {
		return view{snapshot: last, trees: trees}, nil
	}

	next, roots := &snapshot{Trees: map[string]*indexedTree{}}, map[string]*os.Root{}
	for _, t := range trees {
		root, err := os.OpenRoot(t.Root)
		if err != nil {
			return v, err
		}
		defer root.Close()
		roots[t.Name] = root
		if next.Trees[t.Root], err = readTree(ctx, root, t, last.Trees[t.Root]); err != nil {
			return v, err
		}
	}
	analysis := gocode.Analysis{
		Cache: ix.store.types(), Outside: last.Outside,
		Read: func(f *fact.File) ([]byte, error) { return readText(roots[f.Repository], f.Path) },
		Folder: func(dir string) string {
			name, inside, _ := strings.Cut(dir, "/")
			return filepath.Join(roots[name].Name(), inside)
		},
	}
	checked, err := analysis.Run(ctx, last.files(), next.files())
	if err != nil {
		return v, err
	}
	next.Outside = analysis.Outside
	for _, f := range checked {
		next.Trees[roots[f.Repository].Name()].Facts[f.Path] = f
	}

	if v.trees, err = ix.look(ctx); err != nil {
		return v, err
	}
	for _, t := range v.trees {
		it, old := next.Trees[t.Root], last.Trees[t.Root]
		it.Unsettled = it.State != t.State
		for name, f := range it.Facts {
			if f.Language != fact.Manifest && (old == nil || old.Facts[name] != f) {
				v.read++
			}
		}
	}
	if err := ix.store.save(next); err != nil {
		return v, err
	}
	ix.held.Store(next)
	v.snapshot = next
	return v, nil
}

// readTree outlines the files that differ from those of old, which may be nil.
func readTree(ctx context.Context, root *os.Root, t worktree.Tree, old *indexedTree) (*indexedTree, error) {
	if old == nil || old.Name != t.Name {
		old = &indexedTree{Unsettled: true}
	}
	untouched := func(name string) bool {
		_, was := slices.BinarySearch(old.Changed, name)
		_, is := slices.BinarySearch(t.Changed, name)
		return !old.Unsettled && old.Head == t.Head && !was && !is
	}
	files := make([]*fact.File, len(t.Files))
	var all errgroup.Group
	all.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range t.Files {
		if known := old.Facts[name]; known != nil && untouched(name) {
			files[i] = known
		} else if languageOf(name) != "" {
			all.Go(func() error {
				files[i] = readSource(ctx, root, t.Name, name, known)
				return ctx.Err()
			})
		}
	}
	if err := all.Wait(); err != nil {
		return nil, err
	}

	it := &indexedTree{Tree: t, At: time.Now().UTC().Truncate(time.Second), Facts: map[string]*fact.File{}, SCIP: map[string]scipIndex{}}
	it.Files = nil
	places := []string{scipfile.Name}
	for _, f := range files {
		if f != nil {
			if it.Facts[f.Path] = f; f.Language == fact.Manifest {
				places = append(places, path.Join(path.Dir(f.Path), scipfile.Name))
			}
		}
	}
	for _, name := range places {
		if _, done := it.SCIP[name]; !done {
			it.SCIP[name] = it.readSCIP(root, name, old.SCIP[name])
		}
	}
	return it, nil
}

// readSource returns known if the file is as it was, and nil if it is gone.
func readSource(ctx context.Context, root *os.Root, repository, name string, known *fact.File) *fact.File {
	text, err := readText(root, name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil
	case err != nil:
		f := fact.New(repository, name, languageOf(name))
		f.Problem = err.Error()
		return f
	case known != nil && known.Digest == api.DigestOf(text):
		return known
	}
	return outline(ctx, repository, name, text)
}

// readSCIP reads an index once. From then on a document holds for any file that has its digest.
func (it *indexedTree) readSCIP(root *os.Root, name string, old scipIndex) scipIndex {
	index := scipIndex{Stamp: stamp(filepath.Join(it.Root, name))}
	if index.Stamp == old.Stamp {
		return old
	}
	made, err := root.Lstat(name)
	if err != nil {
		return index
	}
	data, err := readFile(root, name, maxSCIP)
	if err == nil {
		index.Documents, err = scipfile.Read(data, path.Join(it.Name, path.Dir(name)), func(key string) ([]byte, bool, error) {
			f := it.Facts[strings.TrimPrefix(key, it.Name+"/")]
			if f == nil || f.Language == fact.Go || f.Language == fact.Manifest {
				return nil, false, fs.ErrNotExist
			}
			info, err := root.Lstat(f.Path)
			if err != nil {
				return nil, false, err
			}
			text, err := readText(root, f.Path)
			return text, info.ModTime().After(made.ModTime()), err
		})
	}
	if err != nil {
		index.Problem = err.Error()
	}
	return index
}
