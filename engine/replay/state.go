package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// A state is the fold of the log's writes, as of any index in the batch at hand.
// Calls of at and read may overlap each other, and nothing else.
type state struct {
	staged  map[api.Key][]version // by the batch, oldest first
	recent  *cache[api.Key, *engine.Record]
	table   *table // of locations
	entries io.ReaderAt
	lost    []span // in order
}

// A version is a record, and where its value is in the entries' file.
type version struct {
	*engine.Record
	offset int64
}

// A location is a version without its value: its number, the value's offset and size, and the value's mark.
const locationSize = 8 + 8 + 4 + markSize

// A span is the indexes from one up to another.
type span struct{ from, to int64 }

func newState(locations *table, entries io.ReaderAt) *state {
	weigh := func(r *engine.Record) int { return len(r.ID) + len(r.Kind) + len(r.Value) }
	return &state{
		staged: map[api.Key][]version{}, recent: newCache[api.Key](cachedRecordBytes, weigh),
		table: locations, entries: entries,
	}
}

// stage adds an entry's writes, sound or not: later entries are judged by what the log says.
func (s *state) stage(e *step) {
	for _, w := range e.entry.Writes {
		offset := e.offset + int64(bytes.LastIndex(e.text, w.Value))
		s.staged[w.Key] = append(s.staged[w.Key], version{engine.NewRecord(w.Key, e.index+1, w.Value), offset})
	}
}

// lose notes entries whose writes are unknown.
func (s *state) lose(from, to int64) {
	if from < to {
		s.lost = append(s.lost, span{from, to})
	}
}

// lostBetween reports whether an entry was lost at one index or later, and before another.
func (s *state) lostBetween(from, to int64) bool {
	i, _ := slices.BinarySearchFunc(s.lost, from+1, func(lost span, end int64) int { return cmp.Compare(lost.to, end) })
	return from < to && i < len(s.lost) && s.lost[i].from < to
}

// commit ends the batch.
func (s *state) commit() error {
	for key, versions := range s.staged {
		v := versions[len(versions)-1]
		location := binary.BigEndian.AppendUint64(make([]byte, 0, locationSize), uint64(v.Version))
		location = binary.BigEndian.AppendUint64(location, uint64(v.offset))
		location = binary.BigEndian.AppendUint32(location, uint32(len(v.Value)))
		value := markOf(v.Value)
		if _, err := s.table.put(markOf(key.Kind, key.ID), append(location, value[:]...)); err != nil {
			return err
		}
		s.recent.put(key, v.Record)
	}
	clear(s.staged)
	return nil
}

// at returns a record as the entry at an index found it.
func (s *state) at(index int64, key api.Key) (*engine.Record, error) {
	for _, v := range slices.Backward(s.staged[key]) {
		if v.Version <= index {
			return v.Record, nil
		}
	}
	if r, ok := s.recent.get(key); ok {
		return r, nil
	}
	var location [locationSize]byte
	if found, err := s.table.get(markOf(key.Kind, key.ID), location[:]); !found {
		return engine.NewRecord(key, 0, nil), err
	}
	number, offset := int64(binary.BigEndian.Uint64(location[:])), int64(binary.BigEndian.Uint64(location[8:]))
	value := make([]byte, binary.BigEndian.Uint32(location[16:]))
	if n, _ := s.entries.ReadAt(value, offset); markOf(value[:n]) != mark(location[20:]) {
		return nil, faultIn(api.ExportEntries, "entry %d changed, or became unreadable, while the export was being verified", number-1)
	}
	r := engine.NewRecord(key, number, value)
	s.recent.put(key, r)
	return r, nil
}

// read returns the record that the entry at an index says it read, if that was current.
func (s *state) read(index int64, read api.Read) (*engine.Record, error) {
	r, err := s.at(index, read.Key)
	var f *fault
	switch {
	case err != nil || r.Version == read.Version && r.Digest == read.Digest:
		return r, err
	case r.Version < read.Version && read.Version <= index && s.lostBetween(read.Version-1, read.Version):
		return nil, errConsequent
	case r.Version == 0:
		f = faultf("the entry reads %s, which no earlier entry wrote", r.Key)
	case read.Version == 0:
		f = faultf("the entry reads %s as absent, but entry %d wrote it", r.Key, r.Version-1)
	case r.Version != read.Version:
		f = faultf("the entry reads %s as entry %d left it, but entry %d wrote it last", r.Key, read.Version-1, r.Version-1)
	default:
		f = faultf("the entry reads %s with another value than entry %d wrote", r.Key, r.Version-1)
	}
	return nil, f.about(r.Key, read.Version, r.Version)
}
