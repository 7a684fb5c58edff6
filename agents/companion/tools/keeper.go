package tools

import (
	"context"
	"errors"
	"time"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

var errIndexing = errors.New("the index is still being built; ask again shortly")

// A keeper lends the index to one question at a time. A question refreshes the index, and so may outlive its call.
type keeper struct {
	index *codeindex.Index
	// life is the server's.
	life context.Context
	busy chan struct{}
}

func keep(life context.Context, ix *codeindex.Index) *keeper {
	return &keeper{ix, life, make(chan struct{}, 1)}
}

// inTurn returns the answer to a question or, once the wait is over, errIndexing. A question that has begun goes on.
func inTurn[T any](ctx context.Context, k *keeper, wait time.Duration, ask func(context.Context, *codeindex.Index) (T, error)) (none T, _ error) {
	ctx, cancel := context.WithTimeoutCause(ctx, wait, errIndexing)
	defer cancel()
	var answer T
	done := make(chan error, 1)
	for turn := k.busy; ; turn = nil {
		select {
		case turn <- struct{}{}:
			go func() {
				var err error
				answer, err = ask(k.life, k.index)
				<-k.busy
				done <- err
			}()
		case err := <-done:
			return answer, err
		case <-ctx.Done():
			return none, context.Cause(ctx)
		}
	}
}
