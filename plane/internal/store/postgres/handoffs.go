package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A tenant is a [chunked.DB].
type tenant struct {
	pool      *pgxpool.Pool
	workspace string
}

func (t tenant) Exec(ctx context.Context, text string, args ...any) (changed int64, err error) {
	b, statement := t.batch(text, args)
	statement.Exec(func(tag pgconn.CommandTag) error {
		changed = tag.RowsAffected()
		return nil
	})
	err = t.pool.SendBatch(ctx, b).Close()
	return changed, err
}

func (t tenant) Query(ctx context.Context, text string, args, dest []any, each func()) error {
	b, statement := t.batch(text, args)
	statement.Query(func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, dest, func() error { each(); return nil })
		return err
	})
	return t.pool.SendBatch(ctx, b).Close()
}

func (t tenant) batch(text string, args []any) (*pgx.Batch, *pgx.QueuedQuery) {
	b := new(pgx.Batch)
	b.Queue(setTenant, t.workspace)
	return b, b.Queue(text, append([]any{t.workspace}, args...)...)
}
