package storetest

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

func TestWorkspacesAreApart(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		s, ctx := open(), t.Context()
		a, sighting := s.Log("a"), []store.Sighting{{Agent: "desk", Seen: 2}}
		must(t, decide(t, a, "secret"))
		must(t, a.See(ctx, sighting))

		for _, name := range []string{"b", "A", "a ", "%", "", "a\x00", "\xff"} {
			other := s.Log(name)
			lacks(t, other, store.Head{}, "secret")
			is(t, []store.Record(nil))(other.Records(ctx, store.Query{Kind: "thing", Limit: 9}))
			is(t, []store.Record(nil))(other.Records(ctx, store.Query{Kind: "thing", State: "new", Limit: 9}))
			is(t, []store.Sighting(nil))(other.Sightings(ctx))
		}
		for _, name := range []string{"", "a\x00", "\xff"} {
			if decide(t, s.Log(name), "x") == nil || s.Log(name).See(ctx, sighting) == nil {
				t.Errorf("workspace %q was written to", name)
			}
		}

		// The same keys are free in another workspace, and writing them leaves the first alone.
		b := s.Log("b")
		must(t, decide(t, b, "other"))
		must(t, b.Append(ctx, []store.Idempotency{idempotency("secret")}, func(head store.Head, known remembered) (*store.Batch, error) {
			is(t, remembered{})(known, nil)
			return decision(head, "secret"), nil
		}))
		must(t, b.See(ctx, []store.Sighting{{Agent: "desk", Seen: 3}}))
		holds(t, b, 1, "secret")
		holds(t, a, 0, "secret")
		lacks(t, a, store.Head{Size: 1, Checkpoint: []byte("after secret")}, "other")
		is(t, sighting)(a.Sightings(ctx))
	})
}

func TestBytesComeBackUnchanged(t *testing.T) {
	values := [][]byte{
		{},
		[]byte("\x00\xff\xfe\x00"),
		[]byte(`{"b":18446744073709551617, "a":1e2,"a":"\u0000","t":"2030-01-01T00:00:00.123456789Z"}`),
		[]byte("é e\u0301 日本語 🧵"),
		bytes.Repeat([]byte("0123456\x00"), api.MaxBundleBytes/8),
	}
	Each(t, func(t *testing.T, open func() store.Store) {
		log, ctx := open().Log("équipe 🧵"), t.Context()
		for i, value := range values {
			index, blob := int64(i), api.NewBlob(value)
			record := store.Record{Key: recordKey("é 🧵"), Version: math.MaxInt64 - 9 + index, Value: value}
			must(t, decideWith(t, log, fmt.Sprint(i), func(b *store.Batch) {
				b.Entries[0].Leaf, b.Head.Checkpoint = value, value
				b.Records, b.Blobs = []store.Record{record}, []api.Blob{blob}
			}))
			is(t, store.Head{Size: index + 1, Checkpoint: value})(log.Head(ctx))
			is(t, [][]byte{value})(log.Entries(ctx, index, index+1))
			is(t, record)(log.Record(ctx, record.Key))
			is(t, [][]byte{value})(log.Blobs(ctx, blob.Digest))
		}
	})
}

func TestTreeReadsBack(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, ctx := open().Log("w"), t.Context()
		var leaves [][]byte
		var tree []tlog.Hash
		reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
			for _, i := range indexes {
				hashes = append(hashes, tree[i])
			}
			return hashes, nil
		})
		for size := range 17 {
			must(t, log.Append(ctx, nil, func(head store.Head, _ remembered) (*store.Batch, error) {
				b := &store.Batch{Head: store.Head{Size: head.Size + int64(size)}}
				for index := head.Size; index < b.Head.Size; index++ {
					leaf := fmt.Append(nil, "leaf ", index)
					hashes, err := tlog.StoredHashes(index, leaf, reader)
					if err != nil {
						return nil, err
					}
					leaves, tree = append(leaves, leaf), append(tree, hashes...)
					b.Entries = append(b.Entries, store.Entry{Leaf: leaf, Hashes: hashes})
				}
				return b, nil
			}))
		}

		size := int64(len(leaves))
		is(t, leaves)(log.Entries(ctx, 0, size))
		is(t, leaves[5:40])(log.Entries(ctx, 5, 40))
		is(t, [][]byte(nil))(log.Entries(ctx, size, size))
		absent(t)(log.Entries(ctx, size-1, size+1))
		absent(t)(log.Entries(ctx, -1, 1))

		indexes := []int64{3, 3}
		for i := range slices.Backward(tree) {
			indexes = append(indexes, int64(i))
		}
		want, _ := reader(indexes)
		is(t, want)(log.Hashes(ctx, indexes))
		for _, index := range []int64{-1, int64(len(tree)), 1<<62 - 1, math.MaxInt64} {
			absent(t)(log.Hashes(ctx, []int64{0, index}))
		}
	})
}

func TestBlobs(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		log, ctx := open().Log("w"), t.Context()
		a, b, unsent := api.NewBlob([]byte("a")), api.NewBlob([]byte("b")), api.DigestOf([]byte("unsent"))
		must(t, decide(t, log, "a"))
		must(t, decideWith(t, log, "next", func(batch *store.Batch) {
			batch.Blobs = []api.Blob{{Digest: b.Digest}, b, a, b, {Digest: unsent}, api.NewBlob(nil)}
		}))
		is(t, [][]byte{b.Data, a.Data, {}, b.Data})(log.Blobs(ctx, b.Digest, a.Digest, api.DigestOf(nil), b.Digest))
		for _, digest := range []api.Digest{unsent, "", "sha256:\x00", a.Digest[:20]} {
			absent(t)(log.Blobs(ctx, a.Digest, digest))
		}
	})
}

func TestSightingsKeepTheLatest(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		p, ctx := planes(open), t.Context()
		want := []store.Sighting{{Agent: "B", Seen: 9, Until: 10}, {Agent: "a", Seen: 1 << 50, Until: 1 << 51, Skew: -7}, {Agent: "c", Seen: 5, Until: 5}}
		must(t, p[0].Log("w").See(ctx, nil))
		must(t, p[0].Log("w").See(ctx, []store.Sighting{{Agent: "c", Seen: 5, Until: 99}, want[1], {Agent: "a", Seen: 2}, {Agent: "B", Seen: 1}}))
		must(t, p[1].Log("w").See(ctx, []store.Sighting{{Agent: "a", Seen: 3}, {Agent: "B", Seen: 9}, want[0], want[2]}))
		is(t, want)(p[0].Log("w").Sightings(ctx))
		is(t, store.Head{})(p[0].Log("w").Head(ctx))
	})
}
