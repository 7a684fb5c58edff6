package user

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

// Find yields pages of a query's decisions, up to limit decisions in all if that is above 0.
// The last page has a Next only if more were left.
func (u *User) Find(ctx context.Context, q api.Query, limit int) iter.Seq2[api.Page[api.Match], error] {
	return func(yield func(api.Page[api.Match], error) bool) {
		for cursor, found := "", 0; limit <= 0 || found < limit; {
			size := api.MaxPage
			if limit > 0 {
				size = min(size, limit-found)
			}
			page, err := u.Search(ctx, q, cursor, size)
			if !yield(page, err) || err != nil || page.Next == "" {
				return
			}
			cursor, found = page.Next, found+len(page.Items)
		}
	}
}

// Tail yields a query's decisions as they are made, each once, until ctx ends. It outlasts a token and a restart of the plane.
func (u *User) Tail(ctx context.Context, q api.Query) iter.Seq2[api.Match, error] {
	return func(yield func(api.Match, error) bool) {
		for ctx.Err() == nil {
			for m, err := range u.Matches(ctx, q) {
				if errors.Is(err, api.ErrUnreachable) {
					break
				}
				if q.From = m.Index + 1; !yield(m, err) || err != nil {
					return
				}
			}
			select {
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
		}
	}
}
