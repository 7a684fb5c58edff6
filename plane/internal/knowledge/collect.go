package knowledge

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// fetchedAtOnce is gentle on one wiki.
const fetchedAtOnce = 4

// collected is what came of fetching some sources.
type collected struct {
	fetched, changed, failing int
	// failure is one of theirs.
	failure string
}

func (c collected) String() string {
	return fmt.Sprintf("%d fetched, %d changed, %d failing", c.fetched, c.changed, c.failing)
}

// collect fetches the remote sources that are wanted, and logs what is news.
func (b *Base) collect(ctx context.Context, wanted func(record.Source) bool) (got collected, err error) {
	if err := b.workspace.Sync(ctx); err != nil {
		return got, err
	}
	b.mu.RLock()
	ids := slices.Sorted(maps.Keys(b.remote))
	b.mu.RUnlock()
	var counting sync.Mutex
	var group errgroup.Group
	group.SetLimit(fetchedAtOnce)
	for _, id := range ids {
		s := b.source(id)
		if s == nil || !wanted(s.Source) {
			continue
		}
		group.Go(func() error {
			reading, err := b.collectOne(ctx, s.Source)
			counting.Lock()
			defer counting.Unlock()
			got.fetched++
			if reading.Problem != "" {
				got.failing, got.failure = got.failing+1, max(got.failure, s.Address+": "+reading.Problem)
			} else if reading.Digest != s.Digest {
				got.changed++
			}
			return err
		})
	}
	err = group.Wait()
	return got, err
}

func (b *Base) collectOne(ctx context.Context, s record.Source) (api.Reading, error) {
	var known api.Digest
	if s.State == record.Active {
		known = s.Digest
	}
	reading, kept, err := b.fetch(ctx, s.Address, s.Type, known)
	if err != nil || kept.Content == nil && reading.Problem == s.Problem {
		return reading, err
	}
	return reading, b.workspace.React(ctx, api.CollectSource{Source: s.ID, Version: s.Version, Reading: reading, Kept: kept})
}
