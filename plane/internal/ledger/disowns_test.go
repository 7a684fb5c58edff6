package ledger_test

import (
	"testing"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

func TestDisowns(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		// This one is never run, so it hears of no entry, like a plane that lags or has just started.
		deaf, err := ledger.Open(t.Context(), s, "test", signer(0), time.Now)
		if err != nil {
			t.Fatal(err)
		}
		l := run(t, s, time.Now)
		want := map[string]bool{"": false, "test/log\n-1\nx\n": false}
		for range 3 {
			mustCommit(t, l, ledger.Once{}, increment)
			want[string(l.Head().Checkpoint)] = false
		}
		_, head, _ := proof.Peek(string(l.Head().Checkpoint))
		for _, size := range []int64{2, 4, 3 + 2048, 1 << 53} {
			for key, signed := range []bool{true, false} {
				checkpoint, _ := signer(byte(key)).Checkpoint(tlog.Tree{N: size, Hash: head.Hash})
				want[string(checkpoint)] = signed
			}
		}
		for checkpoint, want := range want {
			for _, l := range []*ledger.Ledger{l, deaf} {
				if got, err := l.Disowns(t.Context(), checkpoint); got != want || err != nil {
					t.Errorf("%q: got %t, %v; want %t", checkpoint, got, err, want)
				}
			}
		}
	})
}
