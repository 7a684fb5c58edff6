package ledger

import (
	"strconv"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

func TestAReadIsNeverTakenForCurrentOnceItIsNot(t *testing.T) {
	key := api.Key{Kind: "k", ID: "overwritten"}
	c := newCache(10)
	_, size := c.get(key)
	slow := engine.NewRecord(key, 3, api.JSON("{}"))
	c.apply(11, []*engine.Record{engine.NewRecord(key, 11, api.JSON("{}"))})

	// So many writes follow that the cache forgets the record, and then that it was written.
	for i := range int64(2*windowWrites + cachedRecords) {
		if c.fill(slow, size); c.current([]api.Read{{Key: key, Version: 3}}, size) {
			t.Fatalf("current after %d writes", i)
		}
		if r, _ := c.records.Peek(key); r == slow {
			t.Fatalf("cached after %d writes", i)
		}
		c.apply(12+i, []*engine.Record{{Key: api.Key{ID: strconv.FormatInt(i, 10)}, Version: 12 + i}})
	}
	if !c.current([]api.Read{{Key: key, Version: 11}}, c.applied()) || len(c.older.versions)+len(c.newer.versions) > 2*windowWrites {
		t.Error("a new read is not current, or the window is unbounded")
	}
}
