package recorder

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/recorder/spool"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

// spareSegments are kept for what is still on its way when a recording is found full, and for the word that it is.
const spareSegments = 4

// errUnsendable means that the plane will never take the rest of the spool.
var errUnsendable = errors.New("the rest cannot be sent")

// A refusal is a decision that asking again would only repeat.
type refusal struct {
	error
	decision api.Decision
}

func (r refusal) Unwrap() error { return r.error }

// Refused returns the plane's decision, if that is what an error of a [Recorder] comes from.
func Refused(err error) (api.Decision, bool) {
	r, ok := errors.AsType[refusal](err)
	return r.decision, ok
}

// unmet reports whether err is a refusal for one of these requirements.
func unmet(err error, ids ...string) bool {
	d, _ := Refused(err)
	return slices.ContainsFunc(d.Unmet, func(l api.Line) bool { return slices.Contains(ids, l.ID) })
}

// transient reports whether to try again.
func transient(err error) bool {
	return worker.Transient(err) && !errors.Is(err, errUnsendable) && !errors.As(err, new(refusal))
}

// ask returns a [refusal] unless the plane allows, or could not decide.
func (r *Recorder) ask(ctx context.Context, key string, action api.Action) (d api.Decision, err error) {
	err = r.Station.Call(ctx, func(ctx context.Context, c *api.Client) (err error) {
		d, err = c.DoOnce(ctx, key, action)
		return err
	})
	if err != nil || d.Verdict == api.Allow {
		return d, err
	}
	if d.Failure != "" {
		return d, program.Refusal(d)
	}
	return d, refusal{program.Refusal(d), d}
}

func (r *Recorder) state(ctx context.Context, id string) (rec record.RecordingState, err error) {
	err = r.Station.Call(ctx, func(ctx context.Context, c *api.Client) error { return c.RecordingState(ctx, id, &rec) })
	return rec, err
}

// A courier takes the spool to the plane. The plane's count is the only word on what has arrived,
// so a reply that is lost, or a crash, neither repeats an observation nor skips one.
type courier struct {
	*Recorder
	spool *spool.Spool
	// rec is the plane's record, as last heard.
	rec    record.RecordingState
	sentAt time.Time
}

func (r *Recorder) newCourier(rec record.RecordingState) (*courier, error) {
	s, err := spool.Open(r.folder().spool(), rec.Count)
	return &courier{Recorder: r, spool: s, rec: rec}, err
}

func erased(rec record.RecordingState) bool {
	return rec.State == record.Discarded || rec.State == record.Deleted
}

// closed reports whether the plane takes nothing more.
func closed(rec record.RecordingState) bool { return erased(rec) || rec.Drained }

func (c *courier) refresh(ctx context.Context) error {
	rec, err := c.state(ctx, c.rec.ID)
	if err != nil {
		return err
	}
	c.rec = rec
	return c.spool.Release(rec.Count)
}

func (c *courier) unsent() int64 { return max(0, c.spool.Last()-c.rec.Count) }

// due spaces segments ever wider, so that the longest recording has room. A full one need not wait.
func (c *courier) due() bool {
	room := time.Duration(max(1, c.rec.MaxSegments-spareSegments))
	pause := time.Second + 2*c.rec.Ends.Sub(c.rec.Started)/room*time.Duration(len(c.rec.Segments))/room
	waiting := c.spool.Segments()
	return waiting > 1 || waiting == 1 && time.Since(c.sentAt) >= pause
}

func (c *courier) full() bool {
	return len(c.rec.Segments)+c.spool.Segments() >= c.rec.MaxSegments-spareSegments
}

// send sends one segment, and reports whether there was one. The record must be fresh, and is so again afterwards.
func (c *courier) send(ctx context.Context) (sent bool, err error) {
	was := c.rec
	observations, err := c.spool.Next(was.Count)
	if errors.Is(err, spool.ErrBroken) {
		return false, fmt.Errorf("%w: %w", errUnsendable, err)
	}
	if observations = until(observations, was.Ends.Add(was.Late.Duration())); err != nil || len(observations) == 0 || closed(was) {
		return false, err
	}
	c.sentAt = time.Now()
	_, err = c.ask(ctx, rand.Text(), api.AppendRecording{Recording: was.ID, Observations: observations})
	if transient(err) {
		return false, err
	}
	if err := c.refresh(ctx); err != nil {
		return false, err
	}
	switch status := api.StatusOf(err); {
	case err == nil, c.rec.Count != was.Count, c.rec.State != was.State: // it was refused for what had just changed
		return true, nil
	case unmet(err, "recording", "consent", "consented", "room"), status == http.StatusBadRequest, status == http.StatusUnprocessableEntity:
		return false, fmt.Errorf("%w: %w", errUnsendable, err)
	}
	return false, err
}

// until cuts observations off at the first that is not before end.
func until(observations []api.JSON, end api.Time) []api.JSON {
	after := func(line api.JSON) bool {
		var o struct {
			At api.Time `json:"at"`
		}
		return json.Unmarshal(line, &o) == nil && o.At >= end
	}
	if n := len(observations); n == 0 || !after(observations[n-1]) {
		return observations
	}
	return observations[:slices.IndexFunc(observations, after)]
}
