package replay

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
)

// A line of the entries' file may be anything.
type line struct {
	number int64 // from 1
	offset int64
	text   []byte
	root   tlog.Hash  // of the lines up to and with this one
	entry  *api.Entry // nil if it has a flaw
	flaw   string     // completes "line 7 ..."
}

// A step is the entry at an index or, if it has none, a fault in place of those from index to end.
type step struct {
	line
	index, end int64
	err        error
	erasedBy   []int64    // the erasures of the blobs that it lacks
	expired    bool       // if they were all retention's
	sightings  []sighting // in the receipts that it cites
}

// batches yields the log's steps in order, reading one batch ahead.
func (l *logReader) batches(ctx context.Context) iter.Seq[[]*step] {
	return func(yield func([]*step) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		ready := make(chan []*step)
		go func() {
			defer close(ready)
			var batch []*step
			var size int
			l.place(l.lines(ctx), func(s *step) {
				if batch, size = append(batch, s), size+len(s.text); len(batch) == batchEntries || size >= batchBytes {
					ready <- batch
					batch, size = nil, 0
				}
			})
			if batch != nil {
				ready <- batch
			}
		}()
		for batch := range ready {
			if ctx.Err() == nil && !yield(batch) {
				cancel()
			}
		}
	}
}

// lines yields each line with the one after it, which is nil at the end.
func (l *logReader) lines(ctx context.Context) iter.Seq2[*line, *line] {
	return func(yield func(this, following *line) bool) {
		if l.entries == nil {
			return
		}
		in := bufio.NewReaderSize(l.entries, maxLineBytes)
		var previous *line
		for offset, err := int64(0), error(nil); err == nil && ctx.Err() == nil; {
			var text []byte
			if text, err = in.ReadSlice('\n'); len(text) == 0 && errors.Is(err, io.EOF) {
				break
			}
			this := l.parse(offset, text, err)
			if previous != nil && !yield(previous, this) {
				return
			}
			previous, offset = this, offset+int64(len(text))
		}
		if previous != nil {
			yield(previous, nil)
		}
	}
}

func (l *logReader) parse(offset int64, text []byte, readErr error) *line {
	text = bytes.TrimSuffix(text, []byte("\n"))
	entry, flaw := decode(text)
	foreign := l.hash(text, entry.Index)
	ln := &line{number: l.read.Size(), offset: offset, root: l.read.Tree().Hash}
	switch {
	case errors.Is(readErr, bufio.ErrBufferFull):
		ln.flaw = "is far longer than any entry, and nothing after it was read"
	case readErr != nil && !errors.Is(readErr, io.EOF):
		ln.flaw = fmt.Sprintf("cannot be read: %v", readErr)
	case foreign:
		ln.flaw = "was changed or added: the checkpoint does not cover it"
	case readErr != nil:
		ln.flaw = "does not end in a newline"
	case flaw != "":
		ln.flaw = flaw
	default:
		ln.text, ln.entry = bytes.Clone(text), entry
	}
	return ln
}

// decode returns as much of an entry as there is.
func decode(text []byte) (entry *api.Entry, flaw string) {
	entry = new(api.Entry)
	if len(text) > api.MaxEntryBytes {
		return entry, fmt.Sprintf("has %d bytes, and an entry may have %d", len(text), api.MaxEntryBytes)
	}
	err := api.Unmarshal(text, entry)
	if err == nil && entry.Format == api.Format {
		return entry, ""
	}
	var head struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(text, &head) == nil && head.Format != api.Format {
		return entry, fmt.Sprintf("is in format %d, and this verifier knows only format %d", head.Format, api.Format)
	}
	return entry, fmt.Sprintf("is not an entry: %v", err)
}

// place gives each line the index that it claims, if that is the next one or the log goes on from
// there. The others are strays. So a dropped, added, split or joined line is one fault, and the
// entries after it keep their places.
func (l *logReader) place(lines iter.Seq2[*line, *line], emit func(*step)) {
	var next, strays int64
	var stray *line // the first since the last entry
	skipTo := func(index int64) {
		if stray != nil || index > next {
			l.located = true
			emit(&step{index: next, end: index, err: gap(next, index, stray)})
		}
		next, stray, strays = index, nil, 0
	}
	for this, following := range lines {
		if this.fits(next, following) {
			skipTo(this.entry.Index)
			emit(&step{line: *this, index: next, end: next + 1})
			next++
			continue
		}
		if strays++; stray == nil {
			stray = this
		} else if strays == maxStrays {
			break
		}
	}
	if l.signed && !l.whole() && l.entries != nil {
		skipTo(max(next, l.tree.N))
	} else {
		skipTo(next + strays)
	}
}

func (ln *line) fits(next int64, following *line) bool {
	if ln.entry == nil || ln.entry.Index < next || ln.entry.Index > maxIndex {
		return false
	}
	early := following != nil && following.entry != nil && next <= following.entry.Index && following.entry.Index <= ln.entry.Index
	return ln.entry.Index == next || !early
}

// gap words what stands where the entries from one index up to another belong.
func gap(from, to int64, stray *line) *fault {
	belongs, are := fmt.Sprintf("entry %d belongs", from), fmt.Sprintf("entry %d is", from)
	if to-from > 1 {
		belongs, are = fmt.Sprintf("entries %d to %d belong", from, to-1), fmt.Sprintf("entries %d to %d are", from, to-1)
	}
	if stray == nil {
		return faultf("%s missing", are)
	}
	flaw := stray.flaw
	if stray.entry != nil {
		flaw = fmt.Sprintf("holds entry %d", stray.entry.Index)
	}
	if from == to {
		return faultf("line %d is out of place: it %s", stray.number, flaw)
	}
	return faultf("line %d, where %s, %s", stray.number, belongs, flaw)
}
