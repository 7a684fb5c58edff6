// Package storetest gives tests real stores. Its own tests are the conformance suite,
// which holds both to the [store] contract.
package storetest

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/postgres"
	"github.com/fabric-intelligence/fabric/plane/internal/store/sqlite"
)

const postgresVariable = "FABRIC_TEST_POSTGRES"

// Each runs f as the subtests "sqlite" and "postgres", each on a fresh database.
//
// open may be called again. On PostgreSQL it then gives another plane's Store; on
// SQLite the earlier one must have been closed. All is closed and dropped on cleanup.
func Each(t *testing.T, f func(t *testing.T, open func() store.Store)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { f(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { f(t, Postgres(t)) })
}

// SQLite returns the function that opens a fresh SQLite database.
func SQLite(tb testing.TB) (open func() store.Store) {
	file := filepath.Join(tb.TempDir(), "fabric.db")
	return opener(tb, func() (store.Store, error) { return sqlite.Open(tb.Context(), file) })
}

// Postgres returns the function that opens a fresh schema, or skips the test.
func Postgres(tb testing.TB) (open func() store.Store) {
	url, schema := Schema(tb)
	return opener(tb, func() (store.Store, error) { return postgres.Open(tb.Context(), url, schema) })
}

func opener(tb testing.TB, open func() (store.Store, error)) func() store.Store {
	return func() store.Store {
		tb.Helper()
		s, err := open()
		must(tb, err)
		tb.Cleanup(func() {
			if err := s.Close(); err != nil {
				tb.Errorf("close the store: %v", err)
			}
		})
		return s
	}
}

// Schema returns the URL in FABRIC_TEST_POSTGRES and the name of a schema that does not
// exist yet, or skips the test. The schema and its serving role are dropped on cleanup.
func Schema(tb testing.TB) (url, schema string) {
	tb.Helper()
	if url = os.Getenv(postgresVariable); url == "" {
		tb.Skipf("needs PostgreSQL: set %s to a superuser's URL", postgresVariable)
	}
	schema = "test_" + strings.ToLower(rand.Text())
	tb.Cleanup(func() {
		if err := drop(context.WithoutCancel(tb.Context()), url, schema); err != nil {
			tb.Errorf("drop schema %s: %v", schema, err)
		}
	})
	return url, schema
}

func drop(ctx context.Context, url, schema string) error {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var dropRoles string
	err = conn.QueryRow(ctx, `
		SELECT coalesce(string_agg(format('DROP ROLE %s', grantee::regrole), ';'), '')
		FROM pg_namespace, aclexplode(nspacl) WHERE nspname = $1 AND grantee <> nspowner`, schema).Scan(&dropRoles)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `DROP SCHEMA IF EXISTS `+schema+` CASCADE;`+dropRoles)
	return err
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
