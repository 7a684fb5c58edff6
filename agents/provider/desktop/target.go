package desktop

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider/desktop/atspi"
)

const (
	// settleTimeout is how long a window manager or an application has to do what was asked.
	settleTimeout = 10 * time.Second
	settleEvery   = 25 * time.Millisecond
)

// inert has the roles that change nothing by taking the focus. An entry would select its text, and a list its first row.
var inert = []string{"page tab list", "scroll pane", "panel", "drawing area", "document frame", "document web"}

// A target is a window, or an item of its parent.
type target struct {
	atspi.Object
	parent atspi.Object
	window bool
	// found is whether it was current when it was matched.
	found bool
}

func (t target) state() atspi.States {
	if t.window {
		return atspi.Active
	}
	return atspi.Selected
}

func (t target) current(ctx context.Context) bool {
	states, _ := t.States(ctx)
	return states.Has(t.state())
}

func (t target) turnTo(ctx context.Context) error {
	if !t.window {
		return t.parent.Select(ctx, t.Object)
	}
	// GTK's windows do not take the focus themselves, and come forward when something in them does.
	queue := []atspi.Object{t.Object}
	for i := 0; i < len(queue) && i < maxSearched; i++ {
		states, _ := queue[i].States(ctx)
		role, err := queue[i].Role(ctx)
		if errors.Is(err, atspi.ErrSilent) {
			return err
		}
		if i > 0 && !states.Has(atspi.Visible) || slices.Contains(closed, role) || states.Has(atspi.ManagesDescendants) {
			continue
		}
		if i == 0 || states.Has(atspi.Focusable|atspi.Sensitive) && (slices.Contains(inert, role) || states.Has(atspi.MultiLine)) {
			if err := queue[i].Focus(ctx); !errors.Is(err, atspi.ErrDeclined) {
				return err
			}
		}
		children, _ := queue[i].Children(ctx)
		queue = append(queue, children...)
	}
	return atspi.ErrDeclined
}

// settle gives it time to become current.
func (t target) settle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, settleTimeout)
	defer cancel()
	for !t.current(ctx) && ctx.Err() == nil {
		time.Sleep(settleEvery)
	}
}
