package sqlite_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/sqlite"
)

// Blobs share pages, spill over many, and are erased among neighbours that stay or go later.
func TestErasedBytesAreInNoFile(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	db, err := sqlite.Open(t.Context(), filepath.Join(dir, "fabric.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	stored := map[string]api.Digest{}
	for round := range 8 {
		var batch store.Batch
		for name, digest := range stored {
			if random.IntN(3) == 0 {
				batch.Erase = append(batch.Erase, digest)
				delete(stored, name)
			}
		}
		for i := range 200 {
			name := fmt.Sprintf("<secret%d.%d>", round, i)
			blob := api.NewBlob(bytes.Repeat([]byte(name), 2+random.IntN([]int{10, 60, 60, 900}[i%4])))
			batch.Blobs, stored[name] = append(batch.Blobs, blob), blob.Digest
		}
		if err := db.Log("w").Append(t.Context(), nil, func(store.Head, map[store.Idempotency]store.Remembered) (*store.Batch, error) { return &batch, nil }); err != nil {
			t.Fatal(err)
		}

		found := map[string]bool{}
		files, _ := filepath.Glob(filepath.Join(dir, "fabric.db*"))
		for _, file := range files {
			data, _ := os.ReadFile(file) // Windows refuses those that are locked, which hold no pages
			for _, name := range regexp.MustCompile(`<secret\d+\.\d+>`).FindAll(data, -1) {
				if !found[string(name)] && stored[string(name)] == "" {
					t.Errorf("after round %d, %s still has %s", round, filepath.Base(file), name)
				}
				found[string(name)] = true
			}
		}
		if len(found) != len(stored) {
			t.Fatalf("the files have %d blobs, and %d are stored", len(found), len(stored))
		}
	}
}
