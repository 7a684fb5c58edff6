package ledger

import (
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
)

// ErrClosed is the answer to every commit after the entry that closes a log. Each plane
// reads that entry under the head's lock before it appends, so none gets past it.
var ErrClosed = api.Problemf(http.StatusGone, "the workspace's log is closed: it can be read and exported, and takes nothing more. "+
	"A new one, which everyone joins afresh, comes from `fabric workspace recommission`")

// Closing returns a channel that is closed once [Ledger.Head] is the last that there will be.
func (l *Ledger) Closing() <-chan struct{} { return l.closing }

// Closed reports whether that is so now.
func (l *Ledger) Closed() bool {
	select {
	case <-l.closing:
		return true
	default:
		return false
	}
}
