package replay

import "sync"

// A cache keeps what was used lately, in two generations: when the younger has half of the
// weight allowed, the older is dropped. It is safe for concurrent use.
type cache[K comparable, V any] struct {
	limit int
	weigh func(V) int

	mu         sync.Mutex
	young, old map[K]V
	weight     int // of young
}

func newCache[K comparable, V any](limit int, weigh func(V) int) *cache[K, V] {
	return &cache[K, V]{limit: limit, weigh: weigh, young: map[K]V{}}
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, ok := c.young[key]
	if !ok {
		if value, ok = c.old[key]; ok {
			c.insert(key, value)
		}
	}
	return value, ok
}

func (c *cache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.insert(key, value)
}

func (c *cache[K, V]) insert(key K, value V) {
	if c.weight >= c.limit/2 {
		c.young, c.old, c.weight = make(map[K]V, len(c.young)), c.young, 0
	}
	c.young[key] = value
	c.weight += c.weigh(value)
}
