package home

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

var (
	noon  = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	state = api.DigestOf([]byte("state"))
)

func journal(t *testing.T, h Home, tool string, n int) {
	t.Helper()
	if err := h.Journal("shop", Receipt{tool, api.DigestOf([]byte(strconv.Itoa(n))), state, noon.Add(time.Duration(n) * time.Second)}); err != nil {
		t.Error(err)
	}
}

func TestProcessesShareOneKeyAndLoseNoReceipt(t *testing.T) {
	h := Home{Dir: filepath.Join(t.TempDir(), "new")}
	if _, err := h.Client(); !errors.Is(err, ErrNotJoined) {
		t.Errorf("an empty home gave %v", err)
	}
	keys := make([][]byte, 8)
	var wg sync.WaitGroup
	for i := range keys {
		wg.Go(func() {
			keys[i], _ = h.Key()
			journal(t, h, "query", i)
		})
	}
	wg.Wait()
	if n := len(h.Lookups("shop", noon.Add(time.Hour))); n != len(keys) {
		t.Errorf("%d receipts, want %d", n, len(keys))
	}
	if keys = slices.CompactFunc(keys, bytes.Equal); len(keys) != 1 || len(keys[0]) != keySize {
		t.Errorf("the keys are %x", keys)
	}
	err := filepath.Walk(h.Dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %s", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestManyQueriesDoNotPushOutTheStatus(t *testing.T) {
	h := Home{Dir: t.TempDir()}
	for n, tool := range slices.Concat([]string{"status"}, slices.Repeat([]string{"query"}, MaxLookups+2), []string{"impact"}) {
		journal(t, h, tool, n)
	}
	got := h.Lookups("shop", noon.Add(time.Minute))
	if len(got) != MaxLookups || got[0].Tool != "status" || got[0].Age != 60 || got[MaxLookups-1].Tool != "impact" {
		t.Errorf("got %+v", got)
	}
	if other, early := h.Lookups("../shop", noon), h.Lookups("shop", noon.Add(-time.Hour)); len(other)+len(early) != 0 {
		t.Errorf("another repository has %v, and a clock that was set back %v", other, early)
	}
	if n := len(trim(slices.Repeat([]Receipt{{Tool: "query"}, {Tool: "impact"}}, MaxLookups))); n != MaxLookups {
		t.Errorf("%d receipts are kept when none repeats", n)
	}
}

func TestADamagedJournalStartsAfresh(t *testing.T) {
	h := Home{Dir: t.TempDir()}
	journal(t, h, "status", 0)
	if err := os.WriteFile(h.journal("shop"), []byte(`[{"tool": `), 0o600); err != nil {
		t.Fatal(err)
	}
	journal(t, h, "query", 0)
	if got := h.Lookups("shop", noon); len(got) != 1 || got[0].Tool != "query" {
		t.Errorf("got %+v", got)
	}
}
