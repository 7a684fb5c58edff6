package storetest

import (
	"errors"
	"reflect"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

func TestErase(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s, ctx := open(), t.Context()
		log, other := s.Log("w"), s.Log("other")
		a, b, c := api.NewBlob([]byte("a")), api.NewBlob([]byte("b")), api.NewBlob([]byte("c"))
		unsent := api.DigestOf([]byte("unsent"))
		must(t, errors.Join(decide(t, log, "a"), decide(t, log, "b"), decide(t, other, "a")))

		failed := decideWith(t, log, "failed", func(batch *store.Batch) { batch.Erase, batch.Records[0].Version = []api.Digest{b.Digest}, 0 })
		if failed == nil {
			t.Fatal("a record of version 0 was stored")
		}
		must(t, decideWith(t, log, "c", func(batch *store.Batch) { batch.Erase = []api.Digest{a.Digest, c.Digest, a.Digest, unsent} }))
		got, err := log.Blobs(ctx, a.Digest, b.Digest, c.Digest)
		if !errors.Is(err, store.ErrErased) || errors.Is(err, store.ErrNotFound) || !reflect.DeepEqual(got, [][]byte{nil, b.Data, nil}) {
			t.Errorf("got %q, error %v; want only b, and ErrErased", got, err)
		}
		absent(t)(log.Blobs(ctx, a.Digest, unsent))
		is(t, [][]byte{a.Data})(other.Blobs(ctx, a.Digest))

		must(t, decideWith(t, log, "again", func(batch *store.Batch) { batch.Blobs = []api.Blob{a, a, {Digest: c.Digest}} }))
		is(t, [][]byte{a.Data})(log.Blobs(ctx, a.Digest))
		if _, err := log.Blobs(ctx, c.Digest); !errors.Is(err, store.ErrErased) {
			t.Errorf("a blob that was only named again gives %v", err)
		}
	})
}
