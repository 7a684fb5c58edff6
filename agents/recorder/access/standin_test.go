//go:build linux

package access

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/fabric-intelligence/fabric/agents/desktop"
)

const (
	root   = dbus.ObjectPath("/org/a11y/atspi/accessible/root")
	button = dbus.ObjectPath("/button")
	// stuck is a control whose role is never told.
	stuck = dbus.ObjectPath("/stuck")
)

// A standIn is an application on the real bus, for what Mousepad cannot be made to do. It notes what it is asked.
type standIn struct {
	*dbus.Conn
	mu    sync.Mutex
	asked []string
}

func newStandIn(t *testing.T, name string) *standIn {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	session, err := dbus.ConnectSessionBus()
	must(err)
	defer session.Close()
	var address string
	must(session.Object("org.a11y.Bus", "/org/a11y/bus").Call("org.a11y.Bus.GetAddress", 0).Store(&address))
	a := new(standIn)
	a.Conn, err = dbus.Connect(address, dbus.WithContext(t.Context()), dbus.WithIncomingInterceptor(func(m *dbus.Message) {
		if m.Type == dbus.TypeMethodCall {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.asked = append(a.asked, m.String())
		}
	}))
	must(err)
	must(a.ExportMethodTable(map[string]any{"Get": func(_, property string) (dbus.Variant, *dbus.Error) {
		return dbus.MakeVariant(map[string]any{"Name": name, "ChildCount": int32(0)}[property]), nil
	}}, root, "org.freedesktop.DBus.Properties"))
	must(a.ExportMethodTable(map[string]any{"GetRole": func() (uint32, *dbus.Error) { return 43, nil }}, button, "org.a11y.atspi.Accessible"))
	must(a.ExportMethodTable(map[string]any{"GetRole": func() (uint32, *dbus.Error) {
		<-t.Context().Done()
		return 0, nil
	}}, stuck, "org.a11y.atspi.Accessible"))
	must(a.Object("org.a11y.atspi.Registry", root).Call("org.a11y.atspi.Socket.Embed", 0, struct {
		Owner string
		Path  dbus.ObjectPath
	}{a.Names()[0], root}).Err)
	return a
}

func (a *standIn) enter(path dbus.ObjectPath, state string) {
	_ = a.Emit(path, "org.a11y.atspi.Event.Object.StateChanged", state, int32(1), int32(0), dbus.MakeVariant(0), map[string]dbus.Variant{})
}

// questions returns what it was asked, but for what the registry sets.
func (a *standIn) questions() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.asked), func(call string) bool { return strings.Contains(call, "member Set") })
}

func TestAStandInThatIsNotListedIsAskedOnlyItsName(t *testing.T) {
	r := desk(t)
	listed, other := newStandIn(t, "Paint"), newStandIn(t, "Bank")
	r.watch(desktop.Observe, "paint").expect("paint working")
	r.Await("its name to be asked", func() bool { return len(other.questions()) > 0 })
	other.enter(button, "focused")
	other.enter(button, "active")
	listed.enter(button, "checked") // by the application itself, since the focus is elsewhere
	listed.enter(button, "focused")
	listed.enter(button, "focused")
	listed.enter(button, "pressed")
	r.expect("paint use push button")
	r.stop()
	if asked := other.questions(); len(asked) != 1 || !strings.Contains(asked[0], `"Name"`) {
		t.Errorf("it was asked %q", asked)
	}
	var got []string
	for _, o := range r.taken {
		got = append(got, strings.Fields(words(o))[1])
	}
	if want := []string{"waiting", "working", "focus", "use", "ended"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAStandInThatHangsHoldsUpNoOther(t *testing.T) {
	r := desk(t).watch(desktop.Observe, "slow", "paint")
	slow := newStandIn(t, "slow")
	r.expect("slow working")
	paint := newStandIn(t, "paint")
	r.expect("paint working")

	slow.enter(stuck, "focused")
	paint.enter("/vanished", "focused")
	paint.enter(button, "focused")
	from := r.read
	r.expect("paint focus push button")
	r.read = from
	r.expect("slow failed it has stopped answering")

	slow.enter(button, "focused")
	r.expect("slow working")
	r.expect("slow focus push button")

	slow.enter(stuck, "focused")
	r.expect("slow failed it has stopped answering")
	slow.Close()
	r.expect("slow failed it ended after")
}
