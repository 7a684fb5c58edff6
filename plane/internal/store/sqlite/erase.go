package sqlite

import (
	"context"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

// scrubRetry spaces attempts to empty the write-ahead log while something, such as a backup, reads it.
const scrubRetry = time.Minute

// erase empties rows where they are, and secure_delete zeroes what they held. Deleting them would
// have SQLite move their neighbours between pages, which leaves copies that nothing zeroes.
func (l *log) erase(ctx context.Context, tx *statements, digests []api.Digest) error {
	for _, digest := range digests {
		if err := tx.exec(ctx, `UPDATE blobs SET data = x'' WHERE workspace = ? AND digest = ?`, l.workspace, column.Sum(digest)); err != nil {
			return fmt.Errorf("erase blob %.80q: %w", digest, err)
		}
	}
	return nil
}

// scrub copies the write-ahead log into the file and empties it, since both have the pages as they were
// before an erasure. If it cannot now, it tries again until the store is closed, and opening does too.
func (w *writer) scrub() {
	w.mu <- struct{}{}
	defer w.mu.unlock()
	if w.closed {
		return
	}
	var busy, frames, copied int
	err := w.conn.row(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`, nil, &busy, &frames, &copied)
	if w.retry != nil {
		w.retry.Stop()
	}
	if err != nil || busy != 0 {
		w.retry = time.AfterFunc(scrubRetry, w.scrub)
	}
}
