package postgres_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/postgres"
)

var docs = store.Scope{Workspace: "w", Corpus: "docs"}

// vectorless checks that a store says why it has no vectors, and does all else.
func vectorless(t *testing.T, db store.Store, why string) {
	t.Helper()
	ctx, x := t.Context(), db.Search()
	_, searchErr := x.Nearest(ctx, docs, "a", []float32{1}, 1, nil)
	for _, err := range []error{searchErr, x.PutVectors(ctx, docs, "a", map[int64][]float32{1: {1}})} {
		if !strings.Contains(x.Vectorless(), why) || err == nil || err.Error() != x.Vectorless() {
			t.Errorf("Vectorless is %q, and the error %v; want %q", x.Vectorless(), err, why)
		}
	}
	must(t, x.PutSegment(ctx, docs, "a", [][]byte{[]byte("part")}))
	if parts, err := x.Parts(ctx, docs, []store.Part{{Segment: "a"}}); err != nil || string(parts[0]) != "part" {
		t.Errorf("the parts are %q, error %v", parts, err)
	}
	must(t, x.DropSegment(ctx, docs, "a"))
	must(t, x.DropSpace(ctx, docs, "a"))
	must(t, db.Close())
}

func hasVectors(t *testing.T, db store.Store) {
	t.Helper()
	x := db.Search()
	must(t, x.PutVectors(t.Context(), docs, "a", map[int64][]float32{1: {0.6, 0.8}}))
	if near, err := x.Nearest(t.Context(), docs, "a", []float32{1, 0}, 1, nil); x.Vectorless() != "" || !slices.Equal(near, []store.Near{{Key: 1, Cosine: 0.6}}) {
		t.Errorf("the nearest are %v, error %v, and Vectorless is %q", near, err, x.Vectorless())
	}
	must(t, db.Close())
}

func TestPGVectorMayComeLater(t *testing.T) {
	useNewDatabase(t)
	for _, attributes := range []string{"NOCREATEROLE", "BYPASSRLS CREATEROLE"} {
		t.Run(attributes, func(t *testing.T) {
			s := bareSite(t, attributes).own()
			vectorless(t, s.open(), "CREATE EXTENSION vector")
			for _, schema := range []string{"public", s.schema} {
				s.exec(`CREATE EXTENSION vector SCHEMA %s`, schema)
				hasVectors(t, s.open())
				s.exec(`DROP EXTENSION vector`)
			}

			s.exec(`CREATE SCHEMA "Odd, name"; CREATE EXTENSION vector SCHEMA "Odd, name"`)
			defer s.exec(`DROP SCHEMA "Odd, name" CASCADE`)
			db := s.open()
			role, err := column(t, postgres.Pools(db)[0], "", `SELECT current_user`)
			must(t, err)
			remedy := `GRANT USAGE ON SCHEMA "Odd, name" TO "` + role[0] + `"`
			vectorless(t, db, remedy)
			s.exec("%s", remedy)
			hasVectors(t, s.open())
		})
	}
	t.Run("SUPERUSER", func(t *testing.T) {
		s := bareSite(t, "SUPERUSER")
		hasVectors(t, s.open())
		// Nothing in the schema depends on the extension, or this would fail, and so would restoring its dump.
		s.exec(`DROP EXTENSION vector; CREATE SCHEMA own; CREATE EXTENSION vector SCHEMA own`)
		defer s.exec(`DROP SCHEMA own CASCADE`)
		hasVectors(t, s.open())
	})
}
