package crash

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/go-json-experiment/json"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// planeFile names something in the plane's own folder.
func (w *world) planeFile(name string) string { return filepath.Join(w.Dir, "plane", name) }

type planeConfig struct {
	Schema  string    `json:"schema"`
	SealKey *seal.Key `json:"seal_key"`
}

func (w *world) config() (c planeConfig) {
	w.Helper()
	data, err := os.ReadFile(w.planeFile("plane.json"))
	w.must(err)
	w.must(json.Unmarshal(data, &c))
	return c
}

// execute runs whichever statement is for the world's store, while no plane is running.
func (w *world) execute(sqlite, postgres string) {
	w.Helper()
	driver, source, statement := "pgx", w.database, "SET search_path = "+w.config().Schema+"; "+postgres
	if w.database == "sqlite" {
		driver, source, statement = "sqlite", w.planeFile("log.db"), sqlite
	}
	db, err := sql.Open(driver, source)
	w.must(err)
	defer db.Close()
	_, err = db.ExecContext(w.ctx, statement)
	w.must(err)
}

// backUp copies the store as the storage guide says to. What it returns kills the plane,
// and starts one on nothing but that copy.
func (w *world) backUp() (restore func()) {
	w.Helper()
	run := func(program string, args ...string) {
		w.Helper()
		rig.Run(w, exec.CommandContext(w.ctx, rig.Need(w, program), args...)).Exits(0)
	}
	saved, folder := filepath.Join(w.TempDir(), "backup"), w.planeFile(".")
	if w.database == "sqlite" {
		w.kill()
		run("cp", "-Rp", folder, saved)
		w.serve()
	} else {
		run("pg_dump", "--schema", w.config().Schema, "--file", saved, w.database)
	}
	return func() {
		w.Helper()
		if w.kill(); w.database == "sqlite" {
			w.must(os.RemoveAll(folder))
			w.must(os.Rename(saved, folder))
		} else {
			w.database = rig.Database(w)
			run("psql", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", "--file", saved, w.database)
		}
		w.serve()
	}
}
