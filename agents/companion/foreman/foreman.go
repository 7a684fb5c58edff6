// Package foreman is the workstation's side of the Foreman. It keeps one watch's brief and latest turns, asks the
// plane for a step when one is due, and hands the plane's message to the harness. Which step that is, and whether
// its message is delivered, is the plane's to say.
//
// There is no daemon: hooks drive a watch through [Observe]. Its state is in files that are replaced whole, and
// changed only under a lock. That lock is never held across a call of the plane, so a prompt or a stop does not
// wait for an assessor.
package foreman

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// The files of the home's folder foreman.
const (
	runningFile  = "running.json" // the watch, while it runs
	endedFile    = "ended.json"   // the one that ended last, without its turns and instructions
	sessionsFile = "sessions.json"
	stateLock    = "state.lock"
	assessLock   = "assess.lock" // held during a call of the assessor, and freed by the system if the hook is killed
)

const (
	// lockWait is far above what any change of the state takes.
	lockWait = 5 * time.Second
	lockPoll = 5 * time.Millisecond
)

// A store is the Foreman's files in one home.
type store struct{ home.Home }

func (s store) path(name string) string { return s.Path("foreman", name) }

func (s store) has(name string) bool {
	_, err := os.Stat(s.path(name))
	return err == nil
}

// read returns nil for a file that is missing or damaged.
func read[T any](s store, name string) *T {
	var v T
	if data, err := os.ReadFile(s.path(name)); err != nil || json.Unmarshal(data, &v) != nil {
		return nil
	}
	return &v
}

// A state is all that changes under the lock.
type state struct {
	// watch is the one that runs or, failing that, the last. It may be nil.
	watch    *Watch
	sessions sessions
}

// running returns the watch if it runs, and otherwise nil.
func (st *state) running() *Watch {
	if st.watch == nil || st.watch.Ended != 0 {
		return nil
	}
	return st.watch
}

func (s store) load() *state {
	st := &state{watch: read[Watch](s, runningFile)}
	if st.watch == nil {
		st.watch = read[Watch](s, endedFile)
	}
	if all := read[sessions](s, sessionsFile); all != nil {
		st.sessions = *all
	}
	return st
}

// change runs f under the lock, and saves what it leaves.
func (s store) change(ctx context.Context, f func(*state)) error {
	if err := os.MkdirAll(s.path(""), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(s.path(stateLock))
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	st, before := s.load(), s.load()
	f(st)
	var errs []error
	if st.running() == nil { // first, so that a full disk cannot keep a watch or its text alive
		if err := os.Remove(s.path(runningFile)); !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
	}
	if !reflect.DeepEqual(st.sessions, before.sessions) {
		errs = append(errs, credential.WriteSecret(s.path(sessionsFile), st.sessions))
	}
	if !reflect.DeepEqual(st.watch, before.watch) {
		name := endedFile
		if st.running() != nil {
			name = runningFile
		}
		errs = append(errs, credential.WriteSecret(s.path(name), st.watch))
	}
	return errors.Join(errs...)
}
