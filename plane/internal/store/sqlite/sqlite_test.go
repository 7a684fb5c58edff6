package sqlite

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/migrations"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustOpen(t *testing.T, file string) *database {
	t.Helper()
	db, err := open(t.Context(), file)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func appendLeaf(t *testing.T, s store.Store, leaf []byte) error {
	return s.Log("w").Append(t.Context(), nil, func(head store.Head, _ map[store.Idempotency]store.Remembered) (*store.Batch, error) {
		return &store.Batch{Entries: []store.Entry{{Leaf: leaf}}, Head: store.Head{Size: head.Size + 1}}, nil
	})
}

func TestAnyPathGivesOwnerOnlyFiles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix file names and modes")
	}
	for _, name := range []string{"my home/fabric.db", "a?mode=memory", "a#b", "100%41 é", ":memory:", "file:x"} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check := func() {
				db := mustOpen(t, name)
				must(t, appendLeaf(t, db, nil))
				for _, suffix := range []string{"", "-wal", "-shm", handoffSuffix, handoffSuffix + "-wal"} {
					info, err := os.Stat(name + suffix)
					must(t, err)
					if info.Mode() != ownerOnly || info.Size() == 0 {
						t.Errorf("%s has mode %v and size %d", info.Name(), info.Mode(), info.Size())
					}
				}
				must(t, db.Close())
			}
			check()
			must(t, os.Chmod(name, 0o644))
			check()
		})
	}
}

func TestCommitsAreSynced(t *testing.T) {
	db := mustOpen(t, filepath.Join(t.TempDir(), "db"))
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2"} {
		var got string
		must(t, db.writer.conn.row(t.Context(), "PRAGMA "+pragma, nil, &got))
		if got != want {
			t.Errorf("%s is %s, want %s", pragma, got, want)
		}
	}
}

func TestSecondOpenIsRefused(t *testing.T) {
	file, link := filepath.Join(t.TempDir(), "db"), filepath.Join(t.TempDir(), "link")
	first := mustOpen(t, file)
	must(t, os.Symlink(file, link))
	for _, name := range []string{file, link} {
		if _, err := Open(t.Context(), name); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), name) {
			t.Errorf("Open(%s) returned %v, want ErrLocked with its name", name, err)
		}
	}
	must(t, appendLeaf(t, first, nil))
	must(t, first.Close())
	must(t, appendLeaf(t, mustOpen(t, link), nil))
}

func TestFullDatabaseLosesOnlyTheBatch(t *testing.T) {
	db := mustOpen(t, filepath.Join(t.TempDir(), "db"))
	must(t, db.writer.conn.exec(t.Context(), "PRAGMA max_page_count = 64"))
	if err := appendLeaf(t, db, make([]byte, 4<<20)); err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("Append returned %v, want the disk to be full", err)
	}
	must(t, appendLeaf(t, db, nil))
	if head, err := db.Log("w").Head(t.Context()); err != nil || head.Size != 1 {
		t.Errorf("the head is %v, error %v; want size 1", head, err)
	}
}

func TestRefusedFileIsUntouched(t *testing.T) {
	newer, text := filepath.Join(t.TempDir(), "newer"), filepath.Join(t.TempDir(), "text")
	must(t, mustOpen(t, newer).Close())
	raw, err := sql.Open("sqlite", newer)
	must(t, err)
	_, err = raw.Exec(`INSERT INTO migrations (version_id, is_applied) VALUES (9999, true)`)
	must(t, errors.Join(err, raw.Close()))
	must(t, os.WriteFile(text, bytes.Repeat([]byte("some notes\n"), 100), ownerOnly))

	for file, want := range map[string]string{newer: migrations.ErrNewer.Error(), text: "not a database"} {
		before, err := os.ReadFile(file)
		must(t, err)
		for range 2 { // a refusal keeps no lock
			if _, err := Open(t.Context(), file); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("Open returned %v, want %q", err, want)
			}
		}
		if after, err := os.ReadFile(file); err != nil || !bytes.Equal(before, after) {
			t.Errorf("%s was changed (error %v)", file, err)
		}
	}
}

func TestFolderIsRefused(t *testing.T) {
	if _, err := Open(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("Open returned %v", err)
	}
}
