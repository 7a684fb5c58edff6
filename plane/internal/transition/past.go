package transition

import (
	"context"
	"errors"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// pastRecords spans the records that neighbouring decisions share.
const pastRecords = 4 << 10

// A Past reads what earlier decisions rested on. It is safe for concurrent use, and
// keeps what it read, so make one for each task.
type Past struct {
	workspace *Workspace
	records   *lru.Cache[versioned, *engine.Record]
}

type versioned struct {
	api.Key
	version int64
}

// Past returns a reader of the workspace's history.
func (w *Workspace) Past() *Past {
	records, _ := lru.New[versioned, *engine.Record](pastRecords) // fails only without a size
	return &Past{w, records}
}

// Record returns one version of a record, from the entry that wrote it.
func (p *Past) Record(ctx context.Context, key api.Key, version int64) (*engine.Record, error) {
	if version == 0 {
		return engine.NewRecord(key, 0, nil), nil
	}
	if r, ok := p.records.Get(versioned{key, version}); ok {
		return r, nil
	}
	leaf, err := p.workspace.Entry(ctx, version-1)
	if err != nil {
		return nil, err
	}
	for _, write := range leaf.Writes {
		if write.Key == key {
			r := engine.NewRecord(key, version, write.Value)
			p.records.Add(versioned{key, version}, r)
			return r, nil
		}
	}
	return nil, fmt.Errorf("entry %d did not write %s", version-1, key)
}

// Question returns all that an entry was decided on, given the blob of its request. An entry
// that records a failure has none.
func (p *Past) Question(ctx context.Context, entry *api.Entry, blob []byte) (*engine.Question, error) {
	q := &engine.Question{
		Time: entry.Time, Digest: entry.Request, Observed: entry.Observed, Proposed: engine.Proposal(entry),
		Reads: make([]engine.Fact, len(entry.Reads)),
	}
	if err := api.Unmarshal(blob, &q.Request); err != nil {
		return nil, err
	}
	for i, read := range entry.Reads {
		r, err := p.Record(ctx, read.Key, read.Version)
		if err != nil {
			return nil, err
		}
		q.Reads[i] = engine.Fact{As: read.As, Record: r}
	}
	if revision := q.Names(); revision != "" {
		var err error
		if q.Revision, err = p.workspace.BundleOf(ctx, revision); err != nil {
			return nil, err
		}
	}
	for _, digest := range entry.Evidence {
		e, err := p.workspace.verified(ctx, digest, entry.Bundle)
		if err != nil {
			return nil, err
		}
		q.Evidence = append(q.Evidence, e)
	}
	return q, nil
}

// Questions is [Past.Question] for several entries. That of a failure is nil. So is one whose
// content was erased, and the error is then [store.ErrErased], with the rest as good as ever.
func (p *Past) Questions(ctx context.Context, entries []*api.Entry) ([]*engine.Question, error) {
	digests := make([]api.Digest, len(entries))
	for i, entry := range entries {
		digests[i] = entry.Request
	}
	blobs, erased := p.workspace.Store().Blobs(ctx, digests...)
	if erased != nil && !errors.Is(erased, store.ErrErased) {
		return nil, erased
	}
	questions := make([]*engine.Question, len(entries))
	for i, entry := range entries {
		if entry.Failure != "" || blobs[i] == nil {
			continue
		}
		var err error
		if questions[i], err = p.Question(ctx, entry, blobs[i]); errors.Is(err, store.ErrErased) {
			erased = err
		} else if err != nil {
			return nil, err
		}
	}
	return questions, erased
}
