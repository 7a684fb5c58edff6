// Package pictures keeps redacted frames of an allow-listed application's window, for a person to review.
//
// It reads only the active window, and only the parts of it that no other window covers. Pixels are averaged into a
// mosaic as they arrive, and nothing finer is kept, even in memory. An observation names a frame in the vault and says
// roughly how much changed, and where. It supplies no verb, argument, name or coordinate.
package pictures

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

const (
	// backlog is a minute of samples, so that sampling does not wait for a slow disk.
	backlog = 60
	// maxWindows bounds the windows whose last settled look is remembered.
	maxWindows = 64
)

// Watch takes pictures until ctx ends, and puts nothing into q or v once it has returned.
// It reports each application's health into q. After a failure it only waits.
func Watch(ctx context.Context, q *feed.Queue, applications []string, v *vault.Vault) {
	clock := time.NewTicker(time.Second)
	defer clock.Stop()
	watch(ctx, q, applications, v, clock.C)
}

// watch takes a sample at each tick.
func watch(ctx context.Context, q *feed.Queue, applications []string, v *vault.Vault, ticks <-chan time.Time) {
	w := &watcher{q: q, vault: v, health: map[string]observe.Condition{}, windows: map[string]*history{}}
	for _, application := range applications {
		w.report(application, observe.Waiting, "")
	}
	err := w.run(ctx, applications, ticks)
	for _, application := range applications {
		if err != nil {
			w.report(application, observe.Failed, err.Error())
		} else if w.health[application] != observe.Failed {
			w.report(application, observe.Ended, "")
		}
	}
	<-ctx.Done()
}

// A sample is one look at the active window of a listed application.
type sample struct {
	application string
	window      uint32
	mosaic      *mosaic
	failure     string // of this application alone
}

type watcher struct {
	q       *feed.Queue
	vault   *vault.Vault
	health  map[string]observe.Condition
	windows map[string]*history
}

// run returns nil when ctx ends, or else why there can be no more pictures. Its error names no path.
func (w *watcher) run(ctx context.Context, applications []string, ticks <-chan time.Time) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// The camera is not waited for, since an X server that hangs must not hold up a stop.
	samples, failed := make(chan sample, backlog), make(chan error, 1)
	go func() { failed <- film(ctx, applications, ticks, samples) }()
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failed:
			return err
		case s := <-samples:
			if err := w.take(s); err != nil {
				return err
			}
		}
	}
}

func (w *watcher) report(application string, condition observe.Condition, cause string) {
	if w.health[application] != condition {
		w.health[application] = condition
		w.q.Put(observe.Reporting(application, observe.Pictures, condition, cause))
	}
}

func (w *watcher) take(s sample) error {
	if s.failure != "" {
		w.report(s.application, observe.Failed, s.failure)
		return nil
	}
	id := w.q.ID("picture", s.application, fmt.Sprint(s.window))
	h := w.windows[id]
	if h == nil {
		if len(w.windows) == maxWindows {
			clear(w.windows)
		}
		h = new(history)
		w.windows[id] = h
	}
	before := h.add(s.mosaic)
	if h.settled != nil {
		w.report(s.application, observe.Working, "")
	}
	if before == nil {
		return nil
	}
	return w.keep(id, s, before)
}

// state is all that an observation says of a frame.
type state struct {
	Frame   string `json:"frame"`
	Changed int    `json:"changed,omitzero"`
	Area    string `json:"area,omitzero"`
}

func (w *watcher) keep(id string, s sample, before *mosaic) error {
	ids, err := w.vault.Put(before.png(), s.mosaic.png())
	if err != nil {
		return unkept(err)
	}
	d := compare(before, s.mosaic)
	was, err1 := api.Marshal(state{Frame: ids[0]})
	is, err2 := api.Marshal(state{Frame: ids[1], Changed: d.percent(), Area: d.area()})
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	w.q.PutChange(was, observe.Observation{
		Application: s.application, Source: observe.Pictures, Kind: observe.Changed,
		Subject: observe.Subject{Type: "window", ID: id},
		State:   is, Change: new(observe.Change),
	})
	return nil
}

// unkept words a vault's error for the plane, which is told no path on the workstation.
func unkept(err error) error {
	switch {
	case errors.Is(err, vault.ErrFull):
		return fmt.Errorf("%w, and is full; record the rest of the job separately", vault.ErrFull)
	case errors.Is(err, vault.ErrNone), errors.Is(err, vault.ErrExpired), errors.Is(err, vault.ErrNoKey):
		return errors.New("the vault was shredded, has expired or has lost its key; start another recording for more pictures")
	default:
		return errors.New("the vault cannot be written; check the disk that holds the agent's home")
	}
}
