package postgres_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fabric-intelligence/fabric/plane/internal/store/postgres"
)

// eachLogin runs f on each pool of a store that holds workspaces a and b, for each kind of login.
func eachLogin(t *testing.T, f func(t *testing.T, pool *pgxpool.Pool)) {
	for _, attributes := range []string{"SUPERUSER", "BYPASSRLS CREATEROLE", "NOCREATEROLE"} {
		t.Run(attributes, func(t *testing.T) {
			db := newSite(t, attributes).own().open()
			fill(t, db, "a")
			fill(t, db, "b")
			for _, pool := range postgres.Pools(db) {
				f(t, pool)
			}
		})
	}
}

func column(t *testing.T, pool *pgxpool.Pool, tenant, query string) (values []string, err error) {
	var b pgx.Batch
	if tenant != "" {
		b.Queue(postgres.SetTenant, tenant)
	}
	b.Queue(query).Query(func(rows pgx.Rows) (err error) {
		values, err = pgx.AppendRows(values, rows, pgx.RowTo[string])
		return err
	})
	err = pool.SendBatch(t.Context(), &b).Close()
	return values, err
}

// The tables come from the catalogue, so that a new one cannot be forgotten.
func TestQueryWithoutWhereSeesOneWorkspace(t *testing.T) {
	eachLogin(t, func(t *testing.T, pool *pgxpool.Pool) {
		tables, err := column(t, pool, "", `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'migrations'`)
		if err != nil || len(tables) == 0 {
			t.Fatalf("tables are %v, error %v", tables, err)
		}
		for _, table := range tables {
			for tenant, want := range map[string][]string{"a": {"a"}, "b": {"b"}, "c": nil, "": nil} {
				if got, err := column(t, pool, tenant, `SELECT workspace FROM `+table); err != nil || !slices.Equal(got, want) {
					t.Errorf("%s shows %q the rows of %v, error %v", table, tenant, got, err)
				}
			}
		}
	})
}

func TestServingRoleCannotCrossOrRewrite(t *testing.T) {
	const insufficientPrivilege = "42501"
	eachLogin(t, func(t *testing.T, pool *pgxpool.Pool) {
		for _, statement := range []string{
			`INSERT INTO entries VALUES ('b', 1, '', '')`,
			`UPDATE records SET workspace = 'c'`,
			`UPDATE entries SET leaf = 'x'`,
			`DELETE FROM entries`,
			`TRUNCATE entries`,
			`TRUNCATE records`,
			`INSERT INTO postings VALUES ('b', 1, 1, '')`,
			`UPDATE postings SET data = ''`,
			`TRUNCATE postings`,
			`INSERT INTO notes VALUES ('b', 'k', 1, '')`,
			`TRUNCATE notes`,
			`INSERT INTO handoffs VALUES ('b', 'run', 'upload', '')`,
			`INSERT INTO handoff_chunks SELECT 'b', run, upload, 9, '' FROM handoffs`,
			`UPDATE handoffs SET workspace = 'c'`,
			`TRUNCATE handoffs CASCADE`,
			`TRUNCATE handoff_chunks`,
			`INSERT INTO search_manifests VALUES ('b', 'other', 1, '')`,
			`INSERT INTO search_parts VALUES ('b', 'docs', 'a', 1, '')`,
			`INSERT INTO search_spaces VALUES ('b', 'docs', 'other')`,
			`INSERT INTO search_vectors VALUES ('b', 'docs', 'a', 2, 1, '{1}')`,
			`INSERT INTO search_sketches VALUES ('b', 'docs', 'a', 1, 2, '')`,
			`UPDATE search_manifests SET workspace = 'c'`,
			`UPDATE search_parts SET workspace = 'c'`,
			`UPDATE search_spaces SET workspace = 'c'`,
			`UPDATE search_vectors SET workspace = 'c'`,
			`UPDATE search_sketches SET workspace = 'c'`,
			`TRUNCATE search_manifests`,
			`TRUNCATE search_parts`,
			`TRUNCATE search_spaces`,
			`TRUNCATE search_vectors`,
			`TRUNCATE search_sketches`,
		} {
			_, err := column(t, pool, "a", statement)
			if e, ok := errors.AsType[*pgconn.PgError](err); !ok || e.Code != insufficientPrivilege {
				t.Errorf("%s: got error %v, want a refusal", statement, err)
			}
		}
	})
}

func TestDeleteWithoutWhereSparesOtherWorkspaces(t *testing.T) {
	eachLogin(t, func(t *testing.T, pool *pgxpool.Pool) {
		for _, table := range []string{
			"handoff_chunks", "handoffs", "search_manifests", "search_parts", "search_spaces", "search_vectors", "search_sketches",
		} {
			_, err := column(t, pool, "a", `DELETE FROM `+table)
			must(t, err)
			if got, err := column(t, pool, "b", `SELECT workspace FROM `+table); err != nil || len(got) != 1 {
				t.Errorf("%s is left with the rows of %v, error %v", table, got, err)
			}
		}
	})
}

func TestNoPlaneServesPastRowSecurity(t *testing.T) {
	t.Run("cannot make a role", func(t *testing.T) {
		newSite(t, "BYPASSRLS").own().refused("give it CREATEROLE")
	})
	t.Run("its role was altered", func(t *testing.T) {
		s := newSite(t, "SUPERUSER")
		role, err := column(t, postgres.Pools(s.open())[0], "", `SELECT current_user`)
		must(t, err)
		s.exec(`ALTER ROLE %s BYPASSRLS`, role[0])
		s.refused("NOBYPASSRLS")
	})
}
