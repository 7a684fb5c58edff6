package audit

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// maxHops is how many versions of a record are walked back before a search is the shorter way.
const maxHops = 4

// LastBy returns the index of the last entry that was decided at a time or before it.
func (x *Index) LastBy(ctx context.Context, t api.Time) (int64, error) {
	if t > 0 {
		for index, err := range x.Search(ctx, api.Query{Until: t + 1, Newest: true}) {
			return index, err
		}
	}
	first, err := x.workspace.Entry(ctx, 0)
	if err != nil {
		return 0, err
	}
	return 0, api.Problemf(http.StatusNotFound, "the log has nothing as early as %s; it begins at %s", t, first.Time)
}

// Moment describes the workspace as the entry at an index left it.
func (x *Index) Moment(ctx context.Context, index int64) (api.Moment, error) {
	leaf, err := x.workspace.Entry(ctx, index)
	if err != nil {
		return api.Moment{}, err
	}
	m := api.Moment{Index: index, Time: leaf.Time, Bundle: leaf.Bundle}
	for _, w := range leaf.Writes {
		if w.Key == (api.Key{Kind: record.KindWorkspace, ID: x.workspace.Name}) {
			m.Bundle = engine.NewRecord(w.Key, index+1, w.Value).Bundle()
		}
	}
	return m, nil
}

// AsOf takes the latest version of a record, and returns it as the entry at an index left it.
func (x *Index) AsOf(ctx context.Context, r *engine.Record, index int64) (*engine.Record, error) {
	if r.Version <= index+1 {
		return r, nil
	}
	version := r.Version
	// The entry that wrote a version read the one before.
	for range maxHops {
		leaf, err := x.workspace.Entry(ctx, version-1)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(leaf.Reads, func(read api.Read) bool { return read.Key == r.Key })
		if i < 0 {
			return nil, fmt.Errorf("entry %d wrote %s without reading it", version-1, r.Key)
		}
		if version = leaf.Reads[i].Version; version <= index+1 {
			return x.workspace.Past().Record(ctx, r.Key, version)
		}
	}
	for wrote, err := range x.Search(ctx, api.Query{Wrote: r.String(), To: index + 1, Newest: true}) {
		if err != nil {
			return nil, err
		}
		return x.workspace.Past().Record(ctx, r.Key, wrote+1)
	}
	return engine.NewRecord(r.Key, 0, nil), nil
}
