package pictures

import (
	"image"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"
)

// startDamage reports whether the server can say what was drawn on. Each extension must first be told the version in use.
func (d *display) startDamage() bool {
	if !d.extend("XFIXES") || !d.extend("DAMAGE") {
		return false
	}
	regions, err := xfixes.QueryVersion(d.conn, 2, 0).Reply()
	if err != nil || regions.MajorVersion < 2 {
		return false
	}
	_, err = damage.QueryVersion(d.conn, 1, 1).Reply()
	return err == nil
}

// A tracker has the server note where a window is drawn on, so that a still one costs no reading. Nil is one that knows nothing.
type tracker struct {
	conn   *xgb.Conn
	damage damage.Damage
	region xfixes.Region
}

func (d *display) track(w xproto.Window) *tracker {
	if !d.damages {
		return nil
	}
	id, err1 := damage.NewDamageId(d.conn)
	region, err2 := xfixes.NewRegionId(d.conn)
	if err1 != nil || err2 != nil || xfixes.CreateRegionChecked(d.conn, region, nil).Check() != nil {
		return nil
	}
	t := &tracker{d.conn, id, region}
	if damage.CreateChecked(d.conn, id, xproto.Drawable(w), damage.ReportLevelNonEmpty).Check() != nil {
		t.close()
		return nil
	}
	return t
}

// drawn returns what was drawn on since the last call.
func (t *tracker) drawn() (parts []image.Rectangle, known bool) {
	if t == nil {
		return nil, false
	}
	// Requests are checked so that an error goes to its cookie, and not to the queue of events that nothing reads.
	damage.SubtractChecked(t.conn, t.damage, xfixes.RegionNone, t.region)
	reply, err := xfixes.FetchRegion(t.conn, t.region).Reply()
	if err != nil {
		return nil, false
	}
	return rectangles(reply.Rectangles), true
}

func (t *tracker) close() {
	if t != nil {
		damage.DestroyChecked(t.conn, t.damage)
		xfixes.DestroyRegionChecked(t.conn, t.region)
	}
}
