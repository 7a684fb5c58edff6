package ledger_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

func deciding(p ledger.Proposal, e api.Entry) ledger.Decider {
	return func(_ context.Context, view ledger.View) (*ledger.Proposal, error) {
		p, e := p, e
		e.Time, e.Request, e.Bundle, e.Verdict = view.Now(), api.DigestOf(nil), api.DigestOf(nil), api.Allow
		p.Entry = &e
		return &p, nil
	}
}

func TestASearchIsSerialised(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		l := run(t, s, time.Now)
		other := l
		if s.Shared() {
			other = run(t, open(), time.Now)
		}
		// Each has found that nobody has claimed, and claims. They share batches, or follow each other's.
		claimed := func(e *api.Entry) bool { return e.Action == "claim" }
		claim := deciding(ledger.Proposal{Search: ledger.Search{Outdates: claimed}}, api.Entry{Action: "claim"})
		var group sync.WaitGroup
		for i := range 32 {
			group.Go(func() {
				if _, _, err := []*ledger.Ledger{l, other}[i%2].Commit(t.Context(), ledger.Once{}, claim); err != nil && !errors.Is(err, ledger.ErrOvertaken) {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if _, _, err := l.Commit(t.Context(), ledger.Once{}, claim); !errors.Is(err, ledger.ErrOvertaken) || l.Head().Size != 1 {
			t.Fatalf("%d claimed, and one more gets %v", l.Head().Size, err)
		}
		mustCommit(t, l, ledger.Once{}, deciding(ledger.Proposal{Search: ledger.Search{Size: 1, Outdates: claimed}}, api.Entry{}))
	})
}

// Whichever batches they share, the last entry to store or to erase a blob has its way.
func TestBlobsAreErasedAndStoredInOrder(t *testing.T) {
	l, blob := run(t, storetest.SQLite(t)(), time.Now), api.NewBlob([]byte("secret"))
	deciders := []ledger.Decider{
		deciding(ledger.Proposal{Blobs: []api.Blob{blob}}, api.Entry{}), deciding(ledger.Proposal{}, api.Entry{Erases: []api.Digest{blob.Digest}}),
	}
	mustCommit(t, l, ledger.Once{}, deciders[0])
	for round := range 12 {
		var group sync.WaitGroup
		for i := range 8 {
			group.Go(func() {
				if _, _, err := l.Commit(t.Context(), ledger.Once{}, deciders[(round+i)%2]); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		last, err := l.Entry(t.Context(), l.Head().Size-1)
		if _, blobErr := l.Blob(t.Context(), blob.Digest); err != nil || errors.Is(blobErr, store.ErrErased) != (last.Erases != nil) {
			t.Fatalf("after %s the blob gives %v (%v)", last.Bytes, blobErr, err)
		}
	}
}
