package transition

import (
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// The cache need only span the few decisions that cite the same piece. Parsed, evidence
// takes about ten times its bytes.
const (
	cachedEvidence      = 256
	cachedEvidenceBytes = 2 * api.MaxBodyBytes
)

// An evidenceCache holds what has been verified, by digest.
type evidenceCache struct {
	*lru.Cache[api.Digest, *engine.Evidence]
	bytes atomic.Int64
}

func newEvidenceCache() *evidenceCache {
	c := new(evidenceCache)
	// It fails only without a size.
	c.Cache, _ = lru.NewWithEvict(cachedEvidence, func(_ api.Digest, e *engine.Evidence) { c.bytes.Add(-int64(e.Size())) })
	return c
}

func (c *evidenceCache) add(e *engine.Evidence) {
	if e.Identity() != nil {
		c.Remove(e.Digest()) // as it was under another root
	}
	if held, _ := c.ContainsOrAdd(e.Digest(), e); !held {
		c.bytes.Add(int64(e.Size()))
	}
	for evicted := true; evicted && c.bytes.Load() > cachedEvidenceBytes; {
		_, _, evicted = c.RemoveOldest()
	}
}
