package pictures

import (
	"image"
	"slices"

	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"
)

// A view says which parts of a window show the window itself. Asked for any other part, an X server may give what is there instead.
type view struct {
	screen image.Point
	place  image.Rectangle // on the screen

	// The rest is measured from the window's corner.
	clip   image.Rectangle   // what its ancestors, and so the screen, leave of it
	shape  []image.Rectangle // disjoint
	covers []image.Rectangle // the windows above it, and other programs' within it
}

func (v view) equal(w view) bool {
	return v.screen == w.screen && v.place == w.place && v.clip == w.clip && slices.Equal(v.shape, w.shape) && slices.Equal(v.covers, w.covers)
}

// shows reports whether all of r is the window's own.
func (v view) shows(r image.Rectangle) bool {
	inside := 0
	for _, part := range v.shape {
		inside += area(part.Intersect(r))
	}
	return r.In(v.clip) && inside == area(r) && !slices.ContainsFunc(v.covers, r.Overlaps)
}

// look works out a window's view, from the window up to the root.
func (d *display) look(window xproto.Window) (v view, err error) {
	var origin image.Point // the corner of w, from that of the window
	for w := window; ; {
		g, err := xproto.GetGeometry(d.conn, xproto.Drawable(w)).Reply()
		if err != nil {
			return v, err
		}
		inside := image.Rect(0, 0, int(g.Width), int(g.Height))
		if w == window {
			v.place, v.clip, v.shape = inside, inside, []image.Rectangle{inside}
		}
		v.clip = v.clip.Intersect(inside.Add(origin))
		if w == g.Root {
			v.screen, v.place = inside.Max, v.place.Sub(origin)
			break
		}
		origin = origin.Sub(corner(g))
		var above []xproto.Window
		if w, above, err = d.family(w); err != nil {
			return v, err
		}
		for _, o := range d.shown(above) {
			v.cover(o.outside.Add(origin))
		}
	}
	if d.shapes {
		reply, err := shape.GetRectangles(d.conn, window, shape.SkBounding).Reply()
		if err != nil {
			return v, err
		}
		v.shape = rectangles(reply.Rectangles)
	}
	return v, d.guests(&v, window, image.Point{})
}

func (v *view) cover(r image.Rectangle) {
	if r.Overlaps(v.clip) {
		v.covers = append(v.covers, r)
	}
}

// family returns a window's parent, and the siblings that are stacked above it.
func (d *display) family(w xproto.Window) (parent xproto.Window, above []xproto.Window, err error) {
	own, err := xproto.QueryTree(d.conn, w).Reply()
	if err != nil {
		return 0, nil, err
	}
	tree, err := xproto.QueryTree(d.conn, own.Parent).Reply()
	if err != nil {
		return 0, nil, err
	}
	i := slices.Index(tree.Children, w)
	if i < 0 {
		return 0, nil, errMoved
	}
	return own.Parent, tree.Children[i+1:], nil
}

// guests covers the windows that other clients have embedded in w, whose corner is at origin.
func (d *display) guests(v *view, w xproto.Window, origin image.Point) error {
	tree, err := xproto.QueryTree(d.conn, w).Reply()
	if err != nil {
		return err
	}
	for _, child := range d.shown(tree.Children) {
		// The bits of an id outside the mask say which client made it.
		if uint32(child.id^w)&^d.setup.ResourceIdMask != 0 {
			v.cover(child.outside.Add(origin))
		} else if err := d.guests(v, child.id, origin.Add(child.corner)); err != nil {
			return err
		}
	}
	return nil
}

// An outline is a window's place in its parent.
type outline struct {
	id      xproto.Window
	corner  image.Point
	outside image.Rectangle // with its border
}

func corner(g *xproto.GetGeometryReply) image.Point {
	return image.Pt(int(g.X)+int(g.BorderWidth), int(g.Y)+int(g.BorderWidth))
}

// shown returns the outlines of those windows that have pixels on the screen. One that has just been destroyed has none.
func (d *display) shown(windows []xproto.Window) (outlines []outline) {
	var asked []xproto.GetWindowAttributesCookie
	for _, w := range windows {
		asked = append(asked, xproto.GetWindowAttributes(d.conn, w))
	}
	for i, w := range windows {
		if a, err := asked[i].Reply(); err != nil || a.MapState != xproto.MapStateViewable || a.Class == xproto.WindowClassInputOnly {
			continue
		}
		if g, err := xproto.GetGeometry(d.conn, xproto.Drawable(w)).Reply(); err == nil {
			inside := image.Rect(0, 0, int(g.Width), int(g.Height)).Add(corner(g))
			outlines = append(outlines, outline{w, corner(g), inside.Inset(-int(g.BorderWidth))})
		}
	}
	return outlines
}
