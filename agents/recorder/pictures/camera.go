package pictures

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// trustFor is after how many ticks a window is read afresh, since a server's word on what was drawn can lapse:
// a restarted program's window may have the id of its last.
const trustFor = 60

var (
	errLost   = errors.New("the connection to the X server was lost; start another recording for more pictures")
	errFormat = errors.New("its window does not have 8 bits for each colour; set the display to a depth of 24")
	errMoved  = errors.New("the windows moved while one was read")
)

// film sends a sample at each tick at which a listed application's window is active, until ctx ends or the display fails.
func film(ctx context.Context, applications []string, ticks <-chan time.Time, samples chan<- sample) error {
	d, err := openDisplay()
	if err != nil {
		return err
	}
	defer d.conn.Close()
	c := &camera{display: d, applications: applications}
	for n := 1; ; n++ {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
		if n%trustFor == 0 {
			c.forget()
		}
		s, err := c.shoot()
		switch {
		case errors.Is(err, errFormat):
			s.failure = err.Error()
		case errors.Is(err, errMoved), errors.As(err, new(xgb.Error)): // as when the window has just closed
			c.forget()
			continue
		case err != nil:
			return errLost
		}
		if s.application != "" {
			select {
			case samples <- s:
			default:
			}
		}
	}
}

// A camera keeps a mosaic of the active window up to date, by reading the cells that were drawn on.
type camera struct {
	*display
	applications []string

	// Of the window that it follows, if any:
	window  xproto.Window
	tracker *tracker
	view    view
	mosaic  *mosaic
}

func (c *camera) forget() {
	c.tracker.close()
	c.window, c.tracker, c.mosaic = 0, nil, nil
}

// shoot returns a sample with no application if the active window is not a listed one's.
func (c *camera) shoot() (s sample, err error) {
	window, err := c.active()
	if window != c.window {
		c.forget()
	}
	if err != nil || window == 0 {
		return s, err
	}
	if s.application, err = c.owner(window, c.applications); s.application == "" {
		c.forget()
		return s, err
	}
	if c.window == 0 {
		c.window, c.tracker = window, c.track(window)
	}
	v, err := c.look(window)
	if err != nil {
		return s, err
	}
	drawn, known := c.tracker.drawn()
	if c.mosaic == nil || !known || !v.equal(c.view) {
		c.view, c.mosaic = v, newMosaic(v.place.Size(), v.screen)
		drawn = []image.Rectangle{{Max: v.place.Size()}}
	}
	if len(drawn) > 0 {
		err = c.refresh(drawn)
	}
	s.window, s.mosaic = uint32(window), c.mosaic
	return s, err
}

// refresh replaces the mosaic with one in which the cells that were drawn on are read again. The server is asked
// only for cells that show nothing but the window, and they count only if that still holds afterwards.
func (c *camera) refresh(drawn []image.Rectangle) error {
	m := c.mosaic.clone()
	wanted := func(i int) bool {
		return slices.ContainsFunc(drawn, m.bounds(i).Overlaps) && c.view.shows(m.bounds(i))
	}
	for first := 0; first < len(m.cells); first++ {
		if !wanted(first) {
			continue
		}
		last := first
		for (last+1)%m.size.X != 0 && wanted(last+1) {
			last++
		}
		strip := m.bounds(first).Union(m.bounds(last))
		pixels, err := c.pixels(c.window, strip)
		if err != nil {
			c.mosaic = nil
			return err
		}
		for i := first; i <= last; i++ {
			m.average(i, pixels, strip)
		}
		first = last
	}
	v, err := c.look(c.window)
	if err == nil && !v.equal(c.view) {
		err = errMoved
	}
	c.mosaic = m
	return err
}
