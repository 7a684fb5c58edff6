package postgres

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/fabric-intelligence/fabric/migrations"
)

// grants is all that the serving role may do.
const grants = `
	GRANT USAGE ON SCHEMA %[1]s TO %[2]s;
	GRANT SELECT, INSERT ON entries, blobs, idempotency, postings TO %[2]s;
	GRANT UPDATE (data) ON blobs TO %[2]s;
	GRANT SELECT, INSERT, UPDATE ON heads, records, sightings TO %[2]s;
	GRANT SELECT, INSERT, UPDATE, DELETE ON handoffs, notes, search_manifests, search_spaces TO %[2]s;
	GRANT SELECT, INSERT, DELETE ON handoff_chunks, search_parts, search_vectors, search_sketches TO %[2]s`

// setUp prepares the schema, and returns the role to serve as and where that finds pgvector.
func setUp(ctx context.Context, config *pgx.ConnConfig, schema string) (role string, pgvector extension, err error) {
	// All runs on one connection, whose closing releases the lock.
	db := stdlib.OpenDB(*config)
	defer db.Close()
	db.SetMaxOpenConns(1)

	if role, err = migrate(ctx, db, schema); err == nil {
		pgvector, err = findPGVector(ctx, db, role)
	}
	return role, pgvector, err
}

// migrate makes and migrates the schema, and returns the role to serve as.
func migrate(ctx context.Context, db *sql.DB, schema string) (role string, err error) {
	var name, encoding string
	var bypasses bool
	err = db.QueryRowContext(ctx, `
		SELECT current_database(), current_setting('server_encoding'), rolname, rolsuper OR rolbypassrls
		FROM pg_roles WHERE rolname = current_user`).Scan(&name, &encoding, &role, &bypasses)
	if err != nil {
		return "", fmt.Errorf("%w; check that the server is running, and the URL's host, user and database", err)
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" {
		return "", fmt.Errorf("database %s is encoded in %s, which cannot hold every name; make one with createdb --encoding UTF8", name, encoding)
	}

	id := sha256.Sum256([]byte(name + "\x00" + schema))
	if _, err := db.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, int64(binary.BigEndian.Uint64(id[:]))); err != nil {
		return "", fmt.Errorf("wait for other planes to migrate: %w", err)
	}
	if err := createSchema(ctx, db, schema); err != nil {
		return "", fmt.Errorf("%w; grant %s CREATE on database %s, or make the schema with it as owner", err, role, name)
	}
	if err := migrations.Postgres(ctx, db); err != nil {
		return "", err
	}
	if !bypasses {
		return role, nil
	}

	// Roles belong to the whole server, so the name is particular to this database and schema.
	serving := fmt.Sprintf("fabric_%x", id[:8])
	if err := createRole(ctx, db, schema, serving); err != nil {
		return "", fmt.Errorf("%s bypasses row-level security, and cannot set up the role %s to serve as: %w; "+
			"give it CREATEROLE, or connect as an owner of the schema without BYPASSRLS", role, serving, err)
	}
	return serving, nil
}

// createSchema looks first, because IF NOT EXISTS needs the right to create even when it does nothing.
func createSchema(ctx context.Context, db *sql.DB, schema string) error {
	var exists bool
	err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1)`, schema).Scan(&exists)
	if err != nil || exists {
		return err
	}
	_, err = db.ExecContext(ctx, `CREATE SCHEMA `+pgx.Identifier{schema}.Sanitize())
	return err
}

// createRole makes a role that cannot log in, and that the current one can become. It
// grants at every start, so that a database restored without its roles works again.
func createRole(ctx context.Context, db *sql.DB, schema, role string) error {
	quoted := pgx.Identifier{role}.Sanitize()
	var bypasses bool
	err := db.QueryRowContext(ctx, `SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = $1`, role).Scan(&bypasses)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		_, err = db.ExecContext(ctx, fmt.Sprintf(`CREATE ROLE %[1]s NOLOGIN; GRANT %[1]s TO SESSION_USER`, quoted))
	case bypasses:
		err = errors.New("it has been altered to bypass row-level security too (undo that with ALTER ROLE ... NOSUPERUSER NOBYPASSRLS)")
	}
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf(grants, pgx.Identifier{schema}.Sanitize(), quoted))
	return err
}
