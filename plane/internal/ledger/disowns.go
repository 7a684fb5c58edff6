package ledger

import (
	"context"
	"errors"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// recentHeads has the latest heads, each at its size modulo the length. An agent's checkpoint is nearly always among them.
type recentHeads [2048]tlog.Tree

func (r *recentHeads) at(size int64) *tlog.Tree { return &r[size%int64(len(r))] }

// Disowns reports whether a checkpoint bears this log's signature and is no part of its history,
// which proves that the key has signed another. It may be called while a request is decided.
func (l *Ledger) Disowns(ctx context.Context, checkpoint string) (bool, error) {
	_, claimed, ok := proof.Peek(checkpoint)
	l.mu.RLock()
	recent := *l.recent.at(claimed.N) == claimed
	l.mu.RUnlock()
	if !ok || recent {
		return false, nil
	}
	// The store has all that any plane has committed, and so all that one may have shown.
	frontier, err := proof.NewFrontier(claimed.N, l.hashes(ctx))
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return false, err
	case err == nil && frontier.Tree() == claimed:
		return false, nil
	}
	return proof.Signed(checkpoint, l.Trust()), nil
}
