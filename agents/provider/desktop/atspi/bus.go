// Package atspi is a client of Linux's accessibility bus, for navigation and for a recording's context.
// It has no call that reads text, a value or a position, and none that presses or types.
package atspi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

// callTimeout is how long an application may take over one question, which a healthy one answers in a millisecond.
const callTimeout = 3 * time.Second

const (
	launcher     = "org.a11y.Bus"
	launcherPath = "/org/a11y/bus"
	status       = "org.a11y.Status"
	registry     = "org.a11y.atspi.Registry"
	rootPath     = "/org/a11y/atspi/accessible/root"
	daemon       = "org.freedesktop.DBus"
	properties   = "org.freedesktop.DBus.Properties"
)

var (
	errOff  = errors.New("accessibility is switched off on this desktop; switch it on, as with `gsettings set org.gnome.desktop.interface toolkit-accessibility true`")
	errGone = errors.New("the desktop's accessibility bus has gone; log in to the desktop again")
)

// A Bus is a connection. It is safe for concurrent use.
type Bus struct {
	session, conn *dbus.Conn
}

// Connect fails unless the desktop has accessibility switched on, which it leaves to the person. The connection ends with ctx.
func Connect(ctx context.Context) (_ *Bus, err error) {
	b := new(Bus)
	options := func() []dbus.ConnOption {
		return []dbus.ConnOption{dbus.WithContext(ctx), dbus.WithSignalHandler(dbus.NewSequentialSignalHandler())}
	}
	if b.session, err = dbus.SessionBusPrivateNoAutoStartup(options()...); err != nil {
		return nil, errors.New("the desktop's session bus does not answer; run this in a terminal on the workstation's desktop")
	}
	defer func() {
		if err != nil {
			b.session.Close()
		}
	}()
	var address string
	if err = b.session.Auth(nil); err == nil {
		err = b.session.Hello()
	}
	if err == nil {
		err = b.permitted(ctx)
	}
	if err == nil {
		err = ask(ctx, b.session.Object(launcher, launcherPath), launcher+".GetAddress").Store(&address)
	}
	if err == nil {
		b.conn, err = dbus.Connect(address, options()...)
	}
	switch {
	case err == nil:
		return b, nil
	case errors.Is(err, errOff):
		return nil, err
	}
	return nil, errors.New("the desktop's accessibility bus does not answer; install at-spi2-core, and log in again")
}

func (b *Bus) permitted(ctx context.Context) error {
	var on bool
	err := ask(ctx, b.session.Object(launcher, launcherPath), properties+".Get", status, "IsEnabled").Store(&on)
	if err == nil && !on {
		return errOff
	}
	return err
}

// Close ends the connection, and with it what was subscribed to.
func (b *Bus) Close() {
	b.conn.Close()
	b.session.Close()
}

// Applications returns the root of each that is running. It asks only the registry.
func (b *Bus) Applications(ctx context.Context) ([]Object, error) {
	all, err := Object{b.conn, registry, rootPath}.Children(ctx)
	if err != nil {
		return nil, fmt.Errorf("the desktop's accessibility registry does not answer: %w", err)
	}
	return all, nil
}

// Among returns which of some names an application has, as its executable's or its own, in any case. It asks the
// application nothing but its name, and that only if it must. One that is busy starting is waited for until ctx ends.
func (o Object) Among(ctx context.Context, names []string) (name string, ok bool) {
	find := func(own string) int {
		return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, own) })
	}
	var pid uint32
	i := -1
	if ask(ctx, o.conn.BusObject(), daemon+".GetConnectionUnixProcessID", o.Owner).Store(&pid) == nil {
		if executable, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid)); err == nil {
			i = find(filepath.Base(executable))
		}
	}
	if i < 0 && o.remote().CallWithContext(ctx, properties+".Get", 0, accessible, "Name").Store(&name) == nil {
		i = find(name)
	}
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// ErrSilent means that an application did not answer in time.
var ErrSilent = errors.New("it is not answering")

// ask makes a call. The words of an application's error are left out, since they could quote anything.
func ask(ctx context.Context, o dbus.BusObject, method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, ErrSilent)
	defer cancel()
	call := o.CallWithContext(ctx, method, 0, args...)
	switch {
	case call.Err == nil:
		return call
	case ctx.Err() != nil:
		return &dbus.Call{Err: context.Cause(ctx)}
	}
	return &dbus.Call{Err: fmt.Errorf("%s was refused, or what it asked about has gone", method)}
}
