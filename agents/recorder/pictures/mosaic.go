package pictures

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
)

// Limits of what a frame shows.
const (
	// minCell is a cell's least side, in screen pixels. A letter needs about five cells of height to be read.
	minCell = 32
	// cellsPerScreen keeps cells as coarse on a dense screen, whose text has more pixels.
	cellsPerScreen = 32
	// maxSide bounds a frame, in its own pixels.
	maxSide = 256
	// maxZoom bounds how many of those a cell is drawn with, for the sake of viewers that do not enlarge.
	maxZoom = 8
	// shade is the step between a stored channel's 16 values. A letter more or less seldom moves a cell by one.
	shade = 17
)

// A mosaic has the mean colour of each cell of a window. A cell that could not be seen whole is blank: the zero colour.
type mosaic struct {
	window image.Point // its size, in screen pixels
	size   image.Point // in cells
	cells  []color.RGBA
}

// newMosaic returns a blank one. Its cells share out the remainder, so there is no thin one at an edge.
func newMosaic(window, screen image.Point) *mosaic {
	side := max(minCell, min(screen.X, screen.Y)/cellsPerScreen)
	size := image.Pt(min(window.X/side, maxSide), min(window.Y/side, maxSide))
	return &mosaic{window, size, make([]color.RGBA, size.X*size.Y)}
}

func (m *mosaic) clone() *mosaic { return &mosaic{m.window, m.size, slices.Clone(m.cells)} }

func (m *mosaic) blank(i int) bool { return m.cells[i].A == 0 }

// bounds returns a cell's place in the window.
func (m *mosaic) bounds(i int) image.Rectangle {
	x, y := i%m.size.X, i/m.size.X
	return image.Rect(x*m.window.X/m.size.X, y*m.window.Y/m.size.Y, (x+1)*m.window.X/m.size.X, (y+1)*m.window.Y/m.size.Y)
}

// average sets a cell from the pixels of a rectangle that holds it: four bytes each, with blue first.
func (m *mosaic) average(i int, pixels []byte, of image.Rectangle) {
	cell := m.bounds(i).Sub(of.Min)
	var r, g, b int
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for row := pixels[4*(y*of.Dx()+cell.Min.X):][:4*cell.Dx()]; len(row) >= 4; row = row[4:] {
			b, g, r = b+int(row[0]), g+int(row[1]), r+int(row[2])
		}
	}
	n := area(cell)
	m.cells[i] = color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 0xff}
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// png returns the frame to store, in which blank cells are transparent.
func (m *mosaic) png() []byte {
	zoom := min(maxZoom, maxSide/max(m.size.X, m.size.Y))
	frame := image.NewRGBA(image.Rectangle{Max: m.size.Mul(zoom)})
	round := func(v uint8) uint8 { return uint8((int(v) + shade/2) / shade * shade) }
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			c := m.cells[y/zoom*m.size.X+x/zoom]
			frame.SetRGBA(x, y, color.RGBA{round(c.R), round(c.G), round(c.B), c.A})
		}
	}
	var data bytes.Buffer
	_ = png.Encode(&data, frame) // fails only for an empty mosaic, which never changes
	return data.Bytes()
}
