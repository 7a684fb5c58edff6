package ledger

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

const (
	// cachedRecords bounds the cache. A record that gates have seen takes several kilobytes,
	// and a miss is one read by key.
	cachedRecords = 2 << 10
	// windowWrites is at least how many writes back a read can be checked without the store.
	windowWrites = 16 << 10
)

// A cache holds records at their latest version, and remembers which were written lately.
type cache struct {
	mu      sync.Mutex
	size    int64 // of the log that has been applied
	records *simplelru.LRU[api.Key, *engine.Record]
	// The newer window follows the older, and together they have every write since the older began.
	older, newer window
}

type window struct {
	since    int64
	versions map[api.Key]int64
}

func newCache(size int64) *cache {
	records, _ := simplelru.NewLRU[api.Key, *engine.Record](cachedRecords, nil) // fails only without a size
	return &cache{size: size, records: records, older: window{since: size}, newer: window{size, map[api.Key]int64{}}}
}

func (c *cache) applied() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.size
}

// get returns a record or nil, and the size to give to fill.
func (c *cache) get(key api.Key) (*engine.Record, int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r, _ := c.records.Get(key)
	return r, c.size
}

// fill adds a record that was read from the store, unless a write overtook the read.
func (c *cache) fill(r *engine.Record, size int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.currentLocked(r.Key, r.Version, size) {
		c.records.Add(r.Key, r)
	}
}

func (c *cache) apply(size int64, records []*engine.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.newer.versions) >= windowWrites {
		c.older, c.newer = c.newer, window{c.size, make(map[api.Key]int64, windowWrites)}
	}
	for _, r := range records {
		c.records.Add(r.Key, r)
		c.newer.versions[r.Key] = r.Version
	}
	c.size = size
}

// current reports whether versions that were read when the log had at least the
// given size are certainly the latest.
func (c *cache) current(reads []api.Read, size int64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, read := range reads {
		if !c.currentLocked(read.Key, read.Version, size) {
			return false
		}
	}
	return true
}

func (c *cache) currentLocked(key api.Key, version, size int64) bool {
	latest, written := c.newer.versions[key]
	if !written {
		latest, written = c.older.versions[key]
	}
	if written {
		return latest == version
	}
	return size >= c.older.since
}
