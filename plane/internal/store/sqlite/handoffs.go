package sqlite

import (
	"context"
	"net/url"
)

// handoffSuffix names the file of hand-offs after the log's.
const handoffSuffix = ".handoffs"

// The driver applies _pragma before _journal_mode, which fixes a new file's vacuuming too.
var handoffOptions = url.Values{
	"_journal_mode": {"WAL"},
	"_synchronous":  {"FULL"},
	"_pragma": {
		"busy_timeout(5000)",
		"fullfsync(1)",
		"auto_vacuum(FULL)", // the file shrinks as runs are dropped
		"page_size(16384)",
		"journal_size_limit(33554432)",
	},
}

// A tenant is a [chunked.DB].
type tenant struct {
	connections
	workspace string
}

func (t tenant) Exec(ctx context.Context, text string, args ...any) (changed int64, err error) {
	err = t.writer.transact(ctx, func(tx *statements) error {
		if err := tx.exec(ctx, text, append([]any{t.workspace}, args...)...); err != nil {
			return err
		}
		return tx.row(ctx, `SELECT changes()`, nil, &changed)
	})
	return changed, err
}

func (t tenant) Query(ctx context.Context, text string, args, dest []any, each func()) error {
	return t.readers.scan(ctx, text, append([]any{t.workspace}, args...), dest, each)
}
