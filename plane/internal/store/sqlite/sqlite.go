// Package sqlite keeps the [store] contract in a file, for one process.
//
// One connection writes, and syncs the write-ahead log at each commit. A pool of others
// reads, and never waits for it. No other process can append, so a head's lock lives in
// memory, and no connection is held while a batch is built.
//
// Hand-offs and notes have a second file and writer, so that no append waits for one, and the log's
// file does not grow by them.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/fabric-intelligence/fabric/migrations"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/chunked"
	"github.com/fabric-intelligence/fabric/plane/internal/store/notes"
	"github.com/fabric-intelligence/fabric/plane/internal/store/ondevice"
)

// searchSuffix names the folder of the search indexes after the log's file.
const searchSuffix = ".search"

// The driver applies _pragma before _journal_mode, which fixes a new file's page size.
var (
	writerOptions = url.Values{
		"_journal_mode": {"WAL"},
		"_synchronous":  {"FULL"},
		"_pragma": {
			"busy_timeout(5000)",
			"fullfsync(1)", // on macOS a plain fsync stops at the drive's cache
			// Each random key rewrites a whole page, and each page costs two system calls.
			"page_size(4096)",
			"secure_delete(1)", // what is erased is overwritten
			// 16 MiB. A commit that has split a page sweeps the cache, so more is not free.
			"cache_size(-16384)",
			// 64 MiB. A checkpoint copies a page once however often it was written, and
			// delays the commit that starts it, so they are best rare.
			"wal_autocheckpoint(16384)",
			"journal_size_limit(134217728)",
		},
	}
	readerOptions = url.Values{
		"_query_only": {"1"},
		"_pragma":     {"busy_timeout(5000)"},
	}
)

type database struct {
	connections             // to the log's file
	handoffs    connections // to the file beside it
	heads       sync.Map    // workspace name to mutex
	search      *ondevice.Folder
	close       func() error
}

type connections struct {
	readers *statements
	writer  *writer
}

// Open opens the store in file, making and migrating it as needed. It returns
// [ErrLocked] while the file is open elsewhere, and [migrations.ErrNewer] for one that
// a newer release has migrated.
func Open(ctx context.Context, file string) (store.Store, error) {
	db, err := open(ctx, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return db, nil
}

func open(ctx context.Context, file string) (_ *database, err error) {
	var held closers
	defer func() {
		if err != nil {
			_ = held.close()
		}
	}()

	file, lock, err := claim(file)
	if err != nil {
		return nil, err
	}
	held = append(held, lock)

	db := &database{search: ondevice.In(file + searchSuffix)}
	if err := db.connect(ctx, file, writerOptions, &held); err != nil {
		return nil, err
	}
	db.writer.scrub() // a crash may have followed an erasure

	beside, lock, err := claim(file + handoffSuffix)
	if err == nil {
		held = append(held, lock)
		err = db.handoffs.connect(ctx, beside, handoffOptions, &held)
	}
	if err != nil {
		return nil, fmt.Errorf("its %s file: %w", handoffSuffix, err)
	}
	db.close = sync.OnceValue(held.close)
	return db, nil
}

// connect migrates file and connects to it. It adds what it opens to held.
func (c *connections) connect(ctx context.Context, file string, options url.Values, held *closers) error {
	writing, err := sql.Open("sqlite", dsn(file, options))
	if err != nil {
		return err
	}
	*held = append(*held, writing)
	if err := migrations.SQLite(ctx, writing); err != nil {
		return err
	}
	conn, err := writing.Conn(ctx)
	if err != nil {
		return err
	}
	c.writer = newWriter(conn)
	*held = append(*held, c.writer)

	reading, err := sql.Open("sqlite", dsn(file, readerOptions))
	if err != nil {
		return err
	}
	size := max(4, runtime.GOMAXPROCS(0))
	reading.SetMaxOpenConns(size)
	reading.SetMaxIdleConns(size)
	c.readers = &statements{on: reading}
	*held = append(*held, c.readers)
	return nil
}

// dsn spells an absolute path as a URI, the only form in which it may hold any character.
func dsn(file string, options url.Values) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String()
}

func (db *database) Name() string { return "sqlite" }
func (db *database) Shared() bool { return false }
func (db *database) Close() error { return db.close() }

func (db *database) Search() store.Search { return db.search }

func (db *database) Log(workspace string) store.Log {
	beside := tenant{db.handoffs, workspace}
	return &log{db, workspace, chunked.New(beside, workspace), notes.In(beside)}
}

// closers are closed last first.
type closers []io.Closer

func (cs closers) close() (err error) {
	for _, c := range slices.Backward(cs) {
		err = errors.Join(err, c.Close())
	}
	return err
}
