package pictures

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"
)

var fullHD = image.Pt(1920, 1080)

// inked returns the mosaic of a white window of 640 by 480 with black rectangles on it.
func inked(marks ...image.Rectangle) *mosaic {
	window := image.NewRGBA(image.Rect(0, 0, 640, 480))
	draw.Draw(window, window.Rect, image.White, image.Point{}, draw.Src)
	for _, mark := range marks {
		draw.Draw(window, mark, image.Black, image.Point{}, draw.Src)
	}
	m := newMosaic(window.Rect.Size(), image.Pt(1280, 800))
	for i := range m.cells {
		m.average(i, window.Pix, window.Rect)
	}
	return m
}

func TestWhatCountsAsAChange(t *testing.T) {
	empty, caret := inked(), inked(image.Rect(31, 20, 33, 60))
	block, moved := inked(image.Rect(28, 28, 37, 46)), inked(image.Rect(300, 28, 309, 46))
	box, boxes := inked(image.Rect(0, 0, 64, 64)), inked(image.Rect(0, 0, 64, 64), image.Rect(500, 400, 564, 464))
	word := func(n int) *mosaic { return inked(image.Rect(0, 0, 40*n, 4)) }
	covered := box.clone()
	clear(covered.cells[:2*covered.size.X])
	for name, c := range map[string]struct {
		samples []*mosaic
		ends    []int // the samples that end a change
	}{
		"a blinking caret":                {[]*mosaic{empty, empty, caret, empty, caret, caret, empty, empty, caret}, nil},
		"a block caret that moves":        {[]*mosaic{block, block, empty, moved, moved, moved}, nil},
		"a first painting":                {[]*mosaic{empty, box, box, box}, nil},
		"two strokes, and then a rest":    {[]*mosaic{empty, empty, box, boxes, boxes, boxes}, []int{4}},
		"a change that is taken back":     {[]*mosaic{empty, empty, box, empty, empty}, nil},
		"an animation":                    {[]*mosaic{empty, empty, box, boxes, box, boxes, box, boxes}, nil},
		"a change beside a blink":         {[]*mosaic{box, box, empty, caret, empty, caret, empty}, []int{5}},
		"small changes add up":            {[]*mosaic{empty, empty, word(1), word(1), word(2), word(2), word(3), word(3)}, []int{7}},
		"a cover that comes and goes":     {[]*mosaic{box, box, covered, covered, box, box}, nil},
		"a change where a cover once was": {[]*mosaic{covered, covered, box, box, empty, empty}, []int{5}},
		"a new size":                      {[]*mosaic{empty, empty, newMosaic(fullHD, fullHD), box, box}, nil},
	} {
		var h history
		var ends []int
		for i, m := range c.samples {
			if h.add(m) != nil {
				ends = append(ends, i)
			}
		}
		if !slices.Equal(ends, c.ends) {
			t.Errorf("%s: changes end at %v, want %v", name, ends, c.ends)
		}
	}
}

func TestHowMuchAndWhere(t *testing.T) {
	for _, c := range []struct {
		mark    image.Rectangle
		percent int
		area    string
	}{
		{image.Rect(0, 0, 32, 32), 1, "top left"},
		{image.Rect(480, 320, 640, 480), 9, "bottom right"},
		{image.Rect(288, 224, 352, 256), 1, "middle"},
		{image.Rect(0, 0, 640, 480), 100, "all over"},
	} {
		if d := compare(inked(), inked(c.mark)); d.percent() != c.percent || d.area() != c.area {
			t.Errorf("%v: %d%%, %s; want %d%%, %s", c.mark, d.percent(), d.area(), c.percent, c.area)
		}
	}
}

func TestFramesAreCoarse(t *testing.T) {
	for _, c := range []struct {
		window, screen image.Point
		cell           int
	}{{image.Pt(63, 33), fullHD, 32}, {fullHD, fullHD, 33}, {image.Pt(1000, 900), image.Pt(3840, 2160), 67}, {image.Pt(30000, 700), image.Pt(800, 600), 32}} {
		m := newMosaic(c.window, c.screen)
		for i := range m.cells {
			if cell := m.bounds(i); min(cell.Dx(), cell.Dy()) < c.cell {
				t.Fatalf("%+v has the cell %v", c, cell)
			}
			m.cells[i] = color.RGBA{250, 20, 3, 0xff}
		}
		frame, err := png.Decode(bytes.NewReader(m.png()))
		if err != nil || !frame.Bounds().In(image.Rect(0, 0, 256, 256)) || frame.At(0, 0) != (color.RGBA{255, 17, 0, 0xff}) {
			t.Errorf("%+v gives a frame of %v in %v: %v", c, frame.Bounds(), frame.At(0, 0), err)
		}
	}
}

func TestOnlyWhatIsWhollyTheWindowsIsShown(t *testing.T) {
	v := view{
		clip:   image.Rect(0, 0, 200, 100),
		shape:  []image.Rectangle{image.Rect(5, 0, 300, 10), image.Rect(0, 10, 300, 100)},
		covers: []image.Rectangle{image.Rect(95, 0, 96, 1)},
	}
	for x, want := range map[int]bool{0: false, 32: true, 64: false, 96: true, 192: false} {
		if got := v.shows(image.Rect(x, 0, x+32, 32)); got != want {
			t.Errorf("the cell at %d: shown is %t", x, got)
		}
	}
}
