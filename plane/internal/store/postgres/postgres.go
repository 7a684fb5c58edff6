// Package postgres keeps the [store] contract in one schema, for any number of planes.
//
// Workspaces are kept apart twice. Each statement names its workspace, and forced
// row-level security hides every row but those of the workspace that the transaction
// has set. No connection that serves acts as a role that bypasses it.
//
// A read takes one round trip and an append two. A head's lock is its row's.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/chunked"
	"github.com/fabric-intelligence/fabric/plane/internal/store/column"
	"github.com/fabric-intelligence/fabric/plane/internal/store/notes"
)

const (
	// connectTimeout applies unless the URL has a connect_timeout.
	connectTimeout = 10 * time.Second
	// maxIdentifier is the length at which PostgreSQL silently cuts a name.
	maxIdentifier = 63
)

// session is run on each connection that serves, and overrides the server's defaults.
//   - A commit is flushed. Stricter choices, which wait for replicas, are kept.
//   - A statement sees all that was committed before it, as an append needs once it has the lock.
//   - A plane that freezes while holding a head's lock loses it.
//   - Every statement goes by key, so one plan serves for good, even one made on an empty table.
const session = `SELECT
	set_config('role', $1, false),
	set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false),
	set_config('default_transaction_isolation', 'read committed', false),
	set_config('idle_in_transaction_session_timeout', '1min', false),
	set_config('plan_cache_mode', 'force_generic_plan', false),
	set_config('enable_seqscan', 'off', false),
	set_config('enable_bitmapscan', 'off', false),
	set_config('jit', 'off', false)`

// An append holds its connection while build reads, so reads have a pool of their own.
// With one pool, enough appends at once would all wait for each other.
type database struct {
	appends, reads *pgxpool.Pool
	pgvector       extension
	copies         sync.Map // a [spaceCopy] by [spaceName]
}

// Open opens the store in a schema of the database at url, making and migrating the
// schema as needed. Any number of planes may do so at once. It returns
// migrations.ErrNewer for a schema that a newer release has migrated.
//
// No error quotes the URL's password.
func Open(ctx context.Context, url, schema string) (store.Store, error) {
	config, err := parse(url, schema)
	if err != nil {
		return nil, err
	}
	role, pgvector, err := setUp(ctx, config.ConnConfig, schema)
	if err != nil {
		return nil, fmt.Errorf("PostgreSQL schema %s: %w", schema, err)
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, session, role)
		return err
	}

	db := database{pgvector: pgvector}
	if db.appends, err = pgxpool.NewWithConfig(ctx, config.Copy()); err != nil {
		return nil, err
	}
	if db.reads, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		db.appends.Close()
		return nil, err
	}
	if err := db.reads.Ping(ctx); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("PostgreSQL schema %s: serve as %s: %w", schema, role, err)
	}
	return &db, nil
}

// strayAt matches a URL with an @ that does not plainly end the user's part. Some of its
// password would be taken for a host or a database, which errors name.
var strayAt = regexp.MustCompile(`(?s)^postgres(ql)?://.*[@/?].*@`)

func parse(url, schema string) (*pgxpool.Config, error) {
	if schema == "" || len(schema) > maxIdentifier || !column.Storable(schema) || strings.HasPrefix(schema, "pg_") {
		return nil, fmt.Errorf("%.80q cannot name a PostgreSQL schema; use 1 to %d bytes that do not start with pg_", schema, maxIdentifier)
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil || strayAt.MatchString(url) {
		// The cause is left out: pgx quotes the URL, and cannot always find the password in a malformed one.
		return nil, errors.New("the PostgreSQL URL is not valid; write postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
			"percent-encode any @ / ? % or space within a part, and check its options and the certificate files that they name")
	}
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	conn.RuntimeParams["search_path"] = pgx.Identifier{schema}.Sanitize()
	conn.RuntimeParams["client_encoding"] = "UTF8"
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "fabric"
	}
	return config, nil
}

func (db *database) Name() string { return "postgres" }
func (db *database) Shared() bool { return true }

func (db *database) Log(workspace string) store.Log {
	own := tenant{db.reads, workspace}
	return &log{db, workspace, chunked.New(own, workspace), notes.In(own)}
}

func (db *database) Search() store.Search { return search{db.reads, db.pgvector, &db.copies} }

func (db *database) Close() error {
	db.appends.Close()
	db.reads.Close()
	return nil
}
