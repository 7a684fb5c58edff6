package recorder

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fabric-intelligence/fabric/agents/desktop"
)

// A manner is how much an ending spares. Each spares less than the one before.
type manner int

const (
	orderly    manner = iota // the sources may finish what they are in the middle of
	abrupt                   // nothing more is observed, and what there is is kept
	discarding               // nothing is kept
)

// An ending is why capture is over.
type ending struct {
	manner manner
	// cause is empty if a person here asked.
	cause string
	// fault is set if nobody chose it.
	fault bool
}

func (e ending) Error() string { return e.cause }

// A course is a recording's way to its end. Each context ends no later than the next, and a later ending can only hasten it.
type course struct {
	capturing, patient, keeping context.Context

	cancel [discarding + 1]context.CancelCauseFunc
}

// newCourse does not end with ctx, since that only asks for a stop.
func newCourse(ctx context.Context) *course {
	c := new(course)
	c.keeping, c.cancel[discarding] = context.WithCancelCause(context.WithoutCancel(ctx))
	c.patient, c.cancel[abrupt] = context.WithCancelCause(c.keeping)
	c.capturing, c.cancel[orderly] = context.WithCancelCause(c.patient)
	return c
}

func (c *course) end(e ending) { c.cancel[e.manner](e) }

// ending returns the first.
func (c *course) ending() ending {
	e, _ := errors.AsType[ending](context.Cause(c.capturing))
	return e
}

// The indicator's buttons.
const (
	stopButton    = "Stop"
	discardButton = "Discard"
)

// requests are what another process can ask for, each by an empty file of that name.
var requests = map[string]ending{
	stopRequest:   {},
	haltRequest:   {manner: abrupt, cause: "the workstation's emergency stop was used"},
	cancelRequest: {manner: discarding},
}

const (
	stopRequest   = "stop"
	haltRequest   = "halt"
	cancelRequest = "cancel"
)

func (f folder) request(name string) error {
	return os.WriteFile(filepath.Join(string(f), name), nil, 0o600)
}

func (f folder) requested(name string) bool {
	_, err := os.Lstat(filepath.Join(string(f), name))
	return err == nil
}

// tidy removes what was left for, or by, an earlier recorder. The caller holds the lock.
func (f folder) tidy() (err error) {
	for name := range requests {
		err = errors.Join(err, os.RemoveAll(filepath.Join(string(f), name)))
	}
	// A recorder that was killed may have been writing its journal, which has the recording's key.
	unfinished, _ := fs.Glob(os.DirFS(string(f)), ".new-*") // the pattern is sound
	for _, name := range unfinished {
		err = errors.Join(err, os.RemoveAll(filepath.Join(string(f), name)))
	}
	return err
}

// Halt is the emergency stop's part here: it ends any capture in an agent's home, without waiting. What was recorded is kept.
func Halt(agentHome string) error {
	if err := folderIn(agentHome).request(haltRequest); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// attend ends the course at whatever on this workstation asks for that, until nothing is left to end.
func (r *Recorder) attend(interrupted <-chan struct{}, c *course, indicator *desktop.Indicator) {
	looks := time.NewTicker(noticeEvery)
	defer looks.Stop()
	for {
		select {
		case <-c.keeping.Done():
			return
		case <-interrupted:
			interrupted = nil
			c.end(requests[stopRequest])
		case err := <-indicator.Lost():
			r.Note("The indicator is lost: " + err.Error())
			c.end(ending{manner: abrupt, fault: true, cause: "the indicator could no longer be seen, so capture ended; what came before is kept"})
		case button := <-indicator.Pressed():
			c.end(requests[map[string]string{stopButton: stopRequest, discardButton: cancelRequest}[button]])
		case <-looks.C:
			for name, e := range requests {
				if r.folder().requested(name) || name == haltRequest && r.Station.Halted() {
					c.end(e)
				}
			}
		}
	}
}
