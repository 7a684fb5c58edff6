package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// An extension is where pgvector is. Statements name its schema, so that nothing else there is on their search path.
type extension struct {
	schema string // quoted
	// absence says why there is none.
	absence string
}

// findPGVector installs it if it may, and lets the serving role use it. Without it a plane does all else.
func findPGVector(ctx context.Context, db *sql.DB, role string) (e extension, err error) {
	var usable bool
	find := func() error {
		return db.QueryRowContext(ctx, `
			SELECT extnamespace::regnamespace::text, has_schema_privilege($1::name, extnamespace, 'USAGE')
			FROM pg_extension WHERE extname = 'vector'`, role).Scan(&e.schema, &usable)
	}
	// Each remedy fails if the login may not, or if a plane on another schema has just applied it. Looking again tells which.
	if err = find(); errors.Is(err, sql.ErrNoRows) {
		_, _ = db.ExecContext(ctx, `CREATE EXTENSION IF NOT EXISTS vector SCHEMA public`)
		err = find()
	}
	grant := fmt.Sprintf(`GRANT USAGE ON SCHEMA %s TO %s`, e.schema, pgx.Identifier{role}.Sanitize())
	if err == nil && !usable {
		_, _ = db.ExecContext(ctx, grant)
		err = find()
	}
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return extension{absence: "the database lacks pgvector; install it, run CREATE EXTENSION vector as a superuser, and restart the plane"}, nil
	case err != nil:
		return e, fmt.Errorf("look for pgvector: %w", err)
	case !usable:
		return extension{absence: fmt.Sprintf("the plane's role may not use pgvector's schema; run %s, and restart the plane", grant)}, nil
	}
	return e, nil
}

// Vectorless implements [store.Search].
func (e extension) Vectorless() string { return e.absence }

func (e extension) needed() error {
	if e.absence != "" {
		return errors.New(e.absence)
	}
	return nil
}
