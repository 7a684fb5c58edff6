// Package spool keeps a recording's sealed observations on disk until the plane has them.
//
// It is a folder of batches, each a file of JSON lines that is named for its first sequence. A batch is synced
// before it gets its name, so after a crash it is whole or absent, and a change is never without its state before.
package spool

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

const (
	suffix = ".jsonl"
	// MaxBatch is where a batch should end. Segments are made of whole batches, so small ones fill them well.
	MaxBatch = observe.MaxSegment / 10
	// MaxBatchBytes is where it should end sooner.
	MaxBatchBytes = observe.MaxSegmentBytes / 20
	// segmentBytes leaves room for what the plane wraps a segment in.
	segmentBytes = observe.MaxSegmentBytes - 1<<10
)

// ErrBroken means that the spool does not go on from where the plane is, and never will.
var ErrBroken = errors.New("the spool does not continue what the plane has")

type batch struct {
	first, last int64
	bytes       int
}

// A Spool is safe for one writer and one reader at once.
type Spool struct {
	dir string

	mu      sync.Mutex
	batches []batch
	last    int64
}

// Open reads the spool in dir, which need not exist. The plane has the observations up to sent.
func Open(dir string, sent int64) (*Spool, error) {
	s := &Spool{dir: dir, last: sent}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		first, err := strconv.ParseInt(strings.TrimSuffix(entry.Name(), suffix), 10, 64)
		if err != nil {
			continue // a batch that never got its name
		}
		data, err := os.ReadFile(s.file(first))
		if err != nil {
			return nil, err
		}
		s.note(first, data)
	}
	return s, s.Release(sent)
}

func (s *Spool) file(first int64) string {
	return filepath.Join(s.dir, fmt.Sprintf("%012d%s", first, suffix))
}

func (s *Spool) note(first int64, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := batch{first, first + int64(bytes.Count(data, []byte("\n"))) - 1, len(data)}
	s.batches, s.last = append(s.batches, b), max(s.last, b.last)
}

// Last returns the latest sequence, here or on the plane.
func (s *Spool) Last() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last
}

// Add keeps a batch: a line for each observation, from the one after [Spool.Last].
func (s *Spool) Add(lines []byte) error {
	first := s.Last() + 1
	if err := credential.WriteFile(s.file(first), lines); err != nil {
		return err
	}
	s.note(first, lines)
	return nil
}

// segment returns how many batches from the start of all fit in one segment.
func segment(all []batch) (n int) {
	for size := 0; n < len(all); n++ {
		if size += all[n].bytes; n > 0 && (size > segmentBytes || all[n].last-all[0].first >= observe.MaxSegment) {
			break
		}
	}
	return n
}

// Segments returns how many it would take to send all.
func (s *Spool) Segments() (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for rest := s.batches; len(rest) > 0; rest = rest[segment(rest):] {
		n++
	}
	return n
}

// Next returns up to a segment of the observations that follow sent.
func (s *Spool) Next(sent int64) (observations []api.JSON, err error) {
	s.mu.Lock()
	batches := slices.Clone(s.batches[:segment(s.batches)])
	last := s.last
	s.mu.Unlock()

	for _, b := range batches {
		data, err := os.ReadFile(s.file(b.first))
		next := sent + int64(len(observations)) + 1
		lines := bytes.Split(bytes.TrimSuffix(data, []byte("\n")), []byte("\n"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err != nil || next < b.first || next > b.last || int64(len(lines)) != b.last-b.first+1 {
			break
		}
		for _, line := range lines[next-b.first:] {
			observations = append(observations, line)
		}
	}
	if observations == nil && sent < last {
		return nil, fmt.Errorf("%w: observation %d is not in %s", ErrBroken, sent+1, s.dir)
	}
	return observations, nil
}

// Release removes the batches that the plane has whole.
func (s *Spool) Release(sent int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.batches) > 0 && s.batches[0].last <= sent {
		if err := os.RemoveAll(s.file(s.batches[0].first)); err != nil {
			return err
		}
		s.batches = s.batches[1:]
	}
	return nil
}
