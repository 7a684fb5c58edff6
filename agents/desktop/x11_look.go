package desktop

import (
	"errors"
	"image"
	"slices"

	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"
)

var errClosed = errors.New("the indicator was closed or hidden")

// look reports whether a window lies over any of the banner. An error is what raising it would not mend.
func (x *xBanner) look() (covered bool, err error) {
	monitors, err := x.listMonitors()
	if err != nil {
		return false, err
	}
	place, visible := x.place(x.window)
	stack, err := xproto.QueryTree(x.conn, x.screen.Root).Reply()
	if err != nil || stack == nil {
		return false, errNoDisplay
	}
	level := slices.Index(stack.Children, x.window)
	switch {
	case !visible || level < 0:
		return false, errClosed
	case place.Size() != x.size || !slices.ContainsFunc(monitors, place.In):
		return false, errors.New("the indicator is no longer wholly on the screen")
	}
	return slices.ContainsFunc(stack.Children[level+1:], func(above xproto.Window) bool {
		other, visible := x.place(above)
		return visible && other.Overlaps(place)
	}), nil
}

// place returns where a top-level window is, if it is there to be seen.
func (x *xBanner) place(w xproto.Window) (_ image.Rectangle, visible bool) {
	a, err := xproto.GetWindowAttributes(x.conn, w).Reply()
	if err != nil || a == nil || a.MapState != xproto.MapStateViewable || a.Class != xproto.WindowClassInputOutput {
		return image.Rectangle{}, false
	}
	g, err := xproto.GetGeometry(x.conn, xproto.Drawable(w)).Reply()
	if err != nil || g == nil {
		return image.Rectangle{}, false
	}
	return rectangle(g.X, g.Y, g.Width+2*g.BorderWidth, g.Height+2*g.BorderWidth), true
}

// listMonitors returns at least one.
func (x *xBanner) listMonitors() (monitors []image.Rectangle, _ error) {
	if x.monitors {
		if listed, err := xinerama.QueryScreens(x.conn).Reply(); err == nil && listed != nil {
			for _, m := range listed.ScreenInfo {
				monitors = append(monitors, rectangle(m.XOrg, m.YOrg, m.Width, m.Height))
			}
		}
	}
	if monitors != nil {
		return monitors, nil
	}
	if whole, ok := x.place(x.screen.Root); ok {
		return []image.Rectangle{whole}, nil
	}
	return nil, errNoDisplay
}

// belowOthers returns the lower edge of the banners that are up already. Two in one place would each keep covering the other.
func (x *xBanner) belowOthers() (y int) {
	stack, err := xproto.QueryTree(x.conn, x.screen.Root).Reply()
	if err != nil || stack == nil {
		return 0
	}
	for _, w := range stack.Children {
		name, err := xproto.GetProperty(x.conn, false, w, xproto.AtomWmName, xproto.AtomString, 0, uint32(len(WindowName))).Reply()
		if err == nil && name != nil && string(name.Value) == WindowName {
			place, _ := x.place(w)
			y = max(y, place.Max.Y)
		}
	}
	return y
}

func rectangle(x, y int16, width, height uint16) image.Rectangle {
	return image.Rect(0, 0, int(width), int(height)).Add(image.Pt(int(x), int(y)))
}
