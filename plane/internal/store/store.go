// Package store is the narrow contract between the ledger and a database, which
// packages sqlite and postgres keep and package storetest checks.
//
// A store holds bytes and gives them back unchanged. It knows nothing of what they
// mean. Every method is confined to one workspace.
package store

import (
	"context"
	"errors"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
)

// ErrNotFound is returned for a blob, entry, hash or hand-off that the workspace does not hold.
var ErrNotFound = errors.New("not found")

// ErrErased is returned for a blob that a logged decision erased. It is not [ErrNotFound]: nothing was lost.
var ErrErased = errors.New("it was erased")

// A Store holds any number of workspaces. It is safe for concurrent use.
type Store interface {
	// Name returns "sqlite" or "postgres".
	Name() string
	// Shared reports whether other processes may append too.
	Shared() bool
	// Log returns a workspace's part of the store. One that was never appended to is empty.
	Log(workspace string) Log
	// Search returns where search indexes are kept.
	Search() Search
	Close() error
}

// A Log is one workspace's data.
type Log interface {
	// Append takes the head's lock, calls build, and commits the batch that it
	// returns, all of it or none. build learns the head, and what is remembered under
	// any of keys. It may read from the Log, which then shows all that was committed
	// before. A nil batch or an error from build commits nothing.
	//
	// When Append returns nil the batch is durable. After any error that is not
	// build's own, it may or may not have been committed.
	Append(ctx context.Context, keys []Idempotency, build func(Head, map[Idempotency]Remembered) (*Batch, error)) error

	// Head returns the latest committed head.
	Head(ctx context.Context) (Head, error)
	// Entries returns the leaves from index from up to, not including, index to, in order.
	// If any is missing it returns [ErrNotFound].
	Entries(ctx context.Context, from, to int64) ([][]byte, error)
	// Hashes returns tree hashes by [tlog.StoredHashIndex], in the order asked.
	Hashes(ctx context.Context, indexes []int64) ([]tlog.Hash, error)
	// Record returns a record's latest value. An absent one has version 0.
	Record(ctx context.Context, key api.Key) (Record, error)
	// Records lists records in bytewise order of id, or its reverse.
	Records(ctx context.Context, q Query) ([]Record, error)
	// Blobs returns blobs in the order asked. If any is missing it returns [ErrNotFound], and nothing
	// else. Otherwise, if any was erased, it returns [ErrErased] and the rest, with nil in the place of each.
	Blobs(ctx context.Context, digests ...api.Digest) ([][]byte, error)
	// Recall returns what is remembered under a key, or [ErrNotFound].
	Recall(ctx context.Context, key Idempotency) (Remembered, error)

	// See stores sightings of agents, each unless a later one is there. They are
	// operational data, outside the log, and need not survive a crash.
	See(ctx context.Context, sightings []Sighting) error
	// Sightings returns the latest sighting of each agent.
	Sightings(ctx context.Context) ([]Sighting, error)

	Handoffs
	Index
	Notes
}

// A Head is the end of a log. That of an empty log is the zero value.
type Head struct {
	Size       int64
	Checkpoint []byte
}

// A Batch is what one commit adds.
type Batch struct {
	// Entries follow the old head's size, and end at the new one's.
	Entries []Entry
	Head    Head
	// Records has each key at most once.
	Records []Record
	// Blobs may repeat, and may be held already. One that was erased is stored again.
	Blobs []api.Blob
	// Erase has the blobs whose data is to go, once Blobs are stored.
	Erase    []api.Digest
	Remember map[Idempotency]Remembered
}

// An Entry is a leaf with the tree hashes that it completes, as [tlog.StoredHashes] orders them.
type Entry struct {
	Leaf   []byte
	Hashes []tlog.Hash
}

// A Record is a key's value at some version.
type Record struct {
	api.Key
	Version int64
	// State repeats the value's state, if it has one, so that it can be listed by.
	State string
	Value []byte
}

// A Query selects records of one kind. Its strings are valid UTF-8 without NUL, like all ids.
type Query struct {
	Kind   string
	State  string // if set, only records in this state
	Prefix string // if set, only ids that start with it
	After  string // if set, only ids that come after it
	Limit  int    // if above 0
	// Reverse puts the highest id first. Of ids that Fabric makes up, that is the newest.
	Reverse bool
}

// An Idempotency key is a digest of a principal and the key that it sent.
type Idempotency [16]byte

// Remembered is the decision that an idempotency key was first used for.
type Remembered struct {
	Index int64
	// Asked is a digest of the request, to tell a retry from another use of the key.
	Asked [16]byte
}

// A Sighting is the last that a plane saw of an agent.
type Sighting struct {
	Agent string
	Seen  api.Time
	// Until is when the agent counts as offline, unless it is seen again.
	Until api.Time
	// Skew is how many milliseconds its clock was ahead.
	Skew int64
}
