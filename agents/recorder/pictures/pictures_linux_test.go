package pictures

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

const sentence = "The launch codes are in the blue folder, under the stairs, behind the boiler."

// A watching is one call of watch, whose clock ticks whenever the test waits.
type watching struct {
	*testing.T
	home   string
	vault  *vault.Vault
	q      *feed.Queue
	ticks  chan time.Time
	events []feed.Event
	stop   func()
}

func startWatching(t *testing.T, applications ...string) *watching {
	w := &watching{T: t, home: t.TempDir(), ticks: make(chan time.Time), q: feed.New(func() api.Time { return 1 }, []byte("key"))}
	var err error
	w.vault, err = vault.Open(w.home, "r1")
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { watch(ctx, w.q, applications, w.vault, w.ticks) })
	w.stop = func() { cancel(); running.Wait() }
	t.Cleanup(w.stop)
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await returns the first such event, of those that it has not yet returned or passed.
func (w *watching) await(what string, such func(feed.Event) bool) feed.Event {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		events, _ := w.q.Take()
		w.events = append(w.events, events...)
		if i := slices.IndexFunc(w.events, such); i >= 0 {
			e := w.events[i]
			must(w.T, e.Check())
			w.events = w.events[i+1:]
			return e
		}
		select {
		case w.ticks <- time.Time{}:
		default:
		}
	}
	w.Fatalf("waited for %s, and got %+v", what, w.events)
	return feed.Event{}
}

func (w *watching) health(application string, condition observe.Condition, cause string) {
	w.Helper()
	w.await(fmt.Sprint(application, " to be ", condition, ": ", cause), func(e feed.Event) bool {
		return e.Application == application && e.Report != nil && e.Report.Condition == condition && strings.Contains(e.Report.Cause, cause)
	})
}

func (w *watching) frame(of api.JSON) image.Image {
	w.Helper()
	var s state
	must(w.T, api.Unmarshal(of, &s))
	data, err := w.vault.Frame(s.Frame)
	must(w.T, err)
	frame, err := png.Decode(bytes.NewReader(data))
	must(w.T, err)
	return frame
}

// A desk is a screen that the test's process is on, and can draw on.
type desk struct {
	*screen.Screen
	t *testing.T
	*display
}

func newDesk(t *testing.T) *desk {
	s := screen.Start(t)
	s.Enter()
	d, err := openDisplay()
	must(t, err)
	t.Cleanup(d.conn.Close)
	return &desk{s, t, d}
}

func (d *desk) activate(title string) xproto.Window {
	id := d.Window(title)
	d.Xdotool("windowactivate", "--sync", id)
	n, err := strconv.Atoi(id)
	must(d.t, err)
	return xproto.Window(n)
}

func (d *desk) mousepad() xproto.Window {
	d.Launch(d.Command("mousepad", "--disable-server"))
	return d.activate("Mousepad$")
}

// move puts a window's frame at x, and returns where the window's own corner then is.
func (d *desk) move(w xproto.Window, x int) (origin image.Point) {
	d.Xdotool("windowmove", fmt.Sprint(w), fmt.Sprint(x), "100")
	d.Await("the move", func() bool {
		at, err := xproto.TranslateCoordinates(d.conn, w, d.screen.Root, 0, 0).Reply()
		must(d.t, err)
		origin = image.Pt(int(at.DstX), int(at.DstY))
		return origin.X >= x && origin.X < x+10
	})
	return origin
}

// patch shows a green window of the test's own, which the window manager leaves alone.
func (d *desk) patch(parent xproto.Window, r image.Rectangle) xproto.Window {
	id, err := xproto.NewWindowId(d.conn)
	must(d.t, err)
	must(d.t, xproto.CreateWindowChecked(d.conn, 0, id, parent, int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()), 3,
		xproto.WindowClassInputOutput, 0, xproto.CwBackPixel|xproto.CwBorderPixel|xproto.CwOverrideRedirect, []uint32{0x00ff00, 0x00ff00, 1}).Check())
	must(d.t, xproto.MapWindowChecked(d.conn, id).Check())
	return id
}

func (d *desk) camera(applications ...string) *camera {
	own, err := openDisplay()
	must(d.t, err)
	d.t.Cleanup(own.conn.Close)
	return &camera{display: own, applications: applications}
}

// shot waits for a sample of which something is so.
func (d *desk) shot(c *camera, what string, so func(*mosaic) bool) (s sample) {
	d.t.Helper()
	d.Await(what, func() bool {
		var err error
		s, err = c.shoot()
		return err == nil && s.mosaic != nil && so(s.mosaic)
	})
	return s
}

func TestTypingInMousepadGivesABeforeAndAnAfter(t *testing.T) {
	d := newDesk(t)
	d.mousepad()
	w := startWatching(t, "mousepad", "blender")
	w.health("blender", observe.Waiting, "")
	w.health("mousepad", observe.Working, "")

	d.Xdotool("type", "--delay", "0", sentence)
	e := w.await("a change", func(e feed.Event) bool { return e.Kind == observe.Changed })
	must(t, e.Before.Check())
	var s state
	must(t, api.Unmarshal(e.State, &s))
	if e.Application != "mousepad" || e.Subject.ID == "" || s.Changed < 1 || s.Area == "" {
		t.Errorf("the change is %+v, with %s", e, e.State)
	}
	before, after := w.frame(e.Before.State), w.frame(e.State)
	if before.Bounds() != after.Bounds() || fmt.Sprint(before) == fmt.Sprint(after) {
		t.Errorf("the frames, of %v and %v, are not one window's two looks", before.Bounds(), after.Bounds())
	}
	must(t, filepath.WalkDir(w.home, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("\x89PNG")) || bytes.Contains(data, []byte("IHDR")) {
			t.Errorf("%s holds a picture in the clear", path)
		}
		return err
	}))

	w.stop()
	w.health("mousepad", observe.Ended, "")
	w.health("blender", observe.Ended, "")

	t.Run("a full vault is a failed health", func(t *testing.T) {
		w := startWatching(t, "mousepad")
		_, err := w.vault.Put(make([]byte, vault.MaxBytes-100))
		must(t, err)
		w.health("mousepad", observe.Working, "")
		d.Xdotool("key", "Return", "type", "--delay", "0", sentence)
		w.health("mousepad", observe.Failed, "is full")
	})
	t.Run("so is the end of the display", func(t *testing.T) {
		w := startWatching(t, "mousepad")
		w.health("mousepad", observe.Working, "")
		d.EndDisplay()
		w.health("mousepad", observe.Failed, "was lost")
	})
}

func TestOnlyTheListedActiveWindowIsRead(t *testing.T) {
	d := newDesk(t)
	pad := d.mousepad()
	origin := d.move(pad, 100)
	c := d.camera("mousepad")
	blanks := func(m *mosaic) (n int) {
		for i := range m.cells {
			if m.blank(i) {
				n++
			}
		}
		return n
	}
	green := func(cell color.RGBA) bool { return int(cell.G) > int(cell.R)+8 }
	whole := func(m *mosaic) bool {
		return blanks(m) == 0 && m.cells[len(m.cells)/2].R == 0xff && !slices.ContainsFunc(m.cells, green)
	}
	d.shot(c, "all of Mousepad", whole)

	// hidden checks that just the cells that touch r are blank, and that no other has a trace of green.
	hidden := func(what string, r image.Rectangle) {
		t.Helper()
		m := d.shot(c, what, func(m *mosaic) bool { return blanks(m) > 0 }).mosaic
		for i, cell := range m.cells {
			if m.blank(i) != m.bounds(i).Overlaps(r) || green(cell) {
				t.Fatalf("%s at %v: the cell %v is %v", what, r, m.bounds(i), cell)
			}
		}
	}
	patch, bordered := image.Rect(62, 94, 188, 188), image.Rect(62, 94, 194, 194)

	above := d.patch(d.screen.Root, patch.Add(origin))
	hidden("a window above", bordered)
	must(t, xproto.ConfigureWindowChecked(d.conn, above, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeBelow}).Check())
	d.shot(c, "Mousepad, with the window below it", whole)

	guest := d.patch(pad, patch)
	hidden("an embedded window", bordered)
	must(t, xproto.DestroyWindowChecked(d.conn, guest).Check())
	d.shot(c, "Mousepad, with its guest gone", whole)

	origin = d.move(pad, screen.Width-200)
	hidden("the screen's edge", image.Rect(screen.Width-origin.X, 0, 5000, 5000))

	d.Launch(d.Command("xlogo", "-shape", "-fg", "black", "-geometry", "600x600+0+0"))
	d.activate("^xlogo$")
	if s, err := c.shoot(); s != (sample{}) || err != nil {
		t.Errorf("with another application's window active, the sample is %+v, %v", s, err)
	}
	logo := d.shot(d.camera("XLOGO"), "a shaped window", func(m *mosaic) bool { return blanks(m) > 0 && blanks(m) < len(m.cells) }).mosaic
	if !logo.blank(logo.size.X / 2) {
		t.Error("what is behind a shaped window was read")
	}

	root := make([]byte, 4)
	xgb.Put32(root, uint32(d.screen.Root))
	must(t, xproto.ChangePropertyChecked(d.conn, xproto.PropModeReplace, d.screen.Root, d.activeWindow, xproto.AtomWindow, 32, 1, root).Check())
	if w, err := d.active(); w == d.screen.Root {
		t.Errorf("the whole screen was taken for the active window (%v)", err)
	}
}

func TestAWindowIsKnownByItsExecutableToo(t *testing.T) {
	d := newDesk(t)
	d.Launch(d.Command("mousepad", "--disable-server", "--name", "notes", "--class", "Notes"))
	pad := d.activate("Mousepad$")
	d.Xdotool("set_window", "--classname", "notes", "--class", "Notes", fmt.Sprint(pad))
	for listed, want := range map[string]string{"mousepad": "mousepad", "notes": "notes", "mouse": ""} {
		if got, err := d.owner(pad, []string{"blender", listed}); got != want {
			t.Errorf("with %s listed, its owner is %q, %v", listed, got, err)
		}
	}
	must(t, xproto.ChangePropertyChecked(d.conn, xproto.PropModeReplace, pad, xproto.AtomWmClientMachine, xproto.AtomString, 8, 9, []byte("elsewhere")).Check())
	if got, _ := d.owner(pad, []string{"mousepad"}); got != "" {
		t.Error("another machine's process was looked up on this one")
	}
}

func TestWithoutX11EachApplicationFails(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for wayland, cause := range map[string]string{"wayland-0": "Wayland", "": "DISPLAY is not set"} {
		t.Setenv("WAYLAND_DISPLAY", wayland)
		w := startWatching(t, "mousepad", "blender")
		w.health("mousepad", observe.Failed, cause)
		w.health("blender", observe.Failed, cause)
		w.stop()
	}
}
