package sqlite

import (
	"context"
	"database/sql"
	"sync"
	"time"
)

// statements runs SQL on a connection or a pool, preparing each text once.
//
// A context is checked before a statement and does not interrupt it. All are short,
// and the driver would start a goroutine to watch each.
type statements struct {
	on interface {
		PrepareContext(context.Context, string) (*sql.Stmt, error)
		Close() error
	}
	prepared sync.Map // text to *sql.Stmt
}

func (s *statements) prepare(ctx context.Context, text string) (*sql.Stmt, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if stmt, ok := s.prepared.Load(text); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := s.on.PrepareContext(context.WithoutCancel(ctx), text)
	if err != nil {
		return nil, err
	}
	if first, raced := s.prepared.LoadOrStore(text, stmt); raced {
		return first.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

func (s *statements) exec(ctx context.Context, text string, args ...any) error {
	stmt, err := s.prepare(ctx, text)
	if err != nil {
		return err
	}
	_, err = stmt.Exec(args...)
	return err
}

// row scans one row into dest, or returns [sql.ErrNoRows].
func (s *statements) row(ctx context.Context, text string, args []any, dest ...any) error {
	stmt, err := s.prepare(ctx, text)
	if err != nil {
		return err
	}
	return stmt.QueryRow(args...).Scan(dest...)
}

// scan scans each row into dest, and then calls each.
func (s *statements) scan(ctx context.Context, text string, args, dest []any, each func()) error {
	stmt, err := s.prepare(ctx, text)
	if err != nil {
		return err
	}
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		each()
	}
	return rows.Err()
}

// collect returns a value for each row, scanned into the fields that fields points to.
func collect[T any](ctx context.Context, s *statements, text string, args []any, fields func(*T) []any) (all []T, err error) {
	var one T
	if err := s.scan(ctx, text, args, fields(&one), func() { all = append(all, one) }); err != nil {
		return nil, err
	}
	return all, nil
}

func (s *statements) Close() error {
	all := closers{s.on}
	for _, stmt := range s.prepared.Range {
		all = append(all, stmt.(*sql.Stmt))
	}
	return all.close()
}

// A writer lends the one writing connection to one caller at a time.
type writer struct {
	mu     mutex
	conn   statements
	retry  *time.Timer // of a scrub
	closed bool
}

func newWriter(conn *sql.Conn) *writer {
	return &writer{mu: newMutex(), conn: statements{on: conn}}
}

// transact runs f in a transaction, which it commits unless f fails.
func (w *writer) transact(ctx context.Context, f func(tx *statements) error) (err error) {
	if err := w.mu.lock(ctx); err != nil {
		return err
	}
	defer w.mu.unlock()
	if err := w.conn.exec(ctx, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	if err = f(&w.conn); err == nil {
		err = w.conn.exec(ctx, "COMMIT")
	}
	if err != nil {
		// This fails where SQLite has rolled back by itself, as on a full disk. Were a
		// transaction left open, the next BEGIN would fail rather than add to it.
		_ = w.conn.exec(context.WithoutCancel(ctx), "ROLLBACK")
	}
	return err
}

// Close waits for the transaction under way.
func (w *writer) Close() error {
	w.mu <- struct{}{}
	defer w.mu.unlock()
	w.closed = true
	return w.conn.Close()
}

// A mutex is a lock whose waiters can give up.
type mutex chan struct{}

func newMutex() mutex { return make(mutex, 1) }

func (m mutex) lock(ctx context.Context) error {
	select {
	case m <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (m mutex) unlock() { <-m }
