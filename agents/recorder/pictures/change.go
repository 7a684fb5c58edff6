package pictures

import "slices"

const (
	// noise is how far a cell's channel may move unnoticed.
	noise = 2
	// minInk is the least change, summed over all cells: a third of one turning from black to white.
	// That is more than a block caret's move, and about as much as twenty letters of ordinary text.
	minInk = 85
	// patience is after how many samples a window counts as settled, though something small goes on blinking in it.
	patience = 3
)

// A difference is between two mosaics of one size, in the cells that both show.
type difference struct {
	seen, moved int // cells
	ink         int
	ninths      [9]int // the ink in each, by rows
}

func compare(a, b *mosaic) (d difference) {
	gap := func(u, v uint8) int { return int(max(u, v) - min(u, v)) }
	for i, p := range a.cells {
		if a.blank(i) || b.blank(i) {
			continue
		}
		d.seen++
		q := b.cells[i]
		if ink := max(gap(p.R, q.R), gap(p.G, q.G), gap(p.B, q.B)); ink > noise {
			d.moved++
			d.ink += ink
			d.ninths[3*(i/a.size.X)/a.size.Y*3+3*(i%a.size.X)/a.size.X] += ink
		}
	}
	return d
}

func (d difference) matters() bool { return d.ink >= minInk }

// percent is the share of cells that changed, rounded up.
func (d difference) percent() int { return (100*d.moved + d.seen - 1) / d.seen }

var ninths = [9]string{"top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right"}

// area names where most of the change is.
func (d difference) area() string {
	if 2*d.moved > d.seen {
		return "all over"
	}
	return ninths[slices.Index(d.ninths[:], slices.Max(d.ninths[:]))]
}

// A history follows one window from each settled look to the next. It outlasts a turn to another window,
// so what a dialog did shows once the dialog has closed.
type history struct {
	settled *mosaic
	last    *mosaic
	// anchor is the sample at which the window last moved by enough to matter, and quiet counts those since.
	anchor *mosaic
	quiet  int
}

// add takes the next sample. If that ends a change, it returns how the window looked before.
// A new size starts afresh: resizing is no edit.
func (h *history) add(now *mosaic) (before *mosaic) {
	if h.last == nil || h.last.window != now.window {
		*h = history{last: now, anchor: now}
		return nil
	}
	if h.quiet++; compare(h.anchor, now).matters() || compare(h.last, now).matters() {
		h.anchor, h.quiet = now, 0
	}
	still := slices.Equal(h.last.cells, now.cells)
	h.last = now
	if !still && h.quiet < patience {
		return nil
	}
	if h.settled == nil || compare(h.settled, now).matters() {
		before, h.settled = h.settled, now.clone()
		return before
	}
	// The settled look stays, so that small changes add up. It only gains the cells that have come into view.
	for i := range now.cells {
		if h.settled.blank(i) {
			h.settled.cells[i] = now.cells[i]
		}
	}
	return nil
}
