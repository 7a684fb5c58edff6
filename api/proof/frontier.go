package proof

import (
	"crypto/sha256"

	"golang.org/x/mod/sumdb/tlog"
)

// A Frontier is the right edge of a tree: all that is needed to append to it and
// to compute its root. The zero value is the empty tree. A copy is independent.
type Frontier struct {
	size  int64
	peaks [63]tlog.Hash // peaks[level] is the root of a full subtree, if that bit of size is set
}

// NewFrontier reads the frontier of the first size entries of a stored tree.
func NewFrontier(size int64, stored tlog.HashReader) (Frontier, error) {
	var indexes []int64
	for level := 0; size>>level > 0; level++ {
		if size>>level&1 == 1 {
			indexes = append(indexes, tlog.StoredHashIndex(level, size>>level-1))
		}
	}
	f := Frontier{size: size}
	hashes, err := stored.ReadHashes(indexes)
	if err != nil {
		return f, err
	}
	for level := 0; size>>level > 0; level++ {
		if size>>level&1 == 1 {
			f.peaks[level], hashes = hashes[0], hashes[1:]
		}
	}
	return f, nil
}

// Size returns the number of entries.
func (f *Frontier) Size() int64 { return f.size }

// Append adds a leaf's hash. It returns the hashes that the leaf completes, by
// level, which is the order of [tlog.StoredHashes].
func (f *Frontier) Append(leaf tlog.Hash) []tlog.Hash {
	stored := []tlog.Hash{leaf}
	level := 0
	for ; f.size>>level&1 == 1; level++ {
		stored = append(stored, tlog.NodeHash(f.peaks[level], stored[level]))
	}
	f.peaks[level] = stored[level]
	f.size++
	return stored
}

// Tree returns the size and root hash.
func (f *Frontier) Tree() tlog.Tree {
	root, started := tlog.Hash(sha256.Sum256(nil)), false
	for level := 0; f.size>>level > 0; level++ {
		switch {
		case f.size>>level&1 == 0:
		case started:
			root = tlog.NodeHash(f.peaks[level], root)
		default:
			root, started = f.peaks[level], true
		}
	}
	return tlog.Tree{N: f.size, Hash: root}
}
