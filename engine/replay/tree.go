package replay

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
)

// leafLineBytes is a hash in base64, and a newline.
const leafLineBytes = 45

// A logReader reads an export's entries, and holds them against its checkpoint.
type logReader struct {
	checkpoint []byte
	tree       tlog.Tree
	signed     bool // tree is from a checkpoint that verifies
	entries    *io.SectionReader
	leaves     *io.SectionReader // nil if there are none
	vouched    bool              // leaves are those of tree
	files      []fs.File
	faults     []*fault // of whole files

	// These belong to the goroutine of batches, until that ends.
	read      proof.Frontier
	wrongLeaf int64 // the first line that differs from its leaf
	located   bool  // a step has said where the lines are wrong
}

func openLog(ctx context.Context, export fs.FS, trust api.Trust) (*logReader, error) {
	l := &logReader{wrongLeaf: noEntry}
	if checkpoint, f := readFile(export, api.ExportCheckpoint, maxCheckpointBytes); f != nil {
		l.faults = append(l.faults, f)
	} else if tree, err := proof.Open(checkpoint, trust); err != nil {
		l.faults = append(l.faults, faultIn(api.ExportCheckpoint, "%v", err))
	} else {
		l.checkpoint, l.tree, l.signed = checkpoint, tree, true
	}
	var err error
	l.entries, err = l.open(export, api.ExportEntries)
	if _, statErr := fs.Lstat(export, api.ExportLeaves); err == nil && l.signed && !errors.Is(statErr, fs.ErrNotExist) {
		l.leaves, err = l.open(export, api.ExportLeaves)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	l.vouched = l.leaves != nil && l.leavesMatch(ctx)
	return l, nil
}

// open returns nil, and notes why, if the export has no such file to read.
func (l *logReader) open(export fs.FS, name string) (*io.SectionReader, error) {
	file, size, f := openFile(export, name)
	if f != nil {
		l.faults = append(l.faults, f)
		return nil, nil
	}
	l.files = append(l.files, file)
	return section(file, name, size)
}

func (l *logReader) close() {
	for _, file := range l.files {
		_ = file.Close() // it was only read
	}
}

func (l *logReader) leavesMatch(ctx context.Context) bool {
	var frontier proof.Frontier
	var text [leafLineBytes]byte
	for in := bufio.NewReader(l.leaves); ctx.Err() == nil; {
		if _, err := io.ReadFull(in, text[:]); err != nil {
			return errors.Is(err, io.EOF) && frontier.Tree() == l.tree
		}
		hash, err := tlog.ParseHash(string(text[:leafLineBytes-1]))
		if err != nil || hash.String()+"\n" != string(text[:]) {
			break
		}
		frontier.Append(hash)
	}
	return false
}

// isLeaf reports whether the file of leaves has a hash at an index.
func (l *logReader) isLeaf(index int64, hash tlog.Hash) bool {
	var text [leafLineBytes]byte
	if index < 0 || index >= l.leaves.Size()/leafLineBytes {
		return false
	}
	n, _ := l.leaves.ReadAt(text[:], index*leafLineBytes) // what was not read does not match
	return string(text[:n]) == hash.String()+"\n"
}

// hash adds a line to the tree, and reports whether the leaves show that it is not the log's.
// They only ever name a fault: that there is none is for the root to say.
func (l *logReader) hash(text []byte, claims int64) (foreign bool) {
	position, hash := l.read.Size(), tlog.RecordHash(text)
	l.read.Append(hash)
	if l.leaves == nil || l.isLeaf(position, hash) {
		return false
	}
	if l.wrongLeaf == noEntry {
		l.wrongLeaf = position
	}
	return l.vouched && !l.isLeaf(claims, hash)
}

// whole reports whether the lines read are the checkpoint's tree.
func (l *logReader) whole() bool { return l.signed && l.read.Tree() == l.tree }

// problems returns, once the lines are read, what is wrong with the tree and is not in any step.
func (l *logReader) problems() (problems []Problem) {
	for _, f := range l.faults {
		problems = append(problems, f.at(noEntry))
	}
	switch {
	case !l.signed || l.entries == nil:
	case l.whole() && l.tree.N == 0:
		problems = append(problems, faultf("it is empty, and every log has a first entry").at(noEntry))
	case l.whole() || l.vouched && l.located:
	case l.read.Size() != l.tree.N:
		problems = append(problems, faultf("it has %d lines, and the checkpoint covers %d", l.read.Size(), l.tree.N).at(noEntry))
	default:
		problems = append(problems, faultf("its root hash is not the checkpoint's, so an entry was changed or moved").at(noEntry))
	}
	switch {
	case l.leaves == nil || l.vouched:
	case l.whole() && l.wrongLeaf != noEntry:
		problems = append(problems, faultIn(api.ExportLeaves, "line %d is not the hash of entry %d", l.wrongLeaf+1, l.wrongLeaf).at(l.wrongLeaf))
	default:
		problems = append(problems, faultIn(api.ExportLeaves, "they are not the leaves of the checkpoint's tree").at(noEntry))
	}
	return problems
}
