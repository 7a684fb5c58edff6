// Package control is live control of a workstation: a person's leave for one rehearsal to run in one sandbox.
//
// It lasts while this process holds the [lock] under the plane's fence, and it holds that only while
// an overlay is on the screen. It runs nothing itself: the agent offers the sandbox as a root meanwhile.
package control

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/agents/recorder/consent"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

// An Ending is why control is over.
type Ending string

// The endings.
const (
	RunEnded      Ending = "run_ended"
	Expired       Ending = "expired"
	Interrupted   Ending = "interrupted"
	OverlayLost   Ending = "overlay_lost"
	EmergencyStop Ending = "emergency_stop"
	Fault         Ending = "error"
)

// An ending is the cause with which a session's context ends.
type ending struct {
	kind Ending
	error
}

// A Status is how far control has come.
type Status struct {
	Sandbox string `json:"sandbox"`
	Folder  string `json:"folder"`
	// Decision is the plane's, and Fence and Root are set once that has allowed it.
	Decision *api.Decision `json:"decision,omitzero"`
	Fence    int64         `json:"fence,omitzero"`
	Root     string        `json:"root,omitzero"`
	// Offered is whether the plane has heard of the root from the agent.
	Offered  bool         `json:"offered"`
	Run      string       `json:"run,omitzero"`
	RunState record.State `json:"run_state,omitzero"`
	Ended    Ending       `json:"ended,omitzero"`
	Cause    string       `json:"cause,omitzero"`
}

// A Session is one control of one sandbox.
type Session struct {
	station *worker.Station
	consent *consent.Given
	status  Status
}

// Open returns a session if the workstation is fit for one. It changes nothing.
func Open(ctx context.Context, station *worker.Station, sandbox string) (*Session, error) {
	folder, err := station.Sandbox(sandbox)
	if err != nil {
		return nil, err
	}
	s := &Session{station: station, status: Status{Sandbox: sandbox, Folder: folder}}
	stop, err := worker.ReadStop(ctx, station.Home(), s.options())
	if err != nil {
		return nil, err
	}
	if err := stop.Err(); err != nil {
		return nil, program.Exit(program.ExitDenied, fmt.Errorf("the agent is %w", err))
	}
	return s, station.Ready()
}

func (s *Session) options() worker.Options { return worker.Options{Server: s.station.Self().Server} }

// Hold takes control, calls began, and returns once that is over, of which the end of ctx is one way.
// An error means that the plane gave no fence. All that follows one is in the status.
func (s *Session) Hold(ctx context.Context, given *consent.Given, began func(Status)) (Status, error) {
	s.consent = given
	l, err := lock.Take(s.station.Home())
	if err != nil {
		return s.status, err
	}
	defer func() { _ = l.Release() }() // failing that, it goes with the process

	// A sandbox is controlled once, so it is not spent until an overlay has been seen to work.
	err = s.overlaid(ctx, "Fabric is asking for live control in "+s.status.Sandbox, s.ask)
	if d := s.status.Decision; d == nil || d.Verdict != api.Allow {
		return s.status, fmt.Errorf("control was not taken: %w", err)
	}
	if err == nil {
		text := fmt.Sprintf("Fabric has live control in %s, under fence %d", s.status.Sandbox, s.status.Fence)
		err = s.overlaid(ctx, text, func(ctx context.Context) error { return s.live(ctx, l, began) })
	}

	e, known := errors.AsType[ending](err)
	if ctx.Err() != nil && (!known || e.kind == OverlayLost) {
		e = ending{Interrupted, errors.New("it was interrupted")}
	} else if !known {
		e = ending{Fault, err}
	}
	s.status.Ended, s.status.Cause = e.kind, e.Error()
	if s.status.RunState == record.Running {
		s.stopRun(ctx)
	}
	return s.status, nil
}

// ask has the plane issue a fence.
func (s *Session) ask(ctx context.Context) error {
	var d api.Decision
	err := s.station.Call(ctx, func(ctx context.Context, c *api.Client) error {
		info, err := c.Info(ctx)
		if err != nil {
			return err
		}
		signed, err := s.consent.Sign(record.Consent{Agent: s.station.Self().Name, At: info.Time, Sandbox: s.status.Sandbox})
		if err != nil {
			return err
		}
		d, err = c.DoOnce(ctx, signed.Digest.Hex(), api.ControlSandbox{Sandbox: s.status.Sandbox, Sealed: api.Sealed{Evidence: signed}})
		return err
	})
	if err != nil {
		return err
	}
	if s.status.Decision = &d; d.Verdict != api.Allow {
		return program.Refusal(d)
	}
	sandbox, err := watch[record.Sandbox](ctx, s.asPerson, record.KindSandbox, s.status.Sandbox, 0)
	if err == nil {
		s.status.Fence, s.status.Root = sandbox.Fence, record.RehearsalRoot(sandbox.Fence)
	}
	return err
}

// live publishes the fence until there is a reason not to, and returns that.
func (s *Session) live(ctx context.Context, l *lock.Lock, began func(Status)) error {
	if err := l.Publish(lock.Hold{Fence: s.status.Fence, Folder: s.status.Folder}); err != nil {
		return err
	}
	var watchers sync.WaitGroup
	defer watchers.Wait()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	// The lock goes first, whatever the rest is waiting for.
	watchers.Go(func() {
		<-ctx.Done()
		_ = l.Release() // Hold tries again
	})
	offered, offers := context.WithTimeout(ctx, offerWait)
	defer offers()
	root := s.status.Root
	watchers.Go(func() { end(s.watchAgent(ctx, root, offers)) })

	if <-offered.Done(); ctx.Err() == nil {
		s.status.Offered = errors.Is(offered.Err(), context.Canceled)
		began(s.status)
		end(s.follow(ctx))
	}
	return context.Cause(ctx)
}
