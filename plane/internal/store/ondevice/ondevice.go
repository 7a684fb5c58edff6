// Package ondevice keeps the [store.Search] contract in a folder, for one process. Cosines are exact, and taken in memory.
//
// Each index has a folder of its own, with:
//
//	manifest       the generation in 8 bytes, and then the data
//	NAME.segment   the number of parts, each part's end, and then their bytes; the numbers have 8 bytes each
//	NAME.space     see [space]
//
// Numbers are little-endian. Plain files are used so that what is dropped leaves no copy in another's page.
package ondevice

import (
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const word = 8

var order = binary.LittleEndian

// A Folder is a [store.Search]. It holds no file open.
type Folder struct {
	dir string
	// writing is held while a file is replaced, so any temporary file that is seen without it is left from a crash.
	writing sync.RWMutex
	// Each of these is held between looking at a file and replacing it.
	promote, create sync.Mutex
	spaces          sync.Map // by path
}

// In returns the indexes in a folder, which is made when the first is written.
func In(dir string) *Folder { return &Folder{dir: dir} }

// path returns that of an index's file. A workspace goes by its digest, since file names may ignore case.
func (f *Folder) path(s store.Scope, name, suffix string) (string, error) {
	return filepath.Join(f.dir, api.DigestOf([]byte(s.Workspace)).Hex()[:32], s.Corpus, name+suffix), s.Check(name)
}

func (f *Folder) replace(path string, data []byte) error {
	f.writing.RLock()
	defer f.writing.RUnlock()
	return credential.WriteFile(path, data)
}

// Manifest implements [store.Search].
func (f *Folder) Manifest(_ context.Context, s store.Scope) (store.Manifest, error) {
	path, err := f.path(s, "manifest", "")
	if err != nil {
		return store.Manifest{}, err
	}
	data, err := os.ReadFile(path)
	if len(data) < word {
		return store.Manifest{}, present(err)
	}
	return store.Manifest{Generation: int64(order.Uint64(data)), Data: data[word:]}, err
}

// Promote implements [store.Search].
func (f *Folder) Promote(ctx context.Context, s store.Scope, m store.Manifest) (bool, error) {
	f.promote.Lock()
	defer f.promote.Unlock()
	last, err := f.Manifest(ctx, s)
	if err != nil || m.Generation != last.Generation+1 {
		return false, err
	}
	path, _ := f.path(s, "manifest", "") // it was just read
	err = f.replace(path, append(order.AppendUint64(nil, uint64(m.Generation)), m.Data...))
	return err == nil, err
}

// list returns the names of an index's files that end in a suffix, and removes those that a crash left half written.
func (f *Folder) list(s store.Scope, suffix string) (names []string, err error) {
	path, err := f.path(s, "manifest", "")
	if err != nil {
		return nil, err
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	files, err := os.ReadDir(filepath.Dir(path))
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), suffix); ok && s.Check(name) == nil {
			names = append(names, name)
		} else if strings.HasPrefix(name, ".") {
			err = errors.Join(err, os.Remove(filepath.Join(filepath.Dir(path), file.Name())))
		}
	}
	return names, present(err)
}

// present ignores that a file is not there.
func present(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
