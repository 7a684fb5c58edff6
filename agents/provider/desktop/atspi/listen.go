package atspi

import (
	"cmp"
	"context"

	"github.com/godbus/dbus/v5"
)

const objectEvents = "org.a11y.atspi.Event.Object"

// heard has the only events that are subscribed to: changes of these states. None carries text, as a window's own
// events do its title.
var heard = []string{"active", "focused", "showing", "checked", "pressed", "armed"}

// A Change is an object entering or leaving a state.
type Change struct {
	Object
	State string
	On    bool
}

// A Listener is told, in order, what happens on the bus. Its functions must not wait.
type Listener struct {
	// Joined and Left are called for every application, also those that are running already.
	Joined, Left func(application Object)
	// Changed is called for those that [Object.Subscribe] was called on.
	Changed func(Change)
}

// Listen returns when ctx ends, when accessibility is switched off, or when its bus goes.
func (b *Bus) Listen(ctx context.Context, l Listener) error {
	session, signals := make(chan *dbus.Signal), make(chan *dbus.Signal)
	b.session.Signal(session)
	b.conn.Signal(signals)
	err := cmp.Or(
		b.session.AddMatchSignalContext(ctx, dbus.WithMatchSender(launcher), dbus.WithMatchInterface(properties), dbus.WithMatchArg(0, status)),
		b.conn.AddMatchSignalContext(ctx, dbus.WithMatchSender(daemon), dbus.WithMatchMember("NameOwnerChanged")),
		b.conn.AddMatchSignalContext(ctx, dbus.WithMatchSender(registry), dbus.WithMatchMember("ChildrenChanged")),
	)
	for _, state := range heard {
		err = cmp.Or(err, ask(ctx, b.conn.Object(registry, "/org/a11y/atspi/registry"), registry+".RegisterEvent", "object:state-changed:"+state).Err)
	}
	if err != nil {
		return errGone
	}
	// It may have been switched off before the subscription.
	if err := b.permitted(ctx); err != nil {
		return err
	}

	known := map[string]Object{}
	survey := func() error {
		applications, err := b.Applications(ctx)
		for _, application := range applications {
			if _, ok := known[application.Owner]; !ok {
				known[application.Owner] = application
				l.Joined(application)
			}
		}
		return err
	}
	for err = survey(); err == nil; {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case s, open := <-session:
			if !open {
				return errGone
			}
			if switchedOff(s) {
				return errOff
			}
		case s, open := <-signals:
			if !open {
				return errGone
			}
			switch word, detail := arguments(s); s.Name {
			case objectEvents + ".StateChanged":
				l.Changed(Change{Object{b.conn, s.Sender, s.Path}, word, detail == int32(1)})
			case objectEvents + ".ChildrenChanged":
				err = survey()
			case daemon + ".NameOwnerChanged":
				if word == registry && detail != "" { // It had an owner, and the subscriptions went with that.
					return errGone
				}
				if application, ok := known[word]; ok && detail != "" {
					delete(known, word)
					l.Left(application)
				}
			}
		}
	}
	return err
}

func arguments(s *dbus.Signal) (word string, detail any) {
	if len(s.Body) < 2 {
		return "", nil
	}
	word, _ = s.Body[0].(string)
	return word, s.Body[1]
}

func switchedOff(s *dbus.Signal) bool {
	_, detail := arguments(s)
	changed, _ := detail.(map[string]dbus.Variant)
	return changed["IsEnabled"].Value() == false
}

// Subscribe has the bus pass on an application's changes. It passes on none of any other.
func (o Object) Subscribe(ctx context.Context) error {
	return o.match(ctx, o.conn.AddMatchSignalContext)
}

// Unsubscribe undoes that. The bus bounds how many subscriptions a connection has.
func (o Object) Unsubscribe(ctx context.Context) error {
	return o.match(ctx, o.conn.RemoveMatchSignalContext)
}

func (o Object) match(ctx context.Context, change func(context.Context, ...dbus.MatchOption) error) (err error) {
	for _, state := range heard {
		err = cmp.Or(err, change(ctx, dbus.WithMatchSender(o.Owner), dbus.WithMatchInterface(objectEvents),
			dbus.WithMatchMember("StateChanged"), dbus.WithMatchArg(0, state)))
	}
	return err
}
