// Package recorder makes a recording on a workstation.
//
// Capture begins only in [Recorder.Record], which takes a person's consent and puts the indicator up first.
// The recorder asks the plane, and takes no orders from it: what the plane says can end capture, and never begin it.
//
// Sources put observations into a queue, and never wait. A sealer numbers them into a spool on disk, and a courier
// sends that to the plane. One process at a time holds the workstation's lock and does this. Others leave it a request,
// and wait for the lock: whoever gets that finishes whatever the last holder left undone.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// noticeEvery is how soon a request, an emergency stop or a free lock is noticed.
const noticeEvery = 200 * time.Millisecond

// A State is how a workstation's latest recording stands there.
type State string

// The states. The second group is unfinished.
const (
	Idle      State = "idle" // there has been none
	Stopped   State = "stopped"
	Discarded State = "discarded"
	Deleted   State = "deleted"

	Recording   State = "recording"
	Interrupted State = "interrupted" // its recorder died
	Sending     State = "sending"     // capture is over, and the plane does not have it all
	Discarding  State = "discarding"  // it is gone from here, and the plane has yet to hear
)

func (s State) unfinished() bool {
	return s == Recording || s == Interrupted || s == Sending || s == Discarding
}

// Status is the workstation's latest recording.
type Status struct {
	State        State    `json:"state"`
	Recording    string   `json:"recording,omitzero"`
	Ticket       string   `json:"ticket,omitzero"`
	Person       string   `json:"person,omitzero"`
	Applications []string `json:"applications,omitempty"`
	Pictures     bool     `json:"pictures,omitzero"`
	// Observations are those that the plane has, and Unsent those in the spool.
	Observations int64 `json:"observations"`
	Unsent       int64 `json:"unsent"`
	// Cause says why capture ended, if not because a person here asked.
	Cause string `json:"cause,omitzero"`
}

// A journal is what a recorder leaves for the next. Only the lock's holder writes it.
type journal struct {
	Status
	// Key makes the recording's ids, and is forgotten at its end.
	Key       string           `json:"key,omitzero"`
	Mailboxes []mailbox.Folder `json:"mailboxes,omitempty"`
	// Alive is when capture was last known to be going on.
	Alive api.Time `json:"alive,omitzero"`
}

// A Recorder is one workstation's.
type Recorder struct {
	Station *worker.Station
	// Options has the providers for readiness checks.
	Options worker.Options
	// Note tells the person of a trouble that the recorder is living with.
	Note func(string)
}

// A folder holds all that the recorder keeps.
type folder string

func folderIn(agentHome string) folder {
	return folder(filepath.Join(agentHome, worker.RecordingFolder))
}

func (r *Recorder) folder() folder { return folderIn(r.Station.Home()) }

func (f folder) journalFile() string { return filepath.Join(string(f), "journal.json") }
func (f folder) spool() string       { return filepath.Join(string(f), "spool") }

func (f folder) lock() (*flock.Flock, error) {
	return flock.New(filepath.Join(string(f), "lock"), flock.SetPermissions(0o600)), os.MkdirAll(string(f), 0o700)
}

func (f folder) read() (journal, error) {
	j := journal{Status: Status{State: Idle}}
	if err := credential.ReadSecret(f.journalFile(), &j); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return j, fmt.Errorf("%w; if it is damaged, remove it and run `fabric recording cancel RECORDING`", err)
	}
	return j, nil
}

// readAbandoned is read for a holder of the lock, who knows that no recorder is alive.
func (f folder) readAbandoned() (journal, error) {
	j, err := f.read()
	if j.State == Recording {
		j.State = Interrupted
	}
	return j, err
}

func (f folder) write(j journal) error { return credential.WriteSecret(f.journalFile(), j) }

// Status needs no plane.
func (r *Recorder) Status() (Status, error) {
	lock, err := r.folder().lock()
	if err != nil {
		return Status{}, err
	}
	defer lock.Close()
	read := r.folder().read
	if free, err := lock.TryRLock(); err != nil {
		return Status{}, err
	} else if free {
		read = r.folder().readAbandoned
	}
	j, err := read()
	return j.Status, err
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
