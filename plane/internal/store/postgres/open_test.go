package postgres_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/migrations"
	"github.com/fabric-intelligence/fabric/plane/internal/store/postgres"
)

func TestPlanesStartTogether(t *testing.T) {
	s := newSite(t, "SUPERUSER")
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			db, err := postgres.Open(t.Context(), s.url, s.schema)
			if err == nil {
				err = db.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	fill(t, s.open(), "w")
}

func TestServerDefaultsCannotWeakenCommits(t *testing.T) {
	for given, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
		t.Run(given, func(t *testing.T) {
			s := newSite(t, "").own()
			s.exec(`ALTER ROLE %s SET synchronous_commit = %s`, s.login, given)
			s.exec(`ALTER ROLE %s SET default_transaction_isolation = serializable`, s.login)
			db := s.open()
			fill(t, db, "w")
			for _, pool := range postgres.Pools(db) {
				got, err := column(t, pool, "w", `SELECT current_setting(unnest('{synchronous_commit, transaction_isolation}'::text[]))`)
				if err != nil || !slices.Equal(got, []string{want, "read committed"}) {
					t.Errorf("the settings are %q, error %v", got, err)
				}
			}
		})
	}
}

func TestNewerSchemaIsRefusedUntouched(t *testing.T) {
	s := newSite(t, "SUPERUSER")
	role, err := column(t, postgres.Pools(s.open())[0], "", `SELECT current_user`)
	must(t, err)
	s.exec(`INSERT INTO %s.migrations (version_id, is_applied) VALUES (9999, true)`, s.schema)
	s.exec(`REVOKE INSERT ON %s.blobs FROM %s`, s.schema, role[0])

	s.refused(migrations.ErrNewer.Error())
	var granted bool
	must(t, s.admin.QueryRow(t.Context(), `SELECT has_table_privilege($1, $2, 'INSERT')`, role[0], s.schema+".blobs").Scan(&granted))
	if granted {
		t.Error("the newer release's grants were changed")
	}
}

func TestMissingSchemaNamesTheGrant(t *testing.T) {
	newSite(t, "").refused("CREATE on database")
}

func TestSchemaNames(t *testing.T) {
	s := newSite(t, "SUPERUSER")
	base := s.schema
	for _, s.schema = range []string{"", "pg_x", "a\x00", strings.Repeat("a", 64)} {
		s.refused("cannot name a PostgreSQL schema")
	}

	s.schema = base + `."Odd, name'`
	db := s.open()
	fill(t, db, "w")
	role, err := column(t, postgres.Pools(db)[0], "", `SELECT current_user`)
	must(t, err)
	s.exec(`DROP OWNED BY %[1]s; DROP ROLE %[1]s`, role[0])
}

func TestErrorsHideThePassword(t *testing.T) {
	hangsUp, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer hangsUp.Close()
	go func() {
		for {
			conn, err := hangsUp.Accept()
			if err != nil {
				return
			}
			conn.Close()
		}
	}()

	for format, want := range map[string]string{
		"postgres://u:s3cret@127.0.0.1:%d/db":                        "check that the server is running",
		"postgres://u@127.0.0.1:%d/db?password=s3cret":               "check that the server is running",
		"host=127.0.0.1 port=%d password='a s3cret'":                 "check that the server is running",
		"postgres://u:s3cret@127.0.0.1:%d/db?sslmode=sometimes":      "not valid",
		"postgres://u:s3cret%%zz@127.0.0.1:%d/db":                    "not valid",
		"postgres://u:a@127.0.0.1:%[1]d/s3cret@127.0.0.1:%[1]d/db":   "not valid",
		"postgres://127.0.0.1:%[1]d?password=s3cret@127.0.0.1:%[1]d": "not valid",
		"host=127.0.0.1 port=%d password = 'a s3cret":                "not valid",
	} {
		url := fmt.Sprintf(format, hangsUp.Addr().(*net.TCPAddr).Port)
		_, err := postgres.Open(t.Context(), url, "fabric")
		if err == nil || strings.Contains(err.Error(), "s3cret") || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%s) returned %v, want %q and no password", url, err, want)
		}
	}
}
