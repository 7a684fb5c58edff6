// Package chunked keeps the [store.Handoffs] contract, in SQL that both databases speak.
//
// Each attempt to store a file is an upload with chunks of its own, so attempts that race
// never mix. Every statement is a short transaction by itself, and none is open while a
// caller is waited for. One statement makes an upload whole, and one hides it before its
// chunks go. So a crash leaves at worst hidden chunks, which dropping the run removes.
package chunked

import (
	"context"
	"fmt"

	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
)

const (
	// chunkBytes is how much of a file is in memory, and in one transaction.
	chunkBytes = 1 << 20
	// sweepBytes is how much one transaction deletes.
	sweepBytes = 16 * chunkBytes
)

// A DB runs statements whose $1 is its workspace, and whose args start at $2.
type DB interface {
	// Exec commits a statement, and returns how many rows it changed.
	Exec(ctx context.Context, text string, args ...any) (int64, error)
	// Query scans each row into dest, and then calls each.
	Query(ctx context.Context, text string, args, dest []any, each func()) error
}

// Files are one workspace's hand-offs.
type Files struct {
	db        DB
	workspace string
}

// New returns the files in db, which is confined to workspace.
func New(db DB, workspace string) Files { return Files{db, workspace} }

// canHold reports whether there can be any row for run.
func (f Files) canHold(run string) bool {
	return f.workspace != "" && column.Storable(f.workspace, run)
}

// HandoffRuns implements [store.Handoffs].
func (f Files) HandoffRuns(ctx context.Context) (runs []string, err error) {
	if !f.canHold("") {
		return nil, nil
	}
	var run string
	err = f.db.Query(ctx, `SELECT DISTINCT run FROM handoffs WHERE workspace = $1 ORDER BY run`,
		nil, []any{&run}, func() { runs = append(runs, run) })
	return runs, err
}

// DropHandoffs implements [store.Handoffs].
func (f Files) DropHandoffs(ctx context.Context, run string) error {
	if !f.canHold(run) {
		return nil
	}
	_, err := f.db.Exec(ctx, `UPDATE handoffs SET state = 'dropped' WHERE workspace = $1 AND run = $2`, run)
	if err == nil {
		err = f.sweep(ctx, run)
	}
	if err != nil {
		return fmt.Errorf("drop the hand-offs of run %.80q: %w", run, err)
	}
	return nil
}

// sweep deletes a run's dropped uploads. It goes in order of key, so that two planes
// cannot deadlock.
func (f Files) sweep(ctx context.Context, run string) error {
	type extent struct {
		upload string
		last   int64
	}
	var dropped []extent
	var e extent
	err := f.db.Query(ctx, `
		SELECT upload, coalesce((
			SELECT max(start) FROM handoff_chunks c WHERE c.workspace = $1 AND c.run = $2 AND c.upload = h.upload), -1)
		FROM handoffs h WHERE workspace = $1 AND run = $2 AND state = 'dropped' ORDER BY upload`,
		[]any{run}, []any{&e.upload, &e.last}, func() { dropped = append(dropped, e) })
	if err != nil {
		return err
	}
	for _, e := range dropped {
		for from := int64(0); from <= e.last; from += sweepBytes {
			_, err := f.db.Exec(ctx, `DELETE FROM handoff_chunks WHERE workspace = $1 AND run = $2 AND upload = $3 AND start < $4`,
				run, e.upload, from+sweepBytes)
			if err != nil {
				return err
			}
		}
		if _, err := f.db.Exec(ctx, `DELETE FROM handoffs WHERE workspace = $1 AND run = $2 AND upload = $3`, run, e.upload); err != nil {
			return err
		}
	}
	return nil
}
