// Package migrations holds the schema of each store, as numbered plain SQL.
//
// Migrations only go forward, each in one transaction. A released one is never edited.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// ErrNewer is returned for a database that has migrations which this release lacks.
var ErrNewer = errors.New("the database was migrated by a newer release of Fabric")

//go:embed sqlite/*.sql postgres/*.sql
var files embed.FS

// SQLite brings db up to date. The caller keeps other processes out.
func SQLite(ctx context.Context, db *sql.DB) error {
	return up(ctx, db, goose.DialectSQLite3, "sqlite")
}

// Postgres brings the first schema of db's search path up to date. The caller keeps
// other migrators out.
func Postgres(ctx context.Context, db *sql.DB) error {
	return up(ctx, db, goose.DialectPostgres, "postgres")
}

func up(ctx context.Context, db *sql.DB, dialect goose.Dialect, dir string) error {
	sources, err := fs.Sub(files, dir)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, sources,
		goose.WithTableName("migrations"), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	if found > known {
		return fmt.Errorf("%w (schema %d; this release knows up to %d); upgrade fabric, or restore a backup from before that release",
			ErrNewer, found, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate from schema %d to %d: %w", found, known, err)
	}
	return nil
}
