package sqlite

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestHandoffsAreApartFromTheLogAndGiveTheirSpaceBack(t *testing.T) {
	file, data := filepath.Join(t.TempDir(), "db"), make([]byte, 20<<20)
	mebibytes := func(name string) int64 {
		info, err := os.Stat(name)
		must(t, err)
		return info.Size() >> 20
	}

	db := mustOpen(t, file)
	must(t, db.writer.transact(t.Context(), func(*statements) error {
		return db.Log("w").PutHandoff(t.Context(), "run", api.DigestOf(data), bytes.NewReader(data))
	}))
	must(t, db.Close())
	if log, beside := mebibytes(file), mebibytes(file+handoffSuffix); log != 0 || beside != 20 {
		t.Errorf("the log has %d MiB, and the file beside it %d", log, beside)
	}

	db = mustOpen(t, file)
	must(t, db.Log("w").DropHandoffs(t.Context(), "run"))
	must(t, db.Close())
	if left := mebibytes(file + handoffSuffix); left != 0 {
		t.Errorf("%d MiB are left", left)
	}
}
