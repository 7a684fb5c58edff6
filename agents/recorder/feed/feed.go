// Package feed is the queue between a recording's sources and its storage. A source never waits on it.
package feed

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// capacity is two hours of the busiest recording, with storage stalled throughout.
const capacity = 100_000

// An Event is one observation or, for a change, the two on either side of it. They have no sequence yet.
type Event struct {
	Before *observe.Observation
	observe.Observation
}

// A Queue is safe for concurrent use.
type Queue struct {
	now   func() api.Time
	key   []byte
	ready chan struct{}

	mu     sync.Mutex
	events []Event
	lost   int
}

// New returns an empty queue. The key is the recording's own, and stays on the workstation.
func New(now func() api.Time, key []byte) *Queue {
	return &Queue{now: now, key: key, ready: make(chan struct{}, 1)}
}

// ID returns a name for something that is stable in this recording, and says nothing of its parts.
func (q *Queue) ID(parts ...string) string {
	mac := hmac.New(sha256.New, q.key)
	mac.Write([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(mac.Sum(nil)[:10])
}

// Put adds an observation, timed now.
func (q *Queue) Put(o observe.Observation) { q.add(Event{Observation: o}) }

// PutChange adds a change, whose State is that afterwards, with the state before.
func (q *Queue) PutChange(before api.JSON, change observe.Observation) {
	q.add(Event{&observe.Observation{
		Application: change.Application, Source: change.Source, Kind: observe.Before, Subject: change.Subject, State: before,
	}, change})
}

func (q *Queue) add(e Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.events) == capacity {
		q.lost++
		return
	}
	if e.At = q.now(); e.Before != nil {
		e.Before.At = e.At
	}
	q.events = append(q.events, e)
	select {
	case q.ready <- struct{}{}:
	default:
	}
}

// Drop forgets what a source has queued, but for its health.
func (q *Queue) Drop(source observe.Source) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.events = slices.DeleteFunc(q.events, func(e Event) bool { return e.Source == source && e.Kind != observe.Health })
}

// Ready signals that there may be something to take.
func (q *Queue) Ready() <-chan struct{} { return q.ready }

// Take empties the queue. It also says how many events found it full.
func (q *Queue) Take() (events []Event, lost int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	events, lost, q.events, q.lost = q.events, q.lost, nil, 0
	return events, lost
}
