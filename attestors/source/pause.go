package source

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

// pauses are the times until which hosts have asked to be left alone.
type pauses struct {
	mu    sync.Mutex
	until map[string]time.Time
}

func (c *Client) pauses() *pauses { return &c.memory().pauses }

func (c *Client) now() time.Time {
	if c.Now != nil {
		return c.Now()
	}
	return time.Now()
}

// check refuses a host that is paused.
func (p *pauses) check(host string, now time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := p.until[host]; now.Before(until) {
		return fmt.Errorf("%s asked for no requests until %s; try again then", host, until.UTC().Format(time.RFC3339))
	}
	return nil
}

// retryAfter is a reply's Retry-After, up to [maxPause].
func retryAfter(header http.Header, now time.Time) time.Duration {
	return min(web.RetryAfter(header, now), maxPause)
}

// note takes in a reply's Retry-After. It never shortens a pause.
func (p *pauses) note(host string, header http.Header, now time.Time) {
	wait := retryAfter(header, now)
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := now.Add(wait); wait > 0 && until.After(p.until[host]) {
		p.until[host] = until
	}
}
