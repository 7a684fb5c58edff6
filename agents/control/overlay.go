package control

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/worker"
)

const (
	stopButton = "Emergency stop"
	// haltEvery is how soon `fabric-agent stop` is noticed without the plane.
	haltEvery = 100 * time.Millisecond
)

// overlaid runs f with an overlay on the screen. Whatever on the workstation ends control ends f's context, and is then the error.
func (s *Session) overlaid(ctx context.Context, text string, f func(context.Context) error) error {
	overlay, err := desktop.Show(ctx, desktop.Banner{Text: text, Buttons: []string{stopButton}})
	if err != nil {
		return ending{OverlayLost, fmt.Errorf("live control needs its overlay, and %w", err)}
	}
	defer overlay.Close()
	ctx, end := context.WithCancelCause(ctx)
	done := make(chan error, 1)
	go func() {
		done <- f(ctx)
		end(nil)
	}()

	cause := s.attend(ctx, overlay)
	end(cause)
	// A click counts even if something else ended control first.
	if errors.Is(cause, errPressed) || len(overlay.Pressed()) > 0 {
		cause = s.emergencyStop(ctx)
	}
	if err := <-done; cause == nil {
		return err
	}
	return cause
}

var errPressed = errors.New("the overlay's emergency stop was pressed")

// attend returns what on the workstation ends control, or nil once ctx has ended.
func (s *Session) attend(ctx context.Context, overlay *desktop.Indicator) error {
	for looks := time.Tick(haltEvery); !s.station.Halted(); {
		select {
		case <-looks:
		case <-ctx.Done():
			return nil
		case <-overlay.Pressed():
			return errPressed
		case err := <-overlay.Lost():
			return ending{OverlayLost, fmt.Errorf("the overlay can no longer be seen: %w", err)}
		}
	}
	return s.stopped()
}

// emergencyStop does what `fabric-agent stop` does.
func (s *Session) emergencyStop(ctx context.Context) error {
	_ = recorder.Halt(s.station.Home()) // a recorder also sees the stop's own marker, which says if it cannot be written
	if _, err := worker.Stop(context.WithoutCancel(ctx), s.station.Home(), errPressed.Error(), s.options()); err != nil {
		return ending{EmergencyStop, fmt.Errorf("%w, but the agent is %w", errPressed, err)}
	}
	return s.stopped()
}

func (s *Session) stopped() error {
	return ending{EmergencyStop, fmt.Errorf("the emergency stop is on; only `fabric resume %s` on the plane lifts it", s.station.Self().Name)}
}
