package pictures

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// maxProperty bounds a property that is read, in units of four bytes.
const maxProperty = 256

func init() { xgb.Logger.SetOutput(io.Discard) }

// A display is a connection to an X server. It selects no input, and never reads a window's title.
type display struct {
	conn              *xgb.Conn
	setup             *xproto.SetupInfo
	screen            *xproto.ScreenInfo
	activeWindow, pid xproto.Atom
	shapes, damages   bool // whether it has these extensions
}

func openDisplay() (*display, error) {
	const rest = "; the other sources go on without them"
	switch {
	case runtime.GOOS != "linux":
		return nil, fmt.Errorf("pictures are taken only on Linux with X11, and this is %s%s", runtime.GOOS, rest)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") != "":
		return nil, errors.New("pictures need X11, and this is Wayland without it" + rest)
	case os.Getenv("DISPLAY") == "":
		return nil, errors.New("pictures need X11, and DISPLAY is not set" + rest)
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, errors.New("the X server does not answer or refuses this user; check DISPLAY and XAUTHORITY")
	}
	d := &display{conn: conn, setup: xproto.Setup(conn)}
	if conn.DefaultScreen < len(d.setup.Roots) {
		d.screen = d.setup.DefaultScreen(conn)
		d.activeWindow, d.pid = d.atom("_NET_ACTIVE_WINDOW"), d.atom("_NET_WM_PID")
	}
	if d.activeWindow == 0 {
		conn.Close()
		return nil, errors.New("no window manager says which window is active; use one that sets _NET_ACTIVE_WINDOW")
	}
	d.shapes, d.damages = d.extend("SHAPE"), d.startDamage()
	return d, nil
}

// atom returns zero if no client has used the name.
func (d *display) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.conn, true, uint16(len(name)), name).Reply()
	if err != nil {
		return 0
	}
	return reply.Atom
}

// extend makes an extension's requests usable, if the server has it. The extensions' own Init functions also write
// to maps that every connection in the process reads without a lock, which would crash one that shows the indicator.
func (d *display) extend(name string) bool {
	reply, err := xproto.QueryExtension(d.conn, uint16(len(name)), name).Reply()
	if err != nil || !reply.Present {
		return false
	}
	d.conn.Extensions[name] = reply.MajorOpcode
	return true
}

func (d *display) property(w xproto.Window, name xproto.Atom) ([]byte, error) {
	reply, err := xproto.GetProperty(d.conn, false, w, name, xproto.GetPropertyTypeAny, 0, maxProperty).Reply()
	if err != nil {
		return nil, err
	}
	return reply.Value, nil
}

// active returns the active window, or zero. It is never the root, which is the whole screen.
func (d *display) active() (xproto.Window, error) {
	value, err := d.property(d.screen.Root, d.activeWindow)
	if len(value) < 4 || xproto.Window(xgb.Get32(value)) == d.screen.Root {
		return 0, err
	}
	return xproto.Window(xgb.Get32(value)), nil
}

// owner returns the application, of those listed, that either half of a window's WM_CLASS or its executable names.
func (d *display) owner(w xproto.Window, applications []string) (string, error) {
	class, err := d.property(w, xproto.AtomWmClass)
	if err != nil {
		return "", err
	}
	for _, name := range append(strings.Split(string(class), "\x00"), d.executable(w)) {
		if i := slices.IndexFunc(applications, func(listed string) bool { return strings.EqualFold(listed, name) }); i >= 0 {
			return applications[i], nil
		}
	}
	return "", nil
}

// executable returns the name of the program behind a window, or nothing. A process id from another machine means nothing here.
func (d *display) executable(w xproto.Window) string {
	pid, _ := d.property(w, d.pid)
	machine, _ := d.property(w, xproto.AtomWmClientMachine)
	if here, _ := os.Hostname(); len(pid) != 4 || !bytes.EqualFold(machine, []byte(here)) {
		return ""
	}
	path, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", xgb.Get32(pid)))
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(path), " (deleted)") // as it is after an upgrade
}

// pixels reads part of a window, as [mosaic.average] takes it.
func (d *display) pixels(w xproto.Window, r image.Rectangle) ([]byte, error) {
	reply, err := xproto.GetImage(d.conn, xproto.ImageFormatZPixmap, xproto.Drawable(w),
		int16(r.Min.X), int16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy()), ^uint32(0)).Reply()
	if err != nil {
		return nil, err
	}
	usual := func(v xproto.VisualInfo) bool {
		return v.VisualId == reply.Visual && v.RedMask == 0xff0000 && v.BlueMask == 0xff
	}
	if len(reply.Data) != 4*area(r) || d.setup.ImageByteOrder != xproto.ImageOrderLSBFirst ||
		!slices.ContainsFunc(d.screen.AllowedDepths, func(depth xproto.DepthInfo) bool { return slices.ContainsFunc(depth.Visuals, usual) }) {
		return nil, errFormat
	}
	return reply.Data, nil
}

func rectangles(all []xproto.Rectangle) (converted []image.Rectangle) {
	for _, r := range all {
		converted = append(converted, image.Rect(0, 0, int(r.Width), int(r.Height)).Add(image.Pt(int(r.X), int(r.Y))))
	}
	return converted
}
