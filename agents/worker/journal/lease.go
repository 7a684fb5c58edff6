package journal

import (
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
)

// Why a lease may not start.
var (
	ErrStarted = errors.New("this write was started before")
	ErrVoid    = errors.New("this fence was declared not started")
)

// A Write is a started lease, with where it may leave temporary files.
type Write struct {
	api.Lease
	Places []roots.Place `json:"places"`
}

// A Receipt is the request that ends a lease.
type Receipt struct {
	Lease  api.Lease  `json:"lease"`
	Finish api.Finish `json:"finish"`
}

func leaseKey(l api.Lease) []byte { return fmt.Appendf(nil, "%s/%d", l.Operation, l.Fence) }

// Admit returns nil if the lease may start. It records nothing, which is enough for a read.
func (j *Journal) Admit(l api.Lease) error {
	return j.db.View(func(tx *bbolt.Tx) error { return admit(tx, l) })
}

func admit(tx *bbolt.Tx, l api.Lease) error {
	if tx.Bucket(voidBucket).Get(leaseKey(l)) != nil {
		return ErrVoid
	}
	if fence := tx.Bucket(startedBucket).Get([]byte(l.Operation)); fence != nil {
		return fmt.Errorf("%w (start %s)", ErrStarted, fence)
	}
	return nil
}

// Start records that a write is about to run. It succeeds once for each operation,
// whatever the fence. From then on a crash makes the write unknown.
func (j *Journal) Start(w Write) error {
	return j.update(func(tx *bbolt.Tx) error {
		if err := admit(tx, w.Lease); err != nil {
			return err
		}
		return errors.Join(
			put(tx.Bucket(startedBucket), []byte(w.Operation), w.Fence),
			put(tx.Bucket(openBucket), leaseKey(w.Lease), w))
	})
}

// Interrupted returns the writes that were started and have no receipt.
func (j *Journal) Interrupted() ([]Write, error) { return list[Write](j, openBucket) }

// Keep saves a receipt until [Journal.Forget].
func (j *Journal) Keep(r Receipt) error {
	return j.update(func(tx *bbolt.Tx) error { return keep(tx, r) })
}

// Void is [Journal.Keep] for a receipt that says "not started". It makes that true for
// ever, and refuses if it is false already.
func (j *Journal) Void(r Receipt) error {
	return j.update(func(tx *bbolt.Tx) error {
		if err := admit(tx, r.Lease); errors.Is(err, ErrStarted) {
			return err
		}
		return errors.Join(put(tx.Bucket(voidBucket), leaseKey(r.Lease), true), keep(tx, r))
	})
}

func keep(tx *bbolt.Tx, r Receipt) error {
	key := leaseKey(r.Lease)
	return errors.Join(put(tx.Bucket(receiptBucket), key, r), tx.Bucket(openBucket).Delete(key))
}

// Receipts returns those that are kept.
func (j *Journal) Receipts() ([]Receipt, error) { return list[Receipt](j, receiptBucket) }

// Forget drops a lease whose receipt the plane has recorded.
func (j *Journal) Forget(l api.Lease) error {
	return j.update(func(tx *bbolt.Tx) error {
		key := leaseKey(l)
		return errors.Join(tx.Bucket(receiptBucket).Delete(key), tx.Bucket(openBucket).Delete(key))
	})
}
