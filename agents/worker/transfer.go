package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

var errStalled = errors.New("the connection stalled")

// A transfer is one attempt to move a file. It may take any time, so long as it keeps moving.
type transfer struct {
	ctx     context.Context
	stalled *time.Timer
	abandon context.CancelCauseFunc // ends the later attempts too
}

// transfer repeats move until it succeeds, fails for good, or ctx ends.
func (l *link) transfer(ctx context.Context, move func(*transfer, *api.Client) error) error {
	whole, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	for pause := backoff(0); ; {
		err := l.stream(whole, func(ctx context.Context, c *api.Client) error {
			ctx, cancel := context.WithCancelCause(ctx)
			defer cancel(nil)
			t := &transfer{ctx, time.AfterFunc(requestLimit, func() { cancel(errStalled) }), abandon}
			defer t.stalled.Stop()
			return move(t, c)
		})
		switch {
		case !transient(err):
			return err
		case whole.Err() != nil:
			return context.Cause(whole)
		case !sleep(whole, pause.next(maxReconnect)):
			return fmt.Errorf("%w; and then %w", err, context.Cause(whole))
		}
	}
}

// step notes the result of a use of the file. Its errors would reach the caller as the
// connection's, and trying again would not mend them.
func (t *transfer) step(err error) error {
	if err != nil && !errors.Is(err, io.EOF) {
		t.abandon(err)
	}
	t.stalled.Reset(requestLimit)
	return err
}

type outgoing struct {
	*transfer
	from io.ReaderAt
}

func (o outgoing) ReadAt(p []byte, off int64) (int, error) {
	n, err := o.from.ReadAt(p, off)
	return n, o.step(err)
}

type incoming struct {
	*transfer
	to io.Writer
}

func (i incoming) Write(p []byte) (int, error) {
	n, err := i.to.Write(p)
	return n, i.step(unkept(err))
}
