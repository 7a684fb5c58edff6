// Package search keeps an index of some items' passages, and ranks them by BM25 and by their vectors.
//
// An index is derived from its [Corpus], and can always be made again. Its passages are in segments, which never
// change, and a manifest lists those. A change writes new segments and then swaps the manifest, so a search sees
// the index before or after, whole, on any plane and after any crash. Vectors are kept by what a passage says, under
// a contract that pins their model, and so are made once however often a passage is indexed.
//
// Any number of planes may tend one index. Those that race only waste work.
package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// format is that of segments, their terms and their keys. An index of another is made again.
const format = 1

// maxRaces is how often something is tried again because the index changed under it.
const maxRaces = 8

// errStale means that a segment has gone, or is damaged, so the index must be read again.
var errStale = errors.New("the index keeps changing; try again")

// A Corpus is the truth that an index is made from.
type Corpus interface {
	// Stamps has one for each item, by its id, as of no earlier than the call. A stamp changes when its item does.
	Stamps(context.Context) (map[string]string, error)
	// Read returns an item as it is now. If it has gone, that has no stamp.
	Read(ctx context.Context, id string) (Item, error)
}

// An Item is a source or a memory.
type Item struct {
	Stamp string
	// Name finds each passage by its words, and is not embedded.
	Name, Title string
	Passages    []record.Passage
	// Problem says why it has none, if it should.
	Problem string
}

// An Index is safe for concurrent use.
type Index struct {
	store  store.Search
	scope  store.Scope
	corpus Corpus
	now    func() api.Time
	// Damaged is called when a search finds work for [Index.Sync], and Wake for [Index.Embed]. Neither may block.
	Damaged, Wake func()

	syncing sync.Mutex
	swept   int64 // the last epoch after which this plane dropped all that was left over

	mu      sync.Mutex
	latest  *snapshot
	damaged map[string]bool
}

// New returns the index of a corpus. It reads nothing yet.
func New(s store.Search, scope store.Scope, corpus Corpus, now func() api.Time) *Index {
	return &Index{
		store: s, scope: scope, corpus: corpus, now: now, Damaged: func() {}, Wake: func() {},
		latest: &snapshot{passages: lay(nil)}, damaged: map[string]bool{},
	}
}

// A manifest is all of an index that changes.
type manifest struct {
	Format int `json:"format"`
	// Epoch counts the changes of Segments. A segment is named after the epoch that it was written for.
	Epoch    int64    `json:"epoch"`
	Segments []string `json:"segments"`
	Built    api.Time `json:"built,omitzero"`
	Took     int64    `json:"took"`

	// Contract is that of the vectors that are searched. Next replaces it once each passage has a vector under that.
	Contract *contract `json:"contract,omitzero"`
	Next     *contract `json:"next,omitzero"`
	// Stalled is why embedding last failed, until it works.
	Stalled string                    `json:"stalled,omitzero"`
	Jobs    map[string]record.JobView `json:"jobs"`
}

// A snapshot is one generation of an index. It never changes.
type snapshot struct {
	generation int64
	manifest
	*passages
}

func decode(stored store.Manifest) manifest {
	var m manifest
	if api.Unmarshal(stored.Data, &m) != nil || m.Format != format {
		// No segment of an earlier manifest has so high an epoch.
		return manifest{Format: format, Epoch: stored.Generation, Jobs: map[string]record.JobView{}}
	}
	return m
}

// load returns the latest snapshot. That leaves out a damaged segment, whose items then want indexing.
func (x *Index) load(ctx context.Context) (snap *snapshot, err error) {
	for range maxRaces {
		stored, err := x.store.Manifest(ctx, x.scope)
		if err != nil {
			return nil, err
		}
		if snap, err = x.open(ctx, stored); !errors.Is(err, errStale) {
			return snap, err
		}
	}
	return nil, errStale
}

func (x *Index) open(ctx context.Context, stored store.Manifest) (*snapshot, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	snap := *x.latest
	if snap.generation != stored.Generation || snap.Format == 0 {
		snap.generation, snap.manifest = stored.Generation, decode(stored)
	}
	var segments []*segment
	for _, name := range snap.Segments {
		if x.damaged[name] {
			continue
		}
		if i := slices.IndexFunc(snap.segments, func(s *segment) bool { return s.Name == name }); i >= 0 {
			segments = append(segments, snap.segments[i])
			continue
		}
		s := &segment{Name: name}
		parts, err := x.store.Parts(ctx, x.scope, []store.Part{{Segment: name}})
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		if directory, ok := intact(slices.Concat(parts...)); ok && api.Unmarshal(directory, s) == nil {
			segments = append(segments, s)
		} else if err := x.condemn(ctx, name); err != nil {
			return nil, err
		}
	}
	if !slices.Equal(segments, snap.segments) {
		snap.passages = lay(segments)
	}
	x.latest = &snap
	return x.latest, nil
}

// condemn notes that a segment is damaged or, if it could not be read because it has been replaced, returns [errStale].
func (x *Index) condemn(ctx context.Context, name string) error {
	stored, err := x.store.Manifest(ctx, x.scope)
	if err != nil {
		return err
	}
	if !slices.Contains(decode(stored).Segments, name) {
		return errStale
	}
	x.damaged[name] = true
	x.Damaged()
	return nil
}

// parts returns some without their checksums, or [errStale].
func (x *Index) parts(ctx context.Context, asked []store.Part) ([][]byte, error) {
	if len(asked) == 0 {
		return nil, nil
	}
	parts, err := x.store.Parts(ctx, x.scope, asked)
	whole := err == nil
	for i := 0; whole && i < len(parts); i++ {
		parts[i], whole = intact(parts[i])
	}
	switch {
	case whole:
		return parts, nil
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return nil, err
	case len(asked) > 1: // to find which it is
		_, firstErr := x.parts(ctx, asked[:len(asked)/2])
		if firstErr == nil {
			_, firstErr = x.parts(ctx, asked[len(asked)/2:])
		}
		return nil, errors.Join(firstErr, errStale)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	return nil, errors.Join(x.condemn(ctx, asked[0].Segment), errStale)
}

// update swaps the manifest for what change makes of the latest, unless that returns false.
func (x *Index) update(ctx context.Context, change func(*manifest) bool) (changed bool, err error) {
	for range maxRaces {
		stored, err := x.store.Manifest(ctx, x.scope)
		m := decode(stored)
		if err != nil || !change(&m) {
			return false, err
		}
		data, err := api.Marshal(m)
		if err != nil {
			return false, err
		}
		if changed, err = x.store.Promote(ctx, x.scope, store.Manifest{Generation: stored.Generation + 1, Data: data}); changed || err != nil {
			return changed, err
		}
	}
	return false, fmt.Errorf("promote: %w", errStale)
}

// Begun reports whether anything was ever indexed.
func (x *Index) Begun(ctx context.Context) (bool, error) {
	stored, err := x.store.Manifest(ctx, x.scope)
	return decode(stored).Epoch > 0, err
}

// Jobs returns the latest run of each.
func (x *Index) Jobs(ctx context.Context) (map[string]record.JobView, error) {
	stored, err := x.store.Manifest(ctx, x.scope)
	return decode(stored).Jobs, err
}

// Report records a job's run, for every plane to see.
func (x *Index) Report(ctx context.Context, job string, run record.JobView) error {
	_, err := x.update(ctx, func(m *manifest) bool { m.Jobs[job] = run; return true })
	return err
}
