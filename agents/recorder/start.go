package recorder

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/agents/recorder/consent"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

// busyWait is how long to wait for another recorder that is starting or finishing.
const busyWait = 30 * time.Second

// ErrAlready means that the ticket is being recorded by another process.
var ErrAlready = errors.New("it is already being recorded")

// A Request is what a person has chosen to record.
type Request struct {
	Ticket       string
	Applications []string
	// Projects are Unity's, besides those among the roots.
	Projects []string
	Consent  *consent.Given
}

// Record records until something ends that, of which the end of ctx is one, and returns once the plane has it all.
// It calls began once the sources are running.
func (r *Recorder) Record(ctx context.Context, req Request, began func(Status)) (Status, error) {
	req.Applications = slices.Compact(slices.Sorted(slices.Values(req.Applications)))
	lock, other, err := r.acquire(ctx, req.Ticket)
	if err != nil {
		return other, err
	}
	defer lock.Close()
	if err := r.folder().tidy(); err != nil {
		return Status{}, err
	}
	if r.Station.Halted() {
		return Status{}, program.Exit(program.ExitDenied, errors.New("this workstation's emergency stop is on; see `fabric-agent status`"))
	}
	roots, err := r.Station.Roots()
	if err != nil {
		return Status{}, err
	}

	indicator, err := desktop.Show(ctx, banner(req))
	if err != nil {
		return Status{}, fmt.Errorf("nothing was recorded, since %w", err)
	}
	defer indicator.Close()
	c := newCourse(ctx)
	defer c.end(ending{manner: discarding}) // all is done by then, and this ends attend
	go r.attend(ctx.Done(), c, indicator)

	s, err := r.begin(c, req)
	if err != nil {
		return Status{}, err
	}
	s.roots = roots
	return s.run(req, began, indicator.Close)
}

func banner(req Request) desktop.Banner {
	text := fmt.Sprintf("Fabric is recording %s for %.60s", strings.Join(req.Applications, ", "), api.Printable(req.Ticket))
	if req.Consent.Has(record.DisclosePictures) {
		text = strings.Replace(text, "recording", "recording, with pictures,", 1)
	}
	return desktop.Banner{Text: text, Buttons: []string{stopButton, discardButton}}
}

// acquire takes the lock, or returns what its holder is recording.
func (r *Recorder) acquire(ctx context.Context, ticket string) (*flock.Flock, Status, error) {
	lock, err := r.folder().lock()
	if err != nil {
		return nil, Status{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, busyWait)
	defer cancel()
	for tries := 0; ; tries++ {
		if locked, err := lock.TryLock(); locked || err != nil {
			return lock, Status{}, err
		}
		// At the first try the holder may be only a look at the status of a recorder that died.
		switch j, err := r.folder().read(); {
		case err != nil:
			return nil, Status{}, err
		case tries > 0 && j.State == Recording && j.Ticket == ticket:
			return nil, j.Status, ErrAlready
		case tries > 0 && j.State == Recording:
			return nil, j.Status, fmt.Errorf("this workstation is recording for %s, and makes one recording at a time; run `fabric-agent record stop` first", j.Ticket)
		case !sleep(ctx, noticeEvery):
			return nil, j.Status, errors.New("another recorder is starting or finishing on this workstation; see `fabric-agent record status`")
		}
	}
}

// begin has the plane start the recording, or name the one that a dead recorder left.
func (r *Recorder) begin(c *course, req Request) (*session, error) {
	left, err := r.leftover(c.capturing, req)
	if err != nil {
		return nil, err
	}
	var info api.Info
	err = r.Station.Call(c.capturing, func(ctx context.Context, client *api.Client) (err error) {
		info, err = client.Info(ctx)
		return err
	})
	if c.capturing.Err() != nil {
		return nil, errors.New("it was ended before it began, so nothing was recorded")
	} else if err != nil {
		return nil, fmt.Errorf("nothing was recorded: %w", err)
	}
	signed, err := req.Consent.Sign(record.Consent{Agent: r.Station.Self().Name, At: info.Time, Ticket: req.Ticket, Applications: req.Applications})
	if err != nil {
		return nil, err
	}

	// From here the plane may have a recording, so an ending waits to hear which.
	var d api.Decision
	var rec record.RecordingState
	var decided time.Time
	key := rand.Text()
	err = persist(context.WithoutCancel(c.keeping), func(ctx context.Context) (err error) {
		if decided.IsZero() {
			if d, err = r.ask(ctx, key, api.StartRecording{Sealed: api.Sealed{Evidence: signed}}); err != nil {
				return err
			}
			decided = time.Now()
		}
		rec, err = r.state(ctx, strings.TrimPrefix(d.Resource, record.KindRecording+"/"))
		return err
	})
	if transient(err) {
		return nil, fmt.Errorf("nothing was recorded: %w; run the same command again", err)
	} else if err != nil {
		return nil, err
	}

	if left.Recording != rec.ID {
		left = journal{Key: rand.Text()}
		if err := os.RemoveAll(r.folder().spool()); err != nil {
			return nil, err
		}
	}
	left.Status = Status{
		State: Recording, Recording: rec.ID, Ticket: req.Ticket, Person: rec.Requester,
		Applications: req.Applications, Pictures: req.Consent.Has(record.DisclosePictures), Observations: rec.Count,
	}
	// The monotonic clock stands still while the machine sleeps, and the wall clock can be set back.
	now := func() api.Time { return d.Time.Add(max(time.Since(decided), time.Since(decided.Round(0)))) }
	s := &session{course: c, journal: left, now: now}
	s.courier, err = r.newCourier(rec)
	return s, err
}

// leftover returns the journal of a recording that req goes on with, if there is one. Any other must be finished first.
func (r *Recorder) leftover(ctx context.Context, req Request) (journal, error) {
	j, err := r.folder().readAbandoned()
	if err != nil || !j.State.unfinished() {
		return journal{}, err
	}
	if err := r.folder().write(j); err != nil { // so that nobody takes this process for the one that died
		return j, err
	}
	rec, err := r.state(ctx, j.Recording)
	same := j.Ticket == req.Ticket && j.Person == req.Consent.Person.Name &&
		slices.Equal(j.Applications, req.Applications) && j.Pictures == req.Consent.Has(record.DisclosePictures)
	switch {
	case transient(err):
		return j, fmt.Errorf("nothing was recorded: %w", err)
	case err == nil && j.State == Interrupted && rec.State == record.Running && same:
		return j, nil
	case err == nil && closed(rec), j.State == Discarding:
		_, err := r.finish(ctx, j)
		return journal{}, err
	}
	return j, fmt.Errorf("the recording for %s is unfinished; keep it with `fabric-agent record stop`, or discard it with `fabric-agent record cancel`", j.Ticket)
}
