package audit

import (
	"context"
	"fmt"
	"iter"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// entriesAtOnce bounds the entries that are read from the store together.
const entriesAtOnce = 100

// Entries yields the entries at the indexes of [Index.SearchAs], up to limit of them if that is above 0.
func (x *Index) Entries(ctx context.Context, q api.Query, readable Readable, limit int) iter.Seq2[*api.Entry, error] {
	return func(yield func(*api.Entry, error) bool) {
		var indexes []int64
		flush := func() bool {
			entries, err := x.read(ctx, indexes)
			if indexes = indexes[:0]; err != nil {
				yield(nil, err)
				return false
			}
			for _, entry := range entries {
				if !yield(entry, nil) {
					return false
				}
			}
			return true
		}
		found := 0
		for index, err := range x.SearchAs(ctx, q, readable) {
			if err != nil {
				yield(nil, err)
				return
			}
			if indexes, found = append(indexes, index), found+1; found == limit {
				break
			}
			if len(indexes) > entriesAtOnce && !flush() {
				return
			}
		}
		if len(indexes) > 0 {
			flush()
		}
	}
}

func (x *Index) read(ctx context.Context, indexes []int64) ([]*api.Entry, error) {
	leaves, err := x.workspace.Store().EntriesAt(ctx, indexes)
	entries := make([]*api.Entry, len(leaves))
	for i, leaf := range leaves {
		if err := json.Unmarshal(leaf, &entries[i]); err != nil {
			return nil, fmt.Errorf("the stored entry %d is damaged: %w", indexes[i], err)
		}
	}
	return entries, err
}
