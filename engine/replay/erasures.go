package replay

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
)

// erasures knows what the log says was erased. A blob is missed before its erasure is reached, so the
// first miss has the entries skimmed for them. They are replayed in their turn, like any other entry.
type erasures struct {
	entries *io.SectionReader
	once    sync.Once
	err     error
	skimmed bool

	latest *table // for each blob, the index of the last erasure to list it
	covers *table // for each erasure, action and verdict, what is left of its allowance
	// These sum the marks of the erasures, to show that the ones believed are the ones replayed.
	believed, replayed uint64
}

// An allowance is an [api.Cover] as a table holds it.
type allowance struct {
	Count, First, Last int64
	Latest             api.Time
	Retention          bool
}

func newErasures(entries *io.SectionReader) *erasures {
	return &erasures{entries: entries, latest: newTable(8), covers: newTable(binary.Size(allowance{}))}
}

func (x *erasures) close() {
	x.latest.close()
	x.covers.close()
}

func coverMark(erasure []byte, action string, verdict api.Verdict) mark {
	return markOf(string(erasure), action, string(verdict))
}

func sumOf(text []byte) uint64 {
	m := markOf(text)
	return binary.BigEndian.Uint64(m[:])
}

func (x *erasures) skim(ctx context.Context) error {
	x.skimmed = true
	// A line that cannot be read is reported when its turn comes.
	in := bufio.NewScanner(io.NewSectionReader(x.entries, 0, x.entries.Size()))
	for in.Buffer(make([]byte, maxLineBytes), maxLineBytes); ctx.Err() == nil && in.Scan(); {
		if !bytes.Contains(in.Bytes(), []byte(`"erases":`)) {
			continue
		}
		if e, flaw := decode(in.Bytes()); flaw == "" && len(e.Erases) > 0 {
			x.believed += sumOf(in.Bytes())
			if err := x.add(e); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (x *erasures) add(e *api.Entry) error {
	index := binary.BigEndian.AppendUint64(nil, uint64(e.Index))
	for _, digest := range e.Erases {
		if _, err := x.latest.put(blobMark(digest.Hex()), index); err != nil {
			return err
		}
	}
	for _, c := range e.Covers {
		if err := x.allow(coverMark(index, c.Action, c.Verdict), allowance{c.Count, c.First, c.Last, c.Latest, e.ByRetention()}); err != nil {
			return err
		}
	}
	return nil
}

func (x *erasures) allow(m mark, a allowance) error {
	value, err := binary.Append(nil, binary.BigEndian, a)
	if err == nil {
		_, err = x.covers.put(m, value)
	}
	return err
}

// of returns the index of the last erasure to list a blob, or 0. Calls may overlap each other, and nothing else.
func (x *erasures) of(ctx context.Context, digest api.Digest) (int64, error) {
	if x.once.Do(func() { x.err = x.skim(ctx) }); x.err != nil {
		return 0, x.err
	}
	var index [8]byte
	_, err := x.latest.get(blobMark(digest.Hex()), index[:])
	return int64(binary.BigEndian.Uint64(index[:])), err
}

// settle takes each sound entry in turn, and holds the erasures that it lost blobs to to what they declared.
func (x *erasures) settle(s *step) error {
	e := s.entry
	if e.Failure != "" && len(e.Erases)+len(e.Covers) > 0 {
		return faultf("the entry records the failure %s, so it must erase nothing", e.Failure)
	}
	if len(e.Erases) > 0 {
		x.replayed += sumOf(s.text)
	}
	s.expired = s.erasedBy != nil
	for _, by := range s.erasedBy {
		var a allowance
		m, value := coverMark(binary.BigEndian.AppendUint64(nil, uint64(by)), e.Action, e.Verdict), make([]byte, binary.Size(a))
		_, getErr := x.covers.get(m, value)
		_, err := binary.Decode(value, binary.BigEndian, &a)
		if err := errors.Join(getErr, err); err != nil {
			return err
		}
		left := api.Cover{Action: e.Action, Verdict: e.Verdict, Count: a.Count, First: a.First, Last: a.Last, Latest: a.Latest}
		if !left.Includes(e) {
			return uncovered(by)
		}
		s.expired = s.expired && a.Retention
		a.Count--
		if err := x.allow(m, a); err != nil {
			return err
		}
	}
	return nil
}

func uncovered(erasure int64) *fault {
	return faultf("the entry lacks a blob that entry %d erased, but is not among the decisions that that erasure was allowed for", erasure)
}

// agree reports whether the file was the same when it was skimmed and when it was replayed.
func (x *erasures) agree() bool { return !x.skimmed || x.believed == x.replayed }
