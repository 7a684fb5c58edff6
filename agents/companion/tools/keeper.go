package tools

import (
	"context"
	"errors"
	"time"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

var errIndexing = errors.New("the index is still being built")

// A keeper refreshes an index, one refresh at a time. A refresh outlives the call that asked for it.
type keeper struct {
	*codeindex.Index
	refresh func() error
	busy    chan struct{}
}

func keep(life context.Context, ix *codeindex.Index) *keeper {
	return &keeper{Index: ix, busy: make(chan struct{}, 1), refresh: func() error {
		_, err := ix.Refresh(life)
		return err
	}}
}

// freshen waits for a refresh that starts after it is called, or returns errIndexing once the wait is over.
func (k *keeper) freshen(ctx context.Context, wait time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, wait, errIndexing)
	defer cancel()
	done := make(chan error, 1)
	for turn := k.busy; ; turn = nil {
		select {
		case turn <- struct{}{}:
			go func() {
				done <- k.refresh()
				<-k.busy
			}()
		case err := <-done:
			return err
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
