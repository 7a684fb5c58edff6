package postgres_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/postgres"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

// A site is a schema that does not exist yet, and a login of its own to open it with.
type site struct {
	t                  *testing.T
	admin              *pgx.Conn
	url, schema, login string
}

// newSite makes a login with the given attributes, such as "BYPASSRLS", in a database that has pgvector.
// Most logins may not install that, and one that did would own it, and take it from other tests when it is dropped.
func newSite(t *testing.T, attributes string) *site {
	t.Helper()
	s := bareSite(t, attributes)
	s.exec(`DO $$ BEGIN CREATE EXTENSION IF NOT EXISTS vector SCHEMA public; EXCEPTION WHEN unique_violation OR duplicate_object THEN END $$`)
	return s
}

// useNewDatabase gives the test's sites a database of their own, with no extensions.
func useNewDatabase(t *testing.T) {
	t.Helper()
	adminURL, name := storetest.Schema(t)
	admin, err := pgx.Connect(t.Context(), adminURL)
	must(t, err)
	s := &site{t: t, admin: admin}
	s.exec(`CREATE DATABASE %s TEMPLATE template0`, name)
	t.Cleanup(func() {
		s.exec(`DROP DATABASE %s (FORCE)`, name)
		must(t, admin.Close(context.WithoutCancel(t.Context())))
	})
	u, err := url.Parse(adminURL)
	must(t, err)
	u.Path = name
	t.Setenv("FABRIC_TEST_POSTGRES", u.String())
}

// bareSite is [newSite] in the database as it is.
func bareSite(t *testing.T, attributes string) *site {
	t.Helper()
	adminURL, _ := storetest.Schema(t)
	admin, err := pgx.Connect(t.Context(), adminURL)
	must(t, err)
	s := &site{t: t, admin: admin, login: "login_" + strings.ToLower(rand.Text())}
	password := rand.Text()
	s.exec(`CREATE ROLE %s LOGIN PASSWORD '%s' %s`, s.login, password, attributes)
	t.Cleanup(func() {
		s.exec(`DROP OWNED BY %[1]s; DROP ROLE %[1]s`, s.login)
		must(t, admin.Close(context.WithoutCancel(t.Context())))
	})
	_, s.schema = storetest.Schema(t) // after the login, so that it is dropped before it

	u, err := url.Parse(adminURL)
	must(t, err)
	u.User = url.UserPassword(s.login, password)
	s.url = u.String()
	return s
}

// own makes the schema, as an administrator would for a login that may not.
func (s *site) own() *site {
	s.t.Helper()
	s.exec(`CREATE SCHEMA %s AUTHORIZATION %s`, s.schema, s.login)
	return s
}

func (s *site) exec(format string, args ...any) {
	s.t.Helper()
	_, err := s.admin.Exec(context.WithoutCancel(s.t.Context()), fmt.Sprintf(format, args...))
	must(s.t, err)
}

func (s *site) open() store.Store {
	s.t.Helper()
	db, err := postgres.Open(s.t.Context(), s.url, s.schema)
	must(s.t, err)
	s.t.Cleanup(func() { must(s.t, db.Close()) })
	return db
}

// refused checks that Open fails, with an error that says want.
func (s *site) refused(want string) {
	s.t.Helper()
	db, err := postgres.Open(s.t.Context(), s.url, s.schema)
	if err == nil {
		must(s.t, db.Close())
	}
	if err == nil || !strings.Contains(err.Error(), want) {
		s.t.Errorf("Open returned %v, want %q", err, want)
	}
}

// fill puts one row in each table.
func fill(t *testing.T, db store.Store, workspace string) {
	t.Helper()
	log, search, scope := db.Log(workspace), db.Search(), store.Scope{Workspace: workspace, Corpus: "docs"}
	must(t, log.Append(t.Context(), nil, func(store.Head, map[store.Idempotency]store.Remembered) (*store.Batch, error) {
		return &store.Batch{
			Entries:  []store.Entry{{}},
			Head:     store.Head{Size: 1},
			Records:  []store.Record{{Version: 1}},
			Blobs:    []api.Blob{api.NewBlob(nil)},
			Remember: map[store.Idempotency]store.Remembered{{}: {}},
		}, nil
	}))
	must(t, log.See(t.Context(), []store.Sighting{{Agent: "desk"}}))
	must(t, log.PutNote(t.Context(), "note", nil, 1))
	must(t, log.PutSegment(t.Context(), 0, map[int32][]byte{0: nil}))
	must(t, log.PutHandoff(t.Context(), "run", api.DigestOf([]byte("file")), strings.NewReader("file")))
	_, err := search.Promote(t.Context(), scope, store.Manifest{Generation: 1})
	must(t, err)
	must(t, search.PutSegment(t.Context(), scope, "a", [][]byte{nil}))
	must(t, search.PutVectors(t.Context(), scope, "a", map[int64][]float32{1: {1}}))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
