package storetest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

type remembered = map[store.Idempotency]store.Remembered

// decision returns a batch of one entry to follow head, with one record, blob and
// idempotency key, all derived from name.
func decision(head store.Head, name string) *store.Batch {
	return &store.Batch{
		Entries:  []store.Entry{entry(head.Size, []byte(name))},
		Head:     store.Head{Size: head.Size + 1, Checkpoint: []byte("after " + name)},
		Records:  []store.Record{{Key: recordKey(name), Version: head.Size + 1, State: "new", Value: []byte(name)}},
		Blobs:    []api.Blob{api.NewBlob([]byte(name))},
		Remember: remembered{idempotency(name): {Index: head.Size, Asked: idempotency("asked " + name)}},
	}
}

// decide appends the decision for name.
func decide(tb testing.TB, log store.Log, name string) error {
	return decideWith(tb, log, name, func(*store.Batch) {})
}

func decideWith(tb testing.TB, log store.Log, name string, change func(*store.Batch)) error {
	return log.Append(tb.Context(), nil, func(head store.Head, _ remembered) (*store.Batch, error) {
		b := decision(head, name)
		change(b)
		return b, nil
	})
}

// entry has as many hashes as a real one at that index, each naming its stored index.
func entry(index int64, leaf []byte) store.Entry {
	e := store.Entry{Leaf: leaf}
	for level := range 1 + bits.TrailingZeros64(uint64(index+1)) {
		e.Hashes = append(e.Hashes, sha256.Sum256(fmt.Append(nil, tlog.StoredHashIndex(level, index>>level))))
	}
	return e
}

func recordKey(id string) api.Key { return api.Key{Kind: "thing", ID: id} }

func idempotency(name string) store.Idempotency {
	sum := sha256.Sum256([]byte(name))
	return store.Idempotency(sum[:])
}

// holds checks that log has every part of the decision for name, at index.
func holds(t *testing.T, log store.Log, index int64, name string) {
	t.Helper()
	ctx, want := t.Context(), decision(store.Head{Size: index}, name)
	is(t, [][]byte{[]byte(name)})(log.Entries(ctx, index, index+1))
	is(t, want.Entries[0].Hashes[:1])(log.Hashes(ctx, []int64{tlog.StoredHashIndex(0, index)}))
	is(t, want.Records[0])(log.Record(ctx, recordKey(name)))
	is(t, [][]byte{[]byte(name)})(log.Blobs(ctx, want.Blobs[0].Digest))
	is(t, want.Remember[idempotency(name)])(log.Recall(ctx, idempotency(name)))
}

// lacks checks that log ends at head, and has no part of the decision for name.
func lacks(t *testing.T, log store.Log, head store.Head, name string) {
	t.Helper()
	ctx := t.Context()
	is(t, head)(log.Head(ctx))
	is(t, store.Record{Key: recordKey(name)})(log.Record(ctx, recordKey(name)))
	absent(t)(log.Entries(ctx, head.Size, head.Size+1))
	absent(t)(log.Hashes(ctx, []int64{tlog.StoredHashIndex(0, head.Size)}))
	absent(t)(log.Blobs(ctx, api.DigestOf([]byte(name))))
	absent(t)(log.Recall(ctx, idempotency(name)))
}

// is returns a check that a call succeeded and gave want.
func is[T any](t *testing.T, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %.300s, error %v; want %.300s", fmt.Sprintf("%+v", got), err, fmt.Sprintf("%+v", want))
		}
	}
}

// absent returns a check that a call gave [store.ErrNotFound].
func absent(t *testing.T) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		if !errors.Is(err, store.ErrNotFound) {
			t.Errorf("got %v, error %v; want ErrNotFound", got, err)
		}
	}
}
