package desktop

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/agents/provider/desktop/atspi"
)

// backlog is how many of an application's changes may wait while it is slow to answer. More are dropped.
const backlog = 1024

// observeATSPI follows each application in a goroutine of its own, so that one that hangs holds up no other.
func observeATSPI(ctx context.Context, applications []string, saw func(Sight)) error {
	var followers sync.WaitGroup
	defer followers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	bus, err := atspi.Connect(ctx)
	if err != nil {
		return err
	}

	var turn sync.Mutex
	tell := func(s Sight) {
		turn.Lock()
		defer turn.Unlock()
		if ctx.Err() == nil {
			saw(s)
		}
	}
	changes := map[string]chan atspi.Change{}
	return bus.Listen(ctx, atspi.Listener{
		Joined: func(root atspi.Object) {
			own := make(chan atspi.Change, backlog)
			changes[root.Owner] = own
			followers.Go(func() {
				if name, listed := root.Among(ctx, applications); listed {
					(&follower{root: root, name: name, saw: tell, dialogs: map[atspi.Object]bool{}}).follow(ctx, own)
				}
			})
		},
		Left: func(root atspi.Object) {
			close(changes[root.Owner])
			delete(changes, root.Owner)
		},
		Changed: func(c atspi.Change) {
			select {
			case changes[c.Owner] <- c:
			default:
			}
		},
	})
}

// A follower turns one application's changes of state into sights.
type follower struct {
	root atspi.Object
	name string
	saw  func(Sight)

	silent    bool
	focus     atspi.Object
	focusRole string
	// dialogs has those that are open, so that coming back to one is not opening it.
	dialogs map[atspi.Object]bool
}

func (f *follower) follow(ctx context.Context, changes <-chan atspi.Change) {
	if f.root.Subscribe(ctx) != nil {
		return
	}
	defer f.root.Unsubscribe(ctx) //nolint:errcheck // it fails only if the bus has gone
	f.tell(Sight{Kind: Answering})
	// It may have come to the front before the subscription.
	windows, err := f.root.Children(ctx)
	f.answered(err)
	for _, window := range windows {
		if states, _ := window.States(ctx); states.Has(atspi.Active) {
			f.take(ctx, atspi.Change{Object: window, State: "active", On: true})
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case c, open := <-changes:
			if !open {
				f.tell(Sight{Kind: Left})
				return
			}
			f.take(ctx, c)
		}
	}
}

func (f *follower) take(ctx context.Context, c atspi.Change) {
	inMenu := strings.HasSuffix(f.focusRole, "menu item")
	switch {
	case c.State == "showing":
		if !c.On {
			delete(f.dialogs, c.Object)
		}
		return
	case c.State == "checked" && (c.Object == f.focus || inMenu):
	case c.State == "checked", !c.On:
		return
	}
	role, err := c.Role(ctx)
	if !f.answered(err) {
		return
	}
	sight := func(kind Kind) Sight { return Sight{Kind: kind, Role: role, Object: string(c.Path)} }
	switch c.State {
	case "focused":
		f.focus, f.focusRole = c.Object, role
		f.tell(sight(Focused))
	case "active":
		dialog := slices.Contains(atspi.Dialogs, role)
		if dialog && !f.dialogs[c.Object] {
			f.dialogs[c.Object] = true
			f.tell(sight(Used))
		}
		if dialog || role == "frame" || role == "window" {
			s := sight(Fronted)
			if s.Outline, err = outline(ctx, f.root, c.Object); f.answered(err) {
				f.tell(s)
			}
		}
	case "checked":
		// Applications tick things by themselves too. A person's doing is where the focus is.
		if c.Object == f.focus || role == "check menu item" {
			f.tell(sight(Used))
		}
	case "pressed", "armed":
		if strings.HasSuffix(role, " button") { // A menu item is armed by passing over it.
			f.tell(sight(Used))
		}
	}
}

// answered reports whether a question was, and tells when the application falls silent or speaks again.
func (f *follower) answered(err error) bool {
	switch silent := errors.Is(err, atspi.ErrSilent); {
	case silent && !f.silent:
		f.silent = true
		f.tell(Sight{Kind: Silent})
	case err == nil && f.silent:
		f.silent = false
		f.tell(Sight{Kind: Answering})
	}
	return err == nil
}

func (f *follower) tell(s Sight) {
	s.Application, s.Instance = f.name, f.root.Owner
	f.saw(s)
}

// outline passes over what vanishes meanwhile, and stops at the first question that is not answered.
func outline(ctx context.Context, root, front atspi.Object) (Outline, error) {
	o := Outline{Roles: map[string]int{}}
	windows, err := root.Children(ctx)
	if err != nil {
		return o, err
	}
	windows = windows[:min(len(windows), maxOutline)]
	queue := append(slices.Clone(windows), front)
	for i := 0; i < len(queue) && i < len(windows)+maxOutline; i++ {
		var role string
		var children []atspi.Object
		states, err := queue[i].States(ctx)
		if states.Has(atspi.Showing) {
			role, err = queue[i].Role(ctx)
		}
		switch {
		case err != nil || role == "":
		case i < len(windows):
			o.Windows++
			o.Modal = o.Modal || states.Has(atspi.Modal)
			if slices.Contains(atspi.Dialogs, role) {
				o.Dialogs++
			}
		default:
			o.Controls++
			o.Roles[role]++
			if role != "menu" && !states.Has(atspi.ManagesDescendants) {
				children, err = queue[i].Children(ctx)
			}
		}
		if errors.Is(err, atspi.ErrSilent) {
			return o, err
		}
		queue = append(queue, children...)
	}
	return o, nil
}
