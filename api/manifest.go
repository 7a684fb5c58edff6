package api

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"path"
	"slices"
)

// ExportManifest is the file that holds the [Manifest], in the export of a closed log.
const ExportManifest = "SHA256SUMS"

// A Manifest lists an export's blobs, entries and leaves as sha256sum would, in order of name. It leaves
// out the checkpoint, which is signed, and to which witnesses may go on adding their signatures.
type Manifest struct {
	entries, leaves hash.Hash
	blobs           [][sha256.Size]byte // each is named by its sum
	buffer          []byte
}

// NewManifest returns the manifest of nothing.
func NewManifest() *Manifest {
	return &Manifest{entries: sha256.New(), leaves: sha256.New(), buffer: make([]byte, 32<<10)}
}

// Add takes a blob, or the next part of the entries or the leaves. It ignores any other file.
func (m *Manifest) Add(name string, content io.Reader) (err error) {
	content = struct{ io.Reader }{content} // or a file would bring a new buffer each time
	switch {
	case name == ExportEntries:
		_, err = io.CopyBuffer(m.entries, content, m.buffer)
	case name == ExportLeaves:
		_, err = io.CopyBuffer(m.leaves, content, m.buffer)
	case path.Dir(name) == ExportBlobs:
		sum := sha256.New()
		_, err = io.CopyBuffer(sum, content, m.buffer)
		m.blobs = append(m.blobs, [sha256.Size]byte(sum.Sum(nil)))
	}
	return err
}

// Print writes the manifest, and returns its digest.
func (m *Manifest) Print(w io.Writer) (Digest, error) {
	slices.SortFunc(m.blobs, func(a, b [sha256.Size]byte) int { return bytes.Compare(a[:], b[:]) })
	m.blobs = slices.Compact(m.blobs)
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(sum, w))
	for _, blob := range m.blobs {
		fmt.Fprintf(out, "%x  %s/%[1]x\n", blob[:], ExportBlobs)
	}
	fmt.Fprintf(out, "%x  %s\n%x  %s\n", m.entries.Sum(nil), ExportEntries, m.leaves.Sum(nil), ExportLeaves)
	err := out.Flush()
	return DigestFromSum(sum.Sum(nil)), err
}

// ManifestOf reads an export's folder.
func ManifestOf(ctx context.Context, export fs.FS) (*Manifest, error) {
	m := NewManifest()
	add := func(name string) error {
		file, err := export.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(m.Add(name, file), file.Close())
	}
	if err := cmp.Or(add(ExportEntries), add(ExportLeaves)); err != nil {
		return nil, err
	}
	folder, err := export.Open(ExportBlobs)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	dir, ok := folder.(fs.ReadDirFile)
	if !ok {
		return nil, fmt.Errorf("%s is not a folder", ExportBlobs)
	}
	for ctx.Err() == nil {
		blobs, err := dir.ReadDir(1024)
		for _, blob := range blobs {
			if _, notOurs := ParseDigest(blob.Name()); notOurs == nil && blob.Type().IsRegular() {
				err = cmp.Or(add(ExportBlobs+"/"+blob.Name()), err)
			}
		}
		if errors.Is(err, io.EOF) {
			return m, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}
