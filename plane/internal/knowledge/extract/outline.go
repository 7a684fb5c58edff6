package extract

import "slices"

// enter starts a section. A heading that no passage's would show whole becomes text.
func (b *builder) enter(heading block) {
	heading.text = oneLine(heading.text)
	outline := append(slices.DeleteFunc(slices.Clone(b.outline), func(h block) bool { return h.level >= heading.level }), heading)
	if _, whole := trail(outline); !whole || len(outline) <= len(b.outline) {
		b.leave()
	}
	b.flush()
	b.outline, b.bareHeading = outline, true
	if len(heading.text) > maxHeading {
		b.leave()
	}
}

// leave ends a section, and gives it its heading for text if it has no other.
func (b *builder) leave() {
	if b.bareHeading {
		heading := b.outline[len(b.outline)-1]
		b.add(block{text: heading.text, at: heading.at})
	}
	b.flush()
}

// trail joins as many of the innermost headings as fit, and reports whether that is all of them.
func trail(outline []block) (text string, whole bool) {
	const between = " › "
	for i, heading := range slices.Backward(outline) {
		switch {
		case i == len(outline)-1:
			text = clip(heading.text)
		case len(heading.text)+len(between)+len(text) > maxHeading:
			return text, false
		default:
			text = heading.text + between + text
		}
	}
	return text, true
}
