// Package mindmap draws a root, its branches and their leaves from left to right, as SVG.
//
// Each node is a link, and they are nested as lists, so a screen reader has the same tree. It draws
// all that it is given: the caller keeps that to a few dozen leaves.
package mindmap

import (
	"fmt"
	"strings"

	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
)

// A Node is a link in the map.
type Node struct {
	ui.Link
	// Note is a second line of a root or a branch. A leaf says it only to a pointer and a screen reader.
	Note string
	// ID, if set, is that of its element, which a link can then lead to.
	ID string
	// Twin, if set, is the id of what stands for the same thing elsewhere on the page.
	Twin string
	// Tone, if set, gives a leaf an icon.
	Tone   ui.Tone
	Chosen bool
	// More marks a node that stands for those that were left out.
	More bool
}

// A Branch is a node with leaves.
type Branch struct {
	Node
	Leaves []Node
	// Apart sets it off from the others, as of another nature.
	Apart bool
}

// Sizes are in pixels, and agree with the style sheet. A phone has room for the branches and the leaves.
const (
	rootWidth, branchWidth, leafWidth = 92, 118, 196
	boxHeight, leafHeight             = 42, 24
	leafPitch, branchGap, reach       = 27, 12, 30

	branchLeft = rootWidth + reach
	leafLeft   = branchLeft + branchWidth + reach
	width      = leafLeft + leafWidth
)

type box struct {
	Node
	left, middle, width, height int
}

type limb struct {
	box
	leaves []box
	apart  bool
}

type layout struct {
	root   box
	limbs  []limb
	height int
}

func arrange(root Node, branches []Branch) (l layout) {
	top := 0
	for _, b := range branches {
		span := max(boxHeight, len(b.Leaves)*leafPitch)
		placed := limb{box: box{b.Node, branchLeft, top + span/2, branchWidth, boxHeight}, apart: b.Apart}
		for i, leaf := range b.Leaves {
			middle := placed.middle + (2*i+1-len(b.Leaves))*leafPitch/2
			placed.leaves = append(placed.leaves, box{leaf, leafLeft, middle, leafWidth, leafHeight})
		}
		l.limbs, top = append(l.limbs, placed), top+span+branchGap
	}
	l.height = max(boxHeight, top-branchGap)
	l.root = box{root, 0, min(l.height/2, maxRootDepth), rootWidth, boxHeight}
	return l
}

// maxRootDepth keeps the root in view when a tall map opens.
const maxRootDepth = 260

// lines is the path from the root to a branch, and on to its leaves.
func (l limb) lines(root box) string {
	var path strings.Builder
	curve := func(from, to box) {
		x := from.left + from.width
		fmt.Fprintf(&path, "M%d %dC%d %d %d %d %d %d", x, from.middle, x+reach/2, from.middle, x+reach/2, to.middle, to.left, to.middle)
	}
	curve(root, l.box)
	for _, leaf := range l.leaves {
		curve(l.box, leaf)
	}
	return path.String()
}
