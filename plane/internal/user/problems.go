package user

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api/record"
)

// Problems reads the views of some commissions, and returns the problems of those that have any, by name.
func (u *User) Problems(ctx context.Context, names []string) (map[string][]string, error) {
	views := make([]record.CommissionView, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inFlight)
	for i, name := range names {
		group.Go(func() error { return u.Get(ctx, record.KindCommission, name, &views[i]) })
	}
	err := group.Wait()
	problems := map[string][]string{}
	for _, view := range views {
		if len(view.Problems) > 0 {
			problems[view.ID] = view.Problems
		}
	}
	return problems, err
}
