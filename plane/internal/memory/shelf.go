package memory

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// A Shelf is the memories about one thing that one reader may see, newest first.
type Shelf struct {
	library  *Library
	memories []*memory
}

// Shelf leaves out the notes that hold anywhere.
func (l *Library) Shelf(ctx context.Context, reader knowledge.Reader, about string) (Shelf, error) {
	all, err := l.all(ctx)
	s := Shelf{library: l}
	for _, m := range all {
		if slices.Contains(m.About, about) && reader.May(m.resource) {
			s.memories = append(s.memories, m)
		}
	}
	slices.SortFunc(s.memories, func(a, b *memory) int {
		return cmp.Or(cmp.Compare(b.Provenance.Time, a.Provenance.Time), cmp.Compare(b.Provenance.Decision, a.Provenance.Decision))
	})
	return s, err
}

// Where returns those that are wanted, which is asked of each without its text.
func (s Shelf) Where(wanted func(record.MemoryView) bool) Shelf {
	s.memories = slices.DeleteFunc(slices.Clone(s.memories), func(m *memory) bool { return !wanted(m.MemoryView) })
	return s
}

// Latest returns up to n, whole.
func (s Shelf) Latest(ctx context.Context, n int) (views []record.MemoryView, err error) {
	for _, m := range s.memories {
		if len(views) == n {
			break
		}
		if view, err := s.library.view(ctx, m); err == nil {
			views = append(views, view)
		} else if !errors.Is(err, store.ErrErased) {
			return nil, err
		}
	}
	return views, nil
}

// Best returns those that a query finds, whole and best first.
func (s Shelf) Best(ctx context.Context, q search.Query) ([]record.MemoryView, error) {
	byID := map[string]*memory{}
	for _, m := range s.memories {
		byID[m.ID] = m
	}
	q.Narrow = true
	found, err := s.library.search(ctx, q, func(m *memory) bool { return byID[m.ID] != nil })
	if err != nil {
		return nil, err
	}
	s.memories = nil
	for _, hit := range found.Hits {
		if m := byID[hit.ID]; !slices.Contains(s.memories, m) {
			s.memories = append(s.memories, m)
		}
	}
	return s.Latest(ctx, q.K)
}
