package ledger

import (
	"context"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
)

// ErrClosed is the answer to every commit after the entry that closes a log. Each plane
// reads that entry under the head's lock before it appends, so none gets past it.
var ErrClosed = api.Problemf(http.StatusGone, "the workspace's log is closed: it can be read and exported, and takes nothing more. "+
	"A new one, which everyone joins afresh, comes from `fabric workspace recommission`")

// Closed reports whether [Ledger.Head] is the last that there will be.
func (l *Ledger) Closed() bool { return l.open.Err() != nil }

// WhileOpen returns a context that also ends when the log is closed.
func (l *Ledger) WhileOpen(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(l.open, cancel)
	return ctx, func() { stop(); cancel() }
}
