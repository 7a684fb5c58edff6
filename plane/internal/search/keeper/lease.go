package keeper

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"
)

// A lease lapses this long after its plane has died.
const leaseTime = 10 * time.Second

// ErrBusy means that another plane is doing it.
var ErrBusy = errors.New("another plane is doing it")

// The parts of an index's work, which go on side by side.
const (
	Passages = "passages"
	Vectors  = "vectors"
	Fetching = "fetching"
)

// Alone calls f while no other call does the same part of the work, here or on another plane. Nothing rests on that: it saves doing it twice.
func (k *Keeper) Alone(ctx context.Context, part string, f func(context.Context) error) error {
	k.parts[part].Lock()
	defer k.parts[part].Unlock()
	if !k.shared {
		return f(ctx)
	}
	w, key, own := k.Plane.Workspace, "indexing/"+k.corpus+"/"+part, []byte(rand.Text())
	hold := func(ctx context.Context, old []byte, d time.Duration) (bool, error) {
		return w.Notes().SwapNote(ctx, key, old, own, w.Now(), w.Now().Add(d))
	}
	if held, err := hold(ctx, nil, leaseTime); err != nil {
		return err
	} else if !held {
		return ErrBusy
	}
	working, stop := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for sleep(working, leaseTime/4) {
			if held, err := hold(ctx, own, leaseTime); err == nil && !held {
				stop(ErrBusy)
			}
		}
	})
	err := f(working)
	if err != nil && errors.Is(context.Cause(working), ErrBusy) {
		err = ErrBusy
	}
	stop(nil)
	renewing.Wait()
	leaving, done := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer done()
	_, _ = hold(leaving, own, 0) // or else it lapses
	return err
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
