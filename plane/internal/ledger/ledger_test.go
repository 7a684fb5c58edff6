package ledger_test

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

var counter = api.Key{Kind: "counter", ID: "hot"}

func signer(seed byte) *proof.Signer {
	s, _ := proof.NewSigner("test/log", ed25519.NewKeyFromSeed(append(make([]byte, ed25519.SeedSize-1), seed)))
	return s
}

func run(t *testing.T, s store.Store, clock func() time.Time) *ledger.Ledger {
	t.Helper()
	l, err := ledger.Open(t.Context(), s, "test", signer(0), clock)
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { l.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return l
}

func value(ctx context.Context, view ledger.View) (n int, read api.Read, err error) {
	r, err := view.Record(ctx, counter)
	if err == nil && r.Version != 0 {
		_, err = fmt.Sscanf(string(r.Value), `{"n":%d}`, &n)
	}
	if err != nil {
		return 0, read, err
	}
	return n, api.Read{Key: counter, Version: r.Version}, nil
}

// increment is the simplest decision that a lost update or a stale read would spoil.
func increment(ctx context.Context, view ledger.View) (*ledger.Proposal, error) {
	n, read, err := value(ctx, view)
	if err != nil {
		return nil, err
	}
	digest := api.DigestOf(nil)
	return &ledger.Proposal{Entry: &api.Entry{
		Time: view.Now(), Request: digest, Bundle: digest, Verdict: api.Allow, Reads: []api.Read{read},
		Writes: []api.Write{{Key: counter, Value: fmt.Appendf(nil, `{"n":%d}`, n+1)}},
	}}, nil
}

func mustCommit(t *testing.T, l *ledger.Ledger, once ledger.Once, decide ledger.Decider) *api.Entry {
	t.Helper()
	entry, _, err := l.Commit(t.Context(), once, decide)
	if err != nil {
		t.Fatal(err)
	}
	return entry
}

// wantCount checks that the log is n increments, each on the one before, under its checkpoint.
func wantCount(t *testing.T, l *ledger.Ledger, n int) {
	t.Helper()
	if err := l.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
	var f proof.Frontier
	for leaf, err := range l.Leaves(t.Context(), 0, l.Head().Size) {
		if want := fmt.Sprintf(`{"n":%d}`, f.Size()+1); err != nil || leaf.Index != f.Size() || string(leaf.Writes[0].Value) != want {
			t.Fatalf("entry %d is %s (%v)", f.Size(), leaf.Bytes, err)
		}
		f.Append(tlog.RecordHash(leaf.Bytes))
	}
	tree, err := proof.Open(l.Head().Checkpoint, l.Trust())
	if got, _, _ := value(t.Context(), l); err != nil || tree != f.Tree() || got != n || tree.N != int64(n) {
		t.Fatalf("the count is %d in %d entries, want %d (%v)", got, tree.N, n, err)
	}
}

func TestAHotRecordIsSerialisedAndDoesNotStarve(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		planes := []*ledger.Ledger{run(t, s, time.Now)}
		if s.Shared() {
			planes = append(planes, run(t, open(), time.Now))
		}
		const writers, each = 64, 10
		var group sync.WaitGroup
		for w := range writers {
			group.Go(func() {
				for range each {
					if _, _, err := planes[w%len(planes)].Commit(t.Context(), ledger.Once{}, increment); err != nil {
						t.Error(err)
					}
				}
			})
		}
		group.Wait()
		for _, l := range planes {
			wantCount(t, l, writers*each)
		}
	})
}

func TestIdempotency(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		l := run(t, open(), time.Now)
		once := ledger.Once{Key: store.Idempotency{1}, Asked: [16]byte{1}}
		var group sync.WaitGroup
		var firsts atomic.Int64
		for range 20 {
			group.Go(func() {
				entry, fresh, err := l.Commit(t.Context(), once, increment)
				if err != nil || entry.Index != 0 {
					t.Errorf("got %v, %v", entry, err)
				} else if fresh {
					firsts.Add(1)
				}
			})
		}
		group.Wait()
		once.Asked[0] = 2
		if _, _, err := l.Commit(t.Context(), once, increment); firsts.Load() != 1 || err == nil || !strings.Contains(err.Error(), "another request") {
			t.Errorf("%d were first; the key's reuse gave %v", firsts.Load(), err)
		}
		wantCount(t, l, 1)
	})
}

// faulty is a real store whose next commit reports failure, having landed or not.
type faulty struct {
	store.Store
	fail, land atomic.Bool
}

type faultyLog struct {
	store.Log
	*faulty
}

type build = func(store.Head, map[store.Idempotency]store.Remembered) (*store.Batch, error)

func (f *faulty) Log(workspace string) store.Log { return faultyLog{f.Store.Log(workspace), f} }

func (f faultyLog) Append(ctx context.Context, keys []store.Idempotency, b build) error {
	failing, broken := f.fail.Swap(false), errors.New("the connection broke")
	err := f.Log.Append(ctx, keys, func(head store.Head, remembered map[store.Idempotency]store.Remembered) (*store.Batch, error) {
		batch, err := b(head, remembered)
		if failing && !f.land.Load() {
			return nil, broken
		}
		return batch, err
	})
	if failing {
		return broken
	}
	return err
}

func TestAFailedCommitAllowsNothingAndARetryFindsOut(t *testing.T) {
	for landed := range 2 {
		storetest.Each(t, func(t *testing.T, open func() store.Store) {
			s := &faulty{Store: open()}
			l := run(t, s, time.Now)
			mustCommit(t, l, ledger.Once{}, increment)

			s.land.Store(landed == 1)
			s.fail.Store(true)
			once := ledger.Once{Key: store.Idempotency{1}}
			if entry, _, err := l.Commit(t.Context(), once, increment); entry != nil || !errors.Is(err, ledger.ErrUncertain) {
				t.Fatalf("got %v, %v", entry, err)
			}
			wantCount(t, l, 1+landed)
			if entry := mustCommit(t, l, once, increment); entry.Index != 1 {
				t.Errorf("the retry got entry %d", entry.Index)
			}
			wantCount(t, l, 2)
		})
	}
}

func TestADecisionThatFellBehindTheLogsTimeIsMadeAgain(t *testing.T) {
	var now atomic.Int64
	l := run(t, storetest.SQLite(t)(), func() time.Time { return time.Unix(1e9+now.Load(), 0) })
	var decided int
	entry := mustCommit(t, l, ledger.Once{}, func(ctx context.Context, view ledger.View) (*ledger.Proposal, error) {
		p, err := increment(ctx, view)
		p.Entry.Reads, p.Entry.Writes = nil, nil
		if decided++; decided == 1 { // a later decision overtakes it
			now.Add(2)
			mustCommit(t, l, ledger.Once{}, increment)
			now.Add(-60) // and then the clock is set back
		}
		return p, err
	})
	if want := api.At(time.Unix(1e9+2, 0)); decided != 2 || entry.Time < want {
		t.Errorf("decided %d times, at %s; want twice, at %s", decided, entry.Time, want)
	}
}

func TestTimeRunsOnAfterAClockWasFarAhead(t *testing.T) {
	s := storetest.SQLite(t)()
	wrong := mustCommit(t, run(t, s, func() time.Time { return time.Now().AddDate(1, 0, 0) }), ledger.Once{}, increment)
	synctest.Test(t, func(t *testing.T) {
		l, err := ledger.Open(context.WithoutCancel(t.Context()), s, "test", signer(0), time.Now)
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Hour) // on the bubble's clock
		if passed := l.Now().Sub(wrong.Time); passed != time.Hour {
			t.Errorf("%s passed", passed)
		}
	})
}

func TestAnOversizeEntryIsReplaced(t *testing.T) {
	l := run(t, storetest.SQLite(t)(), time.Now)
	entry := mustCommit(t, l, ledger.Once{}, func(ctx context.Context, view ledger.View) (*ledger.Proposal, error) {
		p, err := increment(ctx, view)
		p.Entry.Resource = strings.Repeat("x", api.MaxEntryBytes)
		p.Oversize = func() *api.Entry { return &api.Entry{Verdict: api.Deny} }
		return p, err
	})
	if n, _, _ := value(t.Context(), l); entry.Verdict != api.Deny || n != 0 {
		t.Errorf("got %s, and the count is %d", entry.Verdict, n)
	}
}

func TestAnotherPlanesLogIsNotOpened(t *testing.T) {
	s := storetest.SQLite(t)()
	mustCommit(t, run(t, s, time.Now), ledger.Once{}, increment)
	if _, err := ledger.Open(t.Context(), s, "test", signer(1), time.Now); !errors.Is(err, ledger.ErrForeign) {
		t.Errorf("got %v", err)
	}
}
