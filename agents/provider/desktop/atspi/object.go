package atspi

import (
	"context"
	"errors"
	"fmt"

	"github.com/godbus/dbus/v5"
)

const accessible = "org.a11y.atspi.Accessible"

// maxChildren bounds a list of children, for each of which an application makes an object. A sheet has millions.
const maxChildren = 2000

// ErrTooMany means that an object has more children than are ever listed.
var ErrTooMany = fmt.Errorf("a part of it holds over %d things", maxChildren)

// An Object is an application, a window or a control. It may vanish at any time, and each call then fails.
type Object struct {
	conn *dbus.Conn
	// Owner is its application's connection, whose name the bus never gives out twice.
	Owner string
	Path  dbus.ObjectPath
}

func (o Object) remote() dbus.BusObject { return o.conn.Object(o.Owner, o.Path) }

func (o Object) property(ctx context.Context, name string, into any) error {
	return ask(ctx, o.remote(), properties+".Get", accessible, name).Store(into)
}

// Role returns one of a fixed list of words.
func (o Object) Role(ctx context.Context) (string, error) {
	var number uint32
	if err := ask(ctx, o.remote(), accessible+".GetRole").Store(&number); err != nil || number >= uint32(len(roles)) {
		return UnknownRole, err
	}
	return roles[number], nil
}

// States returns those that it is in.
func (o Object) States(ctx context.Context) (States, error) {
	var words []uint32
	if err := ask(ctx, o.remote(), accessible+".GetState").Store(&words); err != nil || len(words) == 0 {
		return 0, err
	}
	return States(words[0]), nil
}

// Named reports whether it has a name. The name itself, which someone may have typed, stays here.
func (o Object) Named(ctx context.Context, name string) (bool, error) {
	var own string
	err := o.property(ctx, "Name", &own)
	return err == nil && own == name, err
}

// Children returns them in order. Another application's, as an embedded window is, are left out.
func (o Object) Children(ctx context.Context) (children []Object, _ error) {
	var count int32
	if err := o.property(ctx, "ChildCount", &count); err != nil || count == 0 {
		return nil, err
	}
	if count > maxChildren {
		return nil, ErrTooMany
	}
	var listed []struct {
		Owner string
		Path  dbus.ObjectPath
	}
	err := ask(ctx, o.remote(), accessible+".GetChildren").Store(&listed)
	for _, child := range listed {
		if (child.Owner == o.Owner || o.Owner == registry) && child.Path != "/org/a11y/atspi/null" {
			children = append(children, Object{o.conn, child.Owner, child.Path})
		}
	}
	return children, err
}

// ErrDeclined means that an application answered that it would not, and so did nothing.
var ErrDeclined = errors.New("the application declined")

// Focus gives it the keyboard's focus, which brings its window forward.
func (o Object) Focus(ctx context.Context) error {
	return o.do(ctx, "org.a11y.atspi.Component.GrabFocus")
}

// Select selects one of its children.
func (o Object) Select(ctx context.Context, child Object) error {
	var index int32
	if err := ask(ctx, child.remote(), accessible+".GetIndexInParent").Store(&index); err != nil {
		return err
	}
	return o.do(ctx, "org.a11y.atspi.Selection.SelectChild", index)
}

func (o Object) do(ctx context.Context, method string, args ...any) error {
	var done bool
	err := ask(ctx, o.remote(), method, args...).Store(&done)
	if err == nil && !done {
		return ErrDeclined
	}
	return err
}
