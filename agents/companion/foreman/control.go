package foreman

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/program"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// planeWait is what a person waits for a plane that says nothing.
const planeWait = 10 * time.Second

// A Request is for a watch of the repository that Dir is in.
type Request struct {
	Dir, Goal, Instructions string
	Checks                  []string
	EachTurn, RecordOnly    bool
}

// Start begins a watch. Nothing of the request leaves the workstation unless consent, which is shown where its
// text would go, returns nil.
func Start(ctx context.Context, h home.Home, r Request, consent func(Status) error) (*Status, error) {
	s := store{h}
	tree, err := worktree.Look(ctx, r.Dir)
	if err != nil {
		return nil, err
	}
	c, err := h.Client()
	if err != nil {
		return nil, err
	}
	w := &Watch{Salt: rand.Text(), Status: Status{
		Goal: clean(r.Goal), Instructions: clean(r.Instructions), Root: tree.Root, Server: c.Server, Deliver: !r.RecordOnly, EachTurn: r.EachTurn,
	}}
	for _, check := range r.Checks {
		w.Checks = append(w.Checks, clean(check))
	}
	asking, cancel := context.WithTimeout(ctx, planeWait)
	defer cancel()
	if w.Assessor, err = c.Assessor(asking); err != nil {
		return nil, err
	}
	if err := consent(w.Status); err != nil {
		return nil, err
	}

	ctx, cancel = context.WithTimeout(ctx, planeWait)
	defer cancel()
	if err := s.tidy(ctx, c); err != nil {
		return nil, err
	}
	d, err := c.Do(ctx, api.StartWatch{
		Repository: tree.Name, Consent: w.Assessor, Deliver: w.Deliver, EachTurn: w.EachTurn,
		Brief: &api.WatchBrief{Goal: w.Goal, Checks: w.Checks, Instructions: w.Instructions, Salt: w.Salt},
	})
	if err != nil {
		return nil, err
	} else if err := program.Refusal(d); err != nil {
		return nil, err
	}
	w.ID, w.Since = d.ID, api.At(time.Now())
	if err := s.keep(ctx, c, w); err != nil {
		w.tell(ctx, h)
		return nil, err
	}
	return &w.Status, nil
}

// keep saves a watch that the plane has started, with the limits that it set.
func (s store) keep(ctx context.Context, c *api.Client, w *Watch) error {
	started, err := s.onPlane(ctx, c, w.ID)
	if err != nil {
		return err
	} else if started == nil {
		return errors.New("another watch replaced this one as it started")
	}
	w.Limits = started.Limits
	return s.change(ctx, func(st *state) {
		if st.watch = w; st.sessions == nil {
			st.sessions = sessions{} // with that file, prompts are named from now on
		}
	})
}

// tidy ends, on the plane, a watch that ended here while the plane could not be told.
func (s store) tidy(ctx context.Context, c *api.Client) error {
	w, _, err := s.current(ctx)
	if err != nil || w == nil || w.Ended == 0 {
		return err
	}
	left, err := s.onPlane(ctx, c, w.ID)
	if err == nil && left != nil && left.State == record.Active {
		_, err = c.Do(ctx, w.stop()) // if that is denied, so is the start, which says why
	}
	return err
}

// onPlane returns the identity's latest watch, or nil if there is none or it has another id than one that is given.
func (s store) onPlane(ctx context.Context, c *api.Client, id string) (*record.Watch, error) {
	identity, err := s.Identity()
	if err != nil {
		return nil, err
	}
	var w record.Watch
	err = c.Get(ctx, record.KindWatch, identity.Name, &w)
	if err != nil && api.StatusOf(err) != http.StatusNotFound {
		return nil, err
	} else if w.Principal != identity.Name || id != "" && w.Watch != id { // a name may be the start of another's
		return nil, nil
	}
	return &w, nil
}

// current returns the watch that runs, or the last, or nil. It ends one whose time is up.
func (s store) current(ctx context.Context) (w *Watch, expired bool, err error) {
	if !s.has(runningFile) {
		return s.load().watch, false, nil
	}
	err = s.change(ctx, func(st *state) {
		w, expired = st.watch, st.running() != nil && st.watch.expire(api.At(time.Now()))
	})
	return w, expired, err
}

// Look returns the status of the watch that runs, or of the last, or nil. It needs no plane.
func Look(ctx context.Context, h home.Home) (*Status, error) {
	w, expired, err := store{h}.current(ctx)
	if err != nil || w == nil {
		return nil, err
	}
	if expired {
		w.tell(ctx, h)
	}
	return &w.Status, nil
}

// Stopped is what [Stop] did.
type Stopped struct {
	// Watch is empty if none was running.
	Watch string `json:"watch"`
	// Untold is why the plane may still take a watch for running.
	Untold string `json:"untold,omitzero"`
}

// Stop ends the watch here, whatever becomes of the plane, and then whichever the plane has for this identity.
func Stop(ctx context.Context, h home.Home) (stopped Stopped, err error) {
	s := store{h}
	if s.has(runningFile) {
		err = s.change(ctx, func(st *state) {
			if w := st.running(); w != nil {
				w.abandon(api.At(time.Now()), StepStop, "it was stopped")
				stopped.Watch, s.Server = w.ID, w.Server
			}
		})
	}
	if err != nil {
		return stopped, err
	}
	if id, err := s.stopOnPlane(ctx); err != nil && !errors.Is(err, home.ErrNotJoined) {
		stopped.Untold = err.Error()
	} else if stopped.Watch == "" {
		stopped.Watch = id
	}
	return stopped, nil
}

func (s store) stopOnPlane(ctx context.Context) (id string, err error) {
	ctx, cancel := context.WithTimeout(ctx, planeWait)
	defer cancel()
	c, err := s.Client()
	if err != nil {
		return "", err
	}
	w, err := s.onPlane(ctx, c, "")
	if err != nil || w == nil || w.State != record.Active {
		return "", err
	}
	d, err := c.Do(ctx, api.StopWatch{Watch: w.Watch})
	if err == nil && d.Verdict != api.Allow {
		err = denial(d)
	}
	return w.Watch, err
}
