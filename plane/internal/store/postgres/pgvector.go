package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/fabric-intelligence/fabric/migrations"
)

// An extension is where pgvector is. Statements name its schema, so that nothing else there is on their search path.
type extension struct {
	schema string // quoted
	// absence says why there is none.
	absence string
}

// setUpVectors installs pgvector if it may, and then makes its tables. Without it a plane does all else.
func setUpVectors(ctx context.Context, db *sql.DB, schema string) (e extension, err error) {
	var version string
	var usable bool
	find := func() error {
		return db.QueryRowContext(ctx, `
			SELECT extnamespace::regnamespace::text, extversion, string_to_array(extversion, '.')::int[] >= '{0,7}' AND has_schema_privilege(extnamespace, 'USAGE')
			FROM pg_extension WHERE extname = 'vector'`).Scan(&e.schema, &version, &usable)
	}
	if err = find(); errors.Is(err, sql.ErrNoRows) {
		// It fails if the role may not, if the server lacks it, and if a plane on another schema has just done it.
		_, _ = db.ExecContext(ctx, `CREATE EXTENSION IF NOT EXISTS vector SCHEMA public`)
		err = find()
	}
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return extension{absence: "the database lacks pgvector; install it, run CREATE EXTENSION vector as a superuser, and restart the plane"}, nil
	case err != nil:
		return e, fmt.Errorf("look for pgvector: %w", err)
	case !usable:
		return extension{absence: fmt.Sprintf("pgvector %s is older than 0.7, or the plane's role lacks USAGE on its schema %s; mend that, and restart the plane", version, e.schema)}, nil
	}
	const setPath = `SELECT set_config('search_path', $1, false)`
	own := pgx.Identifier{schema}.Sanitize()
	if _, err := db.ExecContext(ctx, setPath, own+", "+e.schema); err != nil {
		return e, err
	}
	migrateErr := migrations.PGVector(ctx, db)
	_, err = db.ExecContext(ctx, setPath, own)
	return e, errors.Join(migrateErr, err)
}

// grants continues those of the serving role.
func (e extension) grants() string {
	if e.absence != "" {
		return ""
	}
	return `; GRANT SELECT, INSERT, DELETE ON search_vectors, search_sketches TO %[2]s`
}

// Vectorless implements [store.Search].
func (e extension) Vectorless() string { return e.absence }
