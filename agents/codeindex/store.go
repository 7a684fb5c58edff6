package codeindex

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/agents/codeindex/gocode"
	"github.com/fabric-intelligence/fabric/agents/codeindex/scipfile"
	"github.com/fabric-intelligence/fabric/agents/codeindex/syntax"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// A snapshot is the whole index at one moment. It is never changed once an index holds it.
type snapshot struct {
	// Trees are by root.
	Trees   map[string]*indexedTree
	Outside gocode.Outside

	linking sync.Once
	linked  *graph
	// made tells it from any other.
	made int64
}

type indexedTree struct {
	// Tree has no Files.
	worktree.Tree
	At time.Time
	// Unsettled says that the tree changed while it was read, so that any file may be of either state.
	Unsettled bool
	Facts     map[string]*fact.File
	// SCIP has an entry for each place where there may be a SCIP index.
	SCIP map[string]scipIndex
}

type scipIndex struct {
	// Stamp is its size and time, or empty if there is none.
	Stamp     string
	Problem   string
	Documents map[string]scipfile.Document
}

func (s *snapshot) describes(trees []worktree.Tree) bool {
	return !slices.ContainsFunc(trees, func(t worktree.Tree) bool { return !s.Trees[t.Root].describes(t) }) && !s.Outside.Changed()
}

func (it *indexedTree) describes(t worktree.Tree) bool {
	if it == nil || it.Unsettled || it.State != t.State || it.Name != t.Name {
		return false
	}
	// Git usually ignores these, and so State does.
	for name, index := range it.SCIP {
		if stamp(filepath.Join(t.Root, name)) != index.Stamp {
			return false
		}
	}
	return true
}

func stamp(name string) string {
	info, err := os.Lstat(name)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// files returns every file, in one order.
func (s *snapshot) files() (all []*fact.File) {
	for _, root := range slices.Sorted(maps.Keys(s.Trees)) {
		facts := s.Trees[root].Facts
		for _, name := range slices.Sorted(maps.Keys(facts)) {
			all = append(all, facts[name])
		}
	}
	return all
}

// format changes whenever the same file would give other facts.
const format = 2

// A store is a folder in the home. Its snapshot is replaced whole, so reading needs no lock.
type store struct{ dir string }

type header struct {
	Build string
	Made  int64
}

func build() string { return fmt.Sprint(format, api.Version, runtime.Version(), syntax.Available) }

func (st store) file() string { return filepath.Join(st.dir, "snapshot") }

// newer returns the stored snapshot, or held if that is the same, damaged, or another build's.
func (st store) newer(held *snapshot) *snapshot {
	file, err := os.Open(st.file())
	if err != nil {
		return held
	}
	defer file.Close()
	var h header
	stored, decoder := &snapshot{}, gob.NewDecoder(bufio.NewReader(file))
	if decoder.Decode(&h) != nil || h.Build != build() || h.Made == held.made || decoder.Decode(stored) != nil {
		return held
	}
	stored.made = h.Made
	return stored
}

func (st store) save(s *snapshot) error {
	s.made = time.Now().UnixNano()
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	for _, part := range []any{header{build(), s.made}, s} {
		if err := encoder.Encode(part); err != nil {
			return err
		}
	}
	return credential.WriteFile(st.file(), data.Bytes())
}

// lock waits until nothing else is refreshing, in this process or another.
func (st store) lock(ctx context.Context) (*flock.Flock, error) {
	// A home may lie in a working tree, which indexing must not make dirty.
	ignore := filepath.Join(st.dir, ".gitignore")
	if stamp(ignore) == "" {
		if err := credential.WriteFile(ignore, []byte("*\n")); err != nil {
			return nil, fmt.Errorf("the index has nowhere to go: %w; name another --home", err)
		}
	}
	lock := flock.New(filepath.Join(st.dir, "lock"))
	_, err := lock.TryLockContext(ctx, 25*time.Millisecond)
	return lock, err
}
