package mailbox

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// maxHashed keeps one file from holding its application's later messages up for more than seconds. A larger one has no digest.
const maxHashed = 1 << 30

// files turns full paths into what may leave the workstation.
type files struct {
	queue *feed.Queue
	roots []roots.Root
	// hashed spares a document, which each change to it names, from being read each time.
	hashed map[string]hashed
	// hasty is set once nothing more may be read from the disk.
	hasty bool
}

type hashed struct {
	info   fs.FileInfo
	digest api.Digest
}

func newFiles(q *feed.Queue, in []roots.Root) *files {
	return &files{queue: q, roots: in, hashed: map[string]hashed{}}
}

func (f *files) describe(m observe.Message, s *scrubber) (map[string]observe.File, error) {
	if len(m.Reads)+len(m.Writes) > observe.MaxFiles {
		return nil, fmt.Errorf("it has more than %d files", observe.MaxFiles)
	}
	all := map[string]observe.File{}
	for i, paths := range []map[string]string{m.Reads, m.Writes} {
		for argument, path := range paths {
			if !filepath.IsAbs(path) {
				return nil, errNoFullPath
			}
			path = resolve(path)
			file := observe.File{Name: s.text(filepath.Base(path)), ID: f.queue.ID("file", path), Written: i == 1}
			if rooted := f.rooted(path); s.text(string(rooted)) == string(rooted) {
				file.Path = rooted
			}
			file.Digest = f.digest(path, file.Written)
			all[argument] = file
		}
	}
	return all, nil
}

// resolve follows links, as the roots' folders have been, also to a file that is gone.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return filepath.Clean(path)
}

func (f *files) rooted(path string) api.Path {
	for _, root := range f.roots {
		if rel, err := filepath.Rel(root.Dir, path); err == nil && filepath.IsLocal(rel) {
			rooted, _ := api.ParsePath(root.Name + ":" + filepath.ToSlash(rel)) // not every name can be spelt as one
			return rooted
		}
	}
	return ""
}

// digest returns nothing for what is no regular file, is too large, or changes while it is read.
func (f *files) digest(path string, written bool) api.Digest {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxHashed {
		return ""
	}
	if known, ok := f.hashed[path]; ok && !written && unchanged(known.info, info) {
		return known.digest
	}
	if f.hasty {
		return ""
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.CopyN(sum, file, info.Size()); err != nil {
		return ""
	}
	if after, err := file.Stat(); err != nil || !unchanged(info, after) {
		return ""
	}
	f.hashed[path] = hashed{info, api.DigestFromSum(sum.Sum(nil))}
	return f.hashed[path].digest
}

func unchanged(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
