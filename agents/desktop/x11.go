package desktop

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"
)

// WindowName is the title of a banner's window.
const WindowName = "Fabric indicator"

const (
	// lookEvery is how often the banner's place is checked. Under a compositor no event says that a window is covered.
	lookEvery = 250 * time.Millisecond
	// maxCovered is how many looks in a row may find it covered, though it was raised after each.
	maxCovered = 8
)

var errNoDisplay = errors.New("the display has gone")

// xgb would write to the person's terminal what it also returns as errors.
func init() { xgb.Logger.SetOutput(io.Discard) }

// An xBanner is a window that no window manager handles, so none frames it, hides it with a workspace or gives it the focus.
type xBanner struct {
	conn     *xgb.Conn
	screen   *xproto.ScreenInfo
	monitors bool // whether the server can list them
	window   xproto.Window
	size     image.Point
	buttons  []image.Rectangle
}

func presentX11(ctx context.Context, b Banner, shown func(), pressed func(string)) error {
	if os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display, since DISPLAY is not set; run this in a terminal on the workstation's desktop")
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return fmt.Errorf("the display does not answer (%w); run this in a terminal on the workstation's desktop", err)
	}
	defer conn.Close()
	x := &xBanner{conn: conn, screen: xproto.Setup(conn).DefaultScreen(conn), monitors: xinerama.Init(conn) == nil}
	if err := x.open(b); err != nil {
		return err
	}
	defer func() { _ = xproto.DestroyWindowChecked(conn, x.window).Check() }()

	ended := make(chan error, 1)
	go func() { ended <- x.listen(func(button int) { pressed(b.Buttons[button]) }) }()
	looks := time.NewTicker(lookEvery)
	defer looks.Stop()
	for times := 0; ; {
		switch covered, err := x.look(); {
		case err != nil:
			return err
		case !covered:
			times = 0
			shown()
		case times == maxCovered:
			return errors.New("another window keeps covering the indicator")
		default:
			times++
			xproto.ConfigureWindow(conn, x.window, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
		}
		select {
		case <-ctx.Done():
			return nil
		case err := <-ended:
			return err
		case <-looks.C:
		}
	}
}

// open maps the window at the top of the first monitor. Its picture is its background, which the server repaints.
func (x *xBanner) open(b Banner) error {
	depth := x.screen.RootDepth
	if depth != 24 && depth != 30 || xproto.Setup(x.conn).ImageByteOrder != xproto.ImageOrderLSBFirst {
		return fmt.Errorf("the display has %d bits of colour, or an unusual byte order; set it to 24 or 30", depth)
	}
	monitors, err := x.listMonitors()
	if err != nil {
		return err
	}
	picture, buttons, err := paint(b, monitors[0].Size())
	if err != nil {
		return err
	}
	x.size, x.buttons = picture.Rect.Size(), buttons
	at := monitors[0].Min.Add(image.Pt((monitors[0].Dx()-x.size.X)/2, 0))
	at.Y = max(at.Y, x.belowOthers())

	var ids [3]uint32
	for i := range ids {
		if ids[i], err = x.conn.NewId(); err != nil {
			return errNoDisplay
		}
	}
	pixmap, gc, width, height := xproto.Pixmap(ids[0]), xproto.Gcontext(ids[1]), uint16(x.size.X), uint16(x.size.Y)
	x.window = xproto.Window(ids[2])
	xproto.CreatePixmap(x.conn, depth, pixmap, xproto.Drawable(x.screen.Root), width, height)
	xproto.CreateGC(x.conn, gc, xproto.Drawable(pixmap), 0, nil)
	for y := range x.size.Y { // A row at a time, since a request's size is bounded.
		xproto.PutImage(x.conn, xproto.ImageFormatZPixmap, xproto.Drawable(pixmap), gc, width, 1, 0, int16(y), 0, depth, row(picture, y, depth/3))
	}
	xproto.CreateWindow(x.conn, depth, x.window, x.screen.Root, int16(at.X), int16(at.Y), width, height, 0,
		xproto.WindowClassInputOutput, x.screen.RootVisual, xproto.CwBackPixmap|xproto.CwOverrideRedirect|xproto.CwEventMask,
		[]uint32{uint32(pixmap), 1, xproto.EventMaskButtonPress | xproto.EventMaskStructureNotify})
	xproto.ChangeProperty(x.conn, xproto.PropModeReplace, x.window, xproto.AtomWmName, xproto.AtomString, 8, uint32(len(WindowName)), []byte(WindowName))
	if err := xproto.MapWindowChecked(x.conn, x.window).Check(); err != nil {
		return fmt.Errorf("the display refused its window: %w", err)
	}
	return nil
}

// row returns a row of pixels with so many bits for each colour.
func row(picture *image.RGBA, y int, bits byte) []byte {
	data := make([]byte, 4*picture.Rect.Dx())
	for x := range picture.Rect.Dx() {
		r, g, b, _ := picture.At(x, y).RGBA()
		xgb.Put32(data[4*x:], r>>(16-bits)<<(2*bits)|g>>(16-bits)<<bits|b>>(16-bits))
	}
	return data
}

// listen takes the window's own events until one ends it.
func (x *xBanner) listen(pressed func(button int)) error {
	for {
		event, refused := x.conn.WaitForEvent()
		switch e := event.(type) {
		case nil:
			if refused == nil {
				return errNoDisplay
			}
		case xproto.UnmapNotifyEvent, xproto.DestroyNotifyEvent:
			return errClosed
		case xproto.ButtonPressEvent:
			i := slices.IndexFunc(x.buttons, image.Pt(int(e.EventX), int(e.EventY)).In)
			if i >= 0 && e.Detail == xproto.ButtonIndex1 {
				pressed(i)
			}
		}
	}
}
