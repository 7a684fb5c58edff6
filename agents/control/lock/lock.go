// Package lock is live control's lock on a workstation, and the fence that it is held under.
//
// It is two locks of the operating system, which frees both when their process ends in any
// way. Only those who want control try the first, so it says whose turn it is. Its owner
// takes the second to publish a fence, and anyone may probe that one.
package lock

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// The files in the agent's home. None is ever removed, since a lock on a removed file excludes nobody.
const (
	turnFile = "agent-control.turn"
	liveFile = "agent-control.live"
	holdFile = "agent-control.json"
)

// ErrTaken means that another process has the lock.
var ErrTaken = errors.New("this workstation is already under live control; end that first, with Ctrl-C in its terminal")

// A Hold is what the lock is held for.
type Hold struct {
	// Fence is the plane's number for this control. It is positive.
	Fence int64 `json:"fence"`
	// Folder is the sandbox's full path.
	Folder string `json:"folder"`
}

// A Lock keeps out any other control of one agent.
type Lock struct {
	home       string
	turn, live *flock.Flock
}

// Take returns the lock, or [ErrTaken]. It is not [Held] until [Lock.Publish].
func Take(agentHome string) (*Lock, error) {
	l := &Lock{agentHome, flock.New(filepath.Join(agentHome, turnFile)), flock.New(filepath.Join(agentHome, liveFile))}
	switch ours, err := l.turn.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("the lock for live control cannot be taken: %w", err)
	case !ours:
		return nil, ErrTaken
	}
	return l, nil
}

// Publish starts live control. Call it once.
func (l *Lock) Publish(h Hold) error {
	if h.Fence < 1 {
		return fmt.Errorf("%d is not a fence for live control", h.Fence)
	}
	// In this order, whoever finds the lock held and then reads never gets an earlier holder's fence.
	if err := credential.WriteSecret(filepath.Join(l.home, holdFile), h); err != nil {
		return err
	}
	return l.live.Lock() // it waits only for probes, which let go at once
}

// Release ends live control. It is safe to repeat.
func (l *Lock) Release() error { return errors.Join(l.live.Unlock(), l.turn.Unlock()) }

// Current returns what a live process has published under the lock. In any doubt there is none.
func Current(agentHome string) (h Hold, ok bool) {
	probe := flock.New(filepath.Join(agentHome, liveFile), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err = errors.Join(err, probe.Unlock()); free || err != nil {
		return Hold{}, false
	}
	if credential.ReadSecret(filepath.Join(agentHome, holdFile), &h) != nil {
		return Hold{}, false
	}
	return h, true
}

// Held returns the fence of [Current].
func Held(agentHome string) (fence int64, ok bool) {
	h, ok := Current(agentHome)
	return h.Fence, ok
}
