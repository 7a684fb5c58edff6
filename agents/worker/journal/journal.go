// Package journal is the agent's durable memory, and what makes a write run at most once.
//
// It holds, for ever, the id of every write that was started and every fence that was
// declared not started. It holds each receipt until the plane has it, and the last
// checkpoint seen. A method that changes it returns after the change is synced.
//
// A journal belongs to one key and is made only at enrolment. An empty one would claim
// that nothing had ever started, so a lost journal means a new identity.
package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
)

// Why a journal cannot be opened.
var (
	ErrLost  = errors.New("the agent's journal is lost")
	ErrInUse = errors.New("another fabric-agent is running in this home")
)

var (
	metaBucket    = []byte("meta")
	startedBucket = []byte("started")  // operation → fence
	voidBucket    = []byte("void")     // lease → true
	openBucket    = []byte("open")     // lease → Write, until it has a receipt
	receiptBucket = []byte("receipts") // lease → Receipt

	ownerKey      = []byte("owner")
	checkpointKey = []byte("checkpoint")
)

// lockWait outlasts a [Peek] by another process.
const lockWait = time.Second

// A Journal is open in one process at a time.
type Journal struct {
	db *bbolt.DB

	mu          sync.Mutex
	seen, saved string // checkpoints; empty before the first
}

// Create makes an empty journal for the key with this id, in place of any other.
func Create(path, owner string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait})
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bbolt.Tx) error {
		for _, name := range [][]byte{metaBucket, startedBucket, voidBucket, openBucket, receiptBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(ownerKey, []byte(owner))
	})
	return errors.Join(err, db.Close())
}

// Open opens the journal of the key with this id.
func Open(path, owner string) (*Journal, error) {
	return open(path, owner, &bbolt.Options{Timeout: lockWait})
}

// Peek counts the receipts that the plane has yet to take, without waiting for a running agent.
func Peek(path, owner string) (receipts int, err error) {
	j, err := open(path, owner, &bbolt.Options{Timeout: time.Millisecond, ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer j.Close()
	kept, err := j.Receipts()
	return len(kept), err
}

func open(path, owner string, options *bbolt.Options) (*Journal, error) {
	// bbolt would make a new database of an absent or empty file.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, lost(path, "is missing")
	}
	db, err := bbolt.Open(path, 0o600, options)
	if _, system := errors.AsType[*fs.PathError](err); system {
		return nil, err
	} else if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%w; stop it first, or use another --home", ErrInUse)
	} else if err != nil {
		return nil, lost(path, "cannot be read ("+err.Error()+")")
	}
	j := &Journal{db: db}
	err = db.View(func(tx *bbolt.Tx) error {
		meta := tx.Bucket(metaBucket)
		if meta == nil || string(meta.Get(ownerKey)) != owner {
			return lost(path, "belongs to another enrolment")
		}
		j.seen = string(meta.Get(checkpointKey))
		if _, _, ok := proof.Peek(j.seen); !ok && j.seen != "" {
			return lost(path, "holds a damaged checkpoint")
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	j.saved = j.seen
	return j, nil
}

func lost(path, how string) error {
	return fmt.Errorf("%w: %s %s, so the agent cannot tell which writes it has run; get a new invitation and run `fabric-agent enroll` again", ErrLost, path, how)
}

// Close releases the journal.
func (j *Journal) Close() error { return j.db.Close() }

// Seen returns the tree of [Journal.Checkpoint], or the empty one.
func (j *Journal) Seen() tlog.Tree {
	_, tree, _ := proof.Peek(j.Checkpoint())
	return tree
}

// Checkpoint returns the latest that was given to [Journal.See].
func (j *Journal) Checkpoint() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.seen
}

// See notes a verified checkpoint that extends the last. It is saved by the next change, or by [Journal.Flush].
func (j *Journal) See(checkpoint string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.seen = checkpoint
}

// Flush saves the checkpoint, if it is new.
func (j *Journal) Flush() error {
	j.mu.Lock()
	saved := j.seen == j.saved
	j.mu.Unlock()
	if saved {
		return nil
	}
	return j.update(func(*bbolt.Tx) error { return nil })
}

func (j *Journal) update(change func(*bbolt.Tx) error) error {
	return j.db.Update(func(tx *bbolt.Tx) error {
		checkpoint := j.Checkpoint()
		tx.OnCommit(func() {
			j.mu.Lock()
			defer j.mu.Unlock()
			j.saved = checkpoint
		})
		if err := change(tx); err != nil {
			return err
		}
		return tx.Bucket(metaBucket).Put(checkpointKey, []byte(checkpoint))
	})
}

func put(b *bbolt.Bucket, key []byte, v any) error {
	data, err := api.Marshal(v)
	if err != nil {
		return err
	}
	return b.Put(key, data)
}

func list[T any](j *Journal, bucket []byte) (items []T, err error) {
	err = j.db.View(func(tx *bbolt.Tx) error {
		return tx.Bucket(bucket).ForEach(func(_, data []byte) error {
			items = append(items, *new(T))
			return api.Unmarshal(data, &items[len(items)-1])
		})
	})
	return items, err
}
