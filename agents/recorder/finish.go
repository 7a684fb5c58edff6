package recorder

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// patience is how long a command goes on asking a plane that is away. What it leaves undone, a repeat does.
	patience   = 4 * time.Second
	retryEvery = 500 * time.Millisecond
	// endWait is how long to wait for a recorder that makes no progress.
	endWait = 2 * time.Minute
)

// persist tries f until it has an outcome, or patience runs out.
func persist(ctx context.Context, f func(context.Context) error) error {
	for deadline := time.Now().Add(patience); ; {
		if err := f(ctx); !transient(err) || time.Now().After(deadline) || !sleep(ctx, retryEvery) {
			return err
		}
	}
}

// Stop ends the workstation's recording, whether or not its recorder is alive, and returns once the plane has it all.
// With none unfinished, it returns the latest.
func (r *Recorder) Stop(ctx context.Context) (Status, error) { return r.settle(ctx, stopRequest) }

// Cancel is [Recorder.Stop], but discards the recording here and on the plane. One that was finished before stays.
func (r *Recorder) Cancel(ctx context.Context) (Status, error) { return r.settle(ctx, cancelRequest) }

// settle asks any live recorder for an ending, waits for the lock, and does what is left.
func (r *Recorder) settle(ctx context.Context, request string) (Status, error) {
	lock, err := r.folder().lock()
	if err != nil {
		return Status{}, err
	}
	defer lock.Close()
	before, _ := r.folder().read() // capture must end even so
	for seen, deadline := before, time.Now().Add(endWait); ; {
		if locked, err := lock.TryLock(); err != nil {
			return Status{}, err
		} else if locked {
			break
		}
		// It is asked each time, since a recorder that is starting clears what it finds.
		if err := r.folder().request(request); err != nil {
			return Status{}, fmt.Errorf("STILL RECORDING: %w; press Stop on the indicator", err)
		}
		if j, _ := r.folder().read(); j.Observations != seen.Observations {
			seen, deadline = j, time.Now().Add(endWait)
		}
		if !sleep(ctx, noticeEvery) || time.Now().After(deadline) {
			return Status{}, errors.New("the recorder has been asked, and has yet to finish; see `fabric-agent record status`")
		}
	}

	j, err := r.folder().readAbandoned()
	if err := errors.Join(err, r.folder().tidy()); err != nil {
		return Status{}, err
	}
	switch {
	case request == cancelRequest && j.State.unfinished():
		j.State = Discarding
	case request == cancelRequest && before.State.unfinished() && j.State == Stopped:
		return j.Status, tooLate(j)
	case !j.State.unfinished():
		mailbox.Empty(j.Mailboxes) // of whatever came late
		return j.Status, nil
	}
	j, err = r.finish(ctx, j)
	return j.Status, err
}

func tooLate(j journal) error {
	return fmt.Errorf("the recording had just been stopped, and is kept; erase it with `fabric recording delete %s`", j.Recording)
}

// finish does what is left of a recording in which nothing is captured any more. The journal stays unfinished until all is done.
func (r *Recorder) finish(ctx context.Context, j journal) (journal, error) {
	mailbox.Empty(j.Mailboxes)
	if j.State == Discarding {
		return r.discard(ctx, j)
	}
	rec, err := r.deliver(ctx, &j)
	switch {
	case erased(rec):
		j.State = State(rec.State)
		return r.discard(ctx, j)
	case !rec.Drained:
		return j, errors.Join(fmt.Errorf("capture is over, but the plane does not have all of the recording: %w\n"+
			"It is kept on this disk. Send it with `fabric-agent record stop`, or drop it with `fabric-agent record cancel`", err), r.folder().write(j))
	}
	j.State = Stopped
	j, unforgotten := r.forget(j)
	return j, errors.Join(err, unforgotten)
}

// deliver sends the spool, and tells the plane that it is all. It returns the plane's record as last heard.
func (r *Recorder) deliver(ctx context.Context, j *journal) (rec record.RecordingState, err error) {
	if err = persist(ctx, func(ctx context.Context) (err error) { rec, err = r.state(ctx, j.Recording); return err }); err != nil || closed(rec) {
		j.Observations = max(j.Observations, rec.Count)
		return rec, err
	}
	c, err := r.newCourier(rec)
	if err != nil {
		return rec, err
	}
	if j.State == Interrupted {
		s := newSealer(nil, c.spool, nil)
		s.say(min(j.Alive, rec.Ends), died)
		if err := s.store(); err != nil {
			return rec, err
		}
		j.State, j.Cause = Sending, "its recorder had ended without a stop"
	}
	for sent := true; sent && err == nil; {
		j.Observations, j.Unsent = c.rec.Count, c.unsent()
		_ = r.folder().write(*j) // only to show progress
		err = persist(ctx, func(ctx context.Context) (err error) {
			if err = c.refresh(ctx); err == nil {
				sent, err = c.send(ctx)
			}
			return err
		})
	}
	var lost error
	if errors.Is(err, errUnsendable) { // what the plane has is still a recording
		lost, err = fmt.Errorf("%d observations are lost, since %w", c.unsent(), err), nil
		j.Cause = fmt.Sprintf("its last %d observations could not be sent", c.unsent())
	}
	if key := rand.Text(); err == nil && !closed(c.rec) {
		err = persist(ctx, func(ctx context.Context) error {
			if _, err := r.ask(ctx, key, api.StopRecording{Recording: j.Recording}); err != nil {
				return err
			}
			return c.refresh(ctx)
		})
	}
	j.Observations = c.rec.Count
	return c.rec, errors.Join(lost, err)
}

// discard erases what is here first, which needs no plane. Then it tells the plane, unless the journal's state came from there.
func (r *Recorder) discard(ctx context.Context, j journal) (journal, error) {
	cause := vault.Discarded
	if j.State == Deleted {
		cause = vault.Deleted
	}
	// The word comes first, so that no crash leaves a spool that a stop would send.
	unfinished := j
	unfinished.State, unfinished.Unsent = Discarding, 0
	written := r.folder().write(unfinished)
	if err := os.RemoveAll(r.folder().spool()); err != nil {
		return unfinished, errors.Join(written, err)
	}
	if _, err := vault.Shred(ctx, r.Station.Home(), r.Station.Self(), j.Recording, cause); err != nil {
		r.Note(fmt.Sprintf("The shredding of its pictures is unfinished: %v.", err))
	}

	if key := rand.Text(); j.State == Discarding {
		err := persist(ctx, func(ctx context.Context) error {
			rec, err := r.state(ctx, j.Recording)
			if j.State = Discarded; err == nil && erased(rec) {
				j.State = State(rec.State)
			} else if err == nil {
				_, err = r.ask(ctx, key, api.CancelRecording{Recording: j.Recording})
			}
			return err
		})
		switch {
		case unmet(err, "recording"):
			j.State = Stopped
			j, err := r.forget(j)
			return j, errors.Join(tooLate(j), err)
		case api.StatusOf(err) == http.StatusNotFound, errors.Is(err, worker.ErrRevoked): // there is nobody to tell
			r.Note(fmt.Sprintf("The plane could not be told: %v.", err))
		case err != nil:
			return unfinished, errors.Join(fmt.Errorf("the recording for %s is gone from this workstation, but the plane still has what was sent: %w\n"+
				"Run `fabric-agent record cancel` again", j.Ticket, err), r.folder().write(unfinished))
		}
	}
	j.Status = Status{State: j.State, Recording: j.Recording, Cause: j.Cause}
	return r.forget(j)
}

// forget leaves nothing of a finished recording but its status, and where its mailboxes were.
func (r *Recorder) forget(j journal) (journal, error) {
	mailbox.Empty(j.Mailboxes)
	j.Key, j.Unsent, j.Alive = "", 0, 0
	if err := os.RemoveAll(r.folder().spool()); err != nil {
		return j, err
	}
	return j, r.folder().write(j)
}
