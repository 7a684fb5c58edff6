// Package world reads World State: the records that one task looks at, all as they were at one index of the log.
// It only reads, and keeps nothing once the task is over.
package world

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// A State is one task's view of the log. It is not safe for concurrent use.
type State struct {
	workspace *transition.Workspace
	size      int64
	read      map[api.Key]*engine.Record
}

// Now returns the state at the log's head.
func Now(ctx context.Context, w *transition.Workspace) (*State, error) {
	err := w.Sync(ctx)
	return &State{w, w.Head().Size, map[api.Key]*engine.Record{}}, err
}

// Get returns a record as it was, and makes it part of the state.
func Get[T record.Value](ctx context.Context, s *State, id string) (value T, err error) {
	key := api.Key{Kind: value.Kind(), ID: id}
	if s.read[key] == nil {
		r, err := s.then(ctx, key)
		if err != nil {
			return value, err
		}
		s.read[key] = r
	}
	return transition.Decode[T](s.read[key])
}

// then undoes later writes. Each entry that wrote a record read the version before.
func (s *State) then(ctx context.Context, key api.Key) (*engine.Record, error) {
	r, err := s.workspace.Record(ctx, key)
	if err != nil || r.Version <= s.size {
		return r, err
	}
	version := r.Version
	for version > s.size {
		leaf, err := s.workspace.Entry(ctx, version-1)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(leaf.Reads, func(read api.Read) bool { return read.Key == key })
		if i < 0 {
			return nil, fmt.Errorf("entry %d wrote %s without reading it", leaf.Index, key)
		}
		version = leaf.Reads[i].Version
	}
	return s.workspace.Past().Record(ctx, key, version)
}

// Fork returns a state at the same index that has read nothing yet.
func (s *State) Fork() *State { return &State{s.workspace, s.size, map[api.Key]*engine.Record{}} }

// World lists what has been read.
func (s *State) World() record.World {
	w := record.World{Size: s.size}
	for _, r := range s.read {
		w.Records = append(w.Records, record.Versioned{Key: r.Key, Version: r.Version, Digest: r.Digest})
	}
	slices.SortFunc(w.Records, func(a, b record.Versioned) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID)) })
	return w
}
