package storetest

import (
	"bytes"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

func TestSegmentsAreStoredOnce(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, both, large := t.Context(), planes(open), bytes.Repeat([]byte{0, 0xff}, 40_000)
		var racing sync.WaitGroup
		for i := range 8 {
			racing.Go(func() {
				is(t, 0)(0, both[i%2].Log("w").PutSegment(ctx, int64(i%3), map[int32][]byte{1: {byte(i % 3)}, 2: large, 3: {3}, 4: {4}}))
			})
		}
		racing.Wait()
		log := both[0].Log("w")
		must(t, log.PutSegment(ctx, 1, map[int32][]byte{1: []byte("later")}))
		is(t, []store.Posting{{Segment: 1, Data: []byte{1}}, {Segment: 2, Data: []byte{2}}})(log.Postings(ctx, 1, 1, 9))
		is(t, []store.Posting{{Segment: 0, Data: large}})(log.Postings(ctx, 2, 0, 1))
		is(t, []store.Posting(nil))(log.Postings(ctx, 5, 0, 9))
		is(t, []store.Posting(nil))(both[0].Log("other").Postings(ctx, 1, 0, 9))
	})
}

func TestEntriesComeInTheOrderAsked(t *testing.T) {
	Each(t, func(t *testing.T, open func() store.Store) {
		ctx, s := t.Context(), open()
		for _, name := range []string{"a", "b", "c"} {
			must(t, decide(t, s.Log("w"), name))
		}
		is(t, [][]byte{[]byte("c"), []byte("a"), []byte("c")})(s.Log("w").EntriesAt(ctx, []int64{2, 0, 2}))
		absent(t)(s.Log("w").EntriesAt(ctx, []int64{0, 3}))
		absent(t)(s.Log("other").EntriesAt(ctx, []int64{0}))
	})
}
