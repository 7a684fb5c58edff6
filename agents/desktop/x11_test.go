//go:build linux

package desktop

import (
	"image"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

var recording = Banner{Text: "Fabric is recording Blender for ART-12 (Zoë)", Buttons: []string{"Stop", "Discard"}}

func up(t *testing.T) (s *screen.Screen, i *Indicator, window string) {
	t.Helper()
	s = screen.Start(t)
	s.Enter()
	i, err := Show(t.Context(), recording)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(i.Close)
	return s, i, s.Xdotool("search", "--onlyvisible", "--name", WindowName)
}

// A neighbour is another program on the test's display.
type neighbour struct {
	*xgb.Conn
	t    *testing.T
	root xproto.Window
}

func newNeighbour(t *testing.T) neighbour {
	t.Helper()
	conn, err := xgb.NewConn()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return neighbour{conn, t, xproto.Setup(conn).DefaultScreen(conn).Root}
}

// cover maps a black window over the whole screen, and has it told when it is covered in turn.
func (n neighbour) cover() xproto.Window {
	w, _ := xproto.NewWindowId(n.Conn)
	xproto.CreateWindow(n.Conn, 0, w, n.root, 0, 0, screen.Width, screen.Height, 0, xproto.WindowClassInputOutput, 0,
		xproto.CwBackPixel|xproto.CwOverrideRedirect|xproto.CwEventMask, []uint32{0, 1, xproto.EventMaskVisibilityChange})
	if err := xproto.MapWindowChecked(n.Conn, w).Check(); err != nil {
		n.t.Fatal(err)
	}
	return w
}

// seesRed reports whether the pixel at the middle of the screen, so far down, has the banner's colour.
func (n neighbour) seesRed(y int16) bool {
	pixel, err := xproto.GetImage(n.Conn, xproto.ImageFormatZPixmap, xproto.Drawable(n.root), screen.Width/2, y, 1, 1, 0xffffff).Reply()
	return err == nil && xgb.Get32(pixel.Data) == 0xb31414
}

func TestTheBannerIsSeenAndPressedWithoutTakingTheFocus(t *testing.T) {
	s, i, window := up(t)
	n := newNeighbour(t)
	if !n.seesRed(1) {
		t.Error("Show returned before the banner could be seen")
	}
	s.Launch(s.Command("xev", "-name", "editor"))
	editor := s.Window("^editor$")
	s.Xdotool("windowactivate", "--sync", editor)

	_, buttons, _ := paint(recording, image.Pt(screen.Width, screen.Height))
	click := func(at image.Point, button string) {
		s.Xdotool("mousemove", "--window", window, strconv.Itoa(at.X+2), strconv.Itoa(at.Y+2), "click", button)
	}
	click(image.Point{}, "1")
	click(buttons[0].Min, "4") // the wheel
	click(buttons[1].Min, "1")
	click(buttons[0].Min, "1")
	if first, second := next(t, i.Pressed()), next(t, i.Pressed()); first != "Discard" || second != "Stop" {
		t.Errorf("pressed %s and %s", first, second)
	}
	if focus := s.Xdotool("getwindowfocus"); focus != editor {
		t.Errorf("the focus is in %s, and was in %s", focus, editor)
	}

	i.Close()
	i.Close()
	if n.seesRed(1) || len(i.Lost()) > 0 {
		t.Error("a closed banner is still seen, or is said to be lost")
	}
}

func TestTheBannerRisesWhenCovered(t *testing.T) {
	s, i, _ := up(t)
	n := newNeighbour(t)
	n.cover()
	s.Await("the banner to rise", func() bool { return n.seesRed(1) })
	if len(i.Lost()) > 0 {
		t.Error(<-i.Lost())
	}
}

func TestASecondBannerGoesBelowTheFirst(t *testing.T) {
	up(t)
	second, err := Show(t.Context(), Banner{Text: strings.Repeat("A text too long for any screen. ", 200), Buttons: []string{"Stop"}})
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	if n := newNeighbour(t); !n.seesRed(1) || !n.seesRed(31) {
		t.Error("they are not both seen")
	}
}

func TestTheBannerIsLost(t *testing.T) {
	for name, c := range map[string]struct {
		xdotool []string
		do      func(*testing.T, *screen.Screen)
		want    string
	}{
		"destroyed":       {xdotool: []string{"windowclose"}, want: "closed or hidden"},
		"unmapped":        {xdotool: []string{"windowunmap"}, want: "closed or hidden"},
		"moved off":       {xdotool: []string{"windowmove", "1200", "0"}, want: "no longer wholly on the screen"},
		"shrunk":          {xdotool: []string{"windowsize", "1", "1"}, want: "no longer wholly on the screen"},
		"with no display": {do: func(_ *testing.T, s *screen.Screen) { s.EndDisplay() }, want: "display has gone"},
		"kept covered": {want: "keeps covering", do: func(t *testing.T, _ *screen.Screen) {
			n := newNeighbour(t)
			w := n.cover()
			go func() {
				for event, _ := n.WaitForEvent(); event != nil; event, _ = n.WaitForEvent() {
					xproto.ConfigureWindow(n.Conn, w, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
				}
			}()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s, i, window := up(t)
			if c.do != nil {
				c.do(t, s)
			} else {
				s.Xdotool(append([]string{c.xdotool[0], window}, c.xdotool[1:]...)...)
			}
			// A server that is ending may unmap its windows first.
			if err := next(t, i.Lost()); !strings.Contains(err.Error(), c.want) && (name != "with no display" || err != errClosed) { //nolint:errorlint // it is not wrapped
				t.Errorf("lost because %v, want %s", err, c.want)
			}
		})
	}
}

func TestNoDisplayIsSaidPlainly(t *testing.T) {
	for display, want := range map[string]string{"": "DISPLAY is not set", t.TempDir() + "/none:0": "does not answer"} {
		t.Setenv("DISPLAY", display)
		if _, err := Show(t.Context(), recording); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("DISPLAY=%s: %v, want %s", display, err, want)
		}
	}
}
