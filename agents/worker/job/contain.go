package job

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
)

// healthLimit is how long a provider has to say whether it can work.
const healthLimit = 10 * time.Second

var errNoAnswer = errors.New("it gave no answer; check that its application is not stuck")

// Health asks a provider for its build, and outlives one that hangs or panics.
func Health(ctx context.Context, p provider.Provider) (build string, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, healthLimit, errNoAnswer)
	defer cancel()
	return contain(ctx, func() (string, error) { return p.Health(ctx) })
}

func limit(ctx context.Context, call Call) (context.Context, context.CancelFunc) {
	d := call.Contract.TimeLimit.Duration()
	return context.WithTimeoutCause(ctx, d, fmt.Errorf("%s ran past its time limit of %s; try a smaller input, or raise the contract's limit", call.Contract.Name, d))
}

// contain runs a provider's code. A panic becomes an error, and when ctx ends the code
// is left behind, so it must share nothing that its caller goes on to use.
func contain[T any](ctx context.Context, f func() (T, error)) (zero T, err error) {
	if err := context.Cause(ctx); err != nil {
		return zero, err
	}
	var (
		value   T
		failure = errNoAnswer
		done    = make(chan struct{})
	)
	go func() {
		defer close(done)
		defer func() {
			if r := recover(); r != nil {
				failure = fmt.Errorf("the provider crashed: %v; report this to its maker", r)
			}
		}()
		value, failure = f()
	}()
	select {
	case <-done:
		if ctx.Err() == nil {
			return value, failure
		}
	case <-ctx.Done():
	}
	return zero, context.Cause(ctx)
}
