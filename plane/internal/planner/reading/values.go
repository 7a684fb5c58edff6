package reading

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A Role is what a call does with a path.
type Role int

// The roles.
const (
	Plain Role = iota
	Source
	Target
)

// A Slot is a value that is looked for.
type Slot struct {
	api.Input
	Name string
	// Labels are what a person may call it, with spaces between words.
	Labels   []string
	Role     Role
	Optional bool
	Enum     []string
}

func (s Slot) numeric() bool { return !s.List && (s.Type == "integer" || s.Type == "number") }

func (s Slot) folder() bool { return strings.Contains(strings.ToLower(s.Name+" "+s.Summary), "folder") }

// Found is some text for a slot or, with no name, a value that none took.
type Found struct {
	Name, Text string
	// Sure is set if the text says that it is for that slot.
	Sure bool
	// Line counts from 1, in a text of several.
	Line int
}

var (
	units      = []string{"px", "pixel", "pixels"}
	adjectives = map[string]string{"wide": "width", "across": "width", "tall": "height", "high": "height", "square": "size"}
	// measures only say what a number is of.
	measures = append(strings.Fields("wide across tall high width height x y % called named"), units...)
	links    = strings.Fields("of to at is be should must the a an")
	pasts    = strings.Fields("from was were currently old previous previously")
	hedges   = strings.Fields("or about around roughly approx maybe under over least most max between")
	plurals  = strings.Fields("each every everything all")
	arrows   = strings.Fields("to into as -> → output destination dest")
)

// at returns a token, or a stop if there is none.
func (c Clause) at(i int) token {
	if i < 0 || i >= len(c) {
		return token{kind: stop}
	}
	return c[i]
}

// targeted reports whether the path at i is where something goes.
func (c Clause) targeted(i int) bool {
	before := i - 1
	for c.at(before).is("is", "be", "should", "goes") {
		before--
	}
	return c.at(before).is(arrows...) || c.at(before).is("result") || c.at(i-1).is("in", "at", "under") && slices.ContainsFunc(c[max(i-4, 0):i], func(t token) bool { return t.is("save", "put", "write") })
}

// A reader takes each of a clause's values for at most one purpose.
type reader struct {
	Clause
	slots []Slot
	found []Found
	taken map[int]bool
}

// Values returns what a clause gives for some slots, and the values that none took.
func (c Clause) Values(slots []Slot) []Found {
	r := &reader{Clause: c, slots: slots, taken: map[int]bool{}}
	for i, t := range c {
		switch t.kind {
		case pair:
			r.give(r.labelled(t.name, nil), i, t.text, true)
		case number:
			r.number(i)
		case size:
			r.size(i)
		case file, quoted:
			label := strings.ToLower(c.at(i - 1).text)
			if c.at(i-1).is("called", "named") {
				label = "name"
			}
			r.give(r.labelled(label, func(s Slot) bool {
				return (s.Type == "path") == (t.kind == file) && !slices.Contains(links, label) && label != "from"
			}), i, t.text, true)
		default:
		}
	}
	r.paths()
	r.rest()
	return r.found
}

func (r *reader) give(s *Slot, i int, text string, sure bool) {
	if s != nil && !r.taken[i] {
		r.found, r.taken[i] = append(r.found, Found{Name: s.Name, Text: text, Sure: sure}), true
	}
}

// labelled returns the slot with a label, if it fits.
func (r *reader) labelled(label string, fits func(Slot) bool) *Slot {
	return r.only(func(s Slot) bool { return slices.Contains(s.Labels, Label(label)) && (fits == nil || fits(s)) })
}

// only returns the one slot of a sort, or nil.
func (r *reader) only(fits func(Slot) bool) *Slot {
	if all := slices.DeleteFunc(slices.Clone(r.slots), func(s Slot) bool { return !fits(s) }); len(all) == 1 {
		return &all[0]
	}
	return nil
}

func (r *reader) open(s Slot) bool {
	return !s.Optional && !slices.ContainsFunc(r.found, func(f Found) bool { return f.Name == s.Name })
}

// number reads "width 128", "a width of 128", "128 px wide", "10 from the left" and "at 10, 20".
func (r *reader) number(i int) {
	c, before, after := r.Clause, i-1, i+1
	for c.at(before).is(links...) {
		before--
	}
	for c.at(after).is(units...) || c.at(after).is("in") {
		after++
	}
	for c.at(after).is("down", "from", "the") && slices.ContainsFunc(c[after:min(after+4, len(c))], func(t token) bool { return t.is("left", "top") }) {
		after++
	}
	following, known := strings.ToLower(c.at(after).text), len(r.found)
	switch {
	case c.at(i - 1).is(pasts...), c.at(before-1).is(pasts...) && r.labelled(c.at(before).text, nil) != nil:
		r.taken[i], r.taken[after] = true, r.taken[after] || c.at(after).kind == word
	case c.at(i+1).is("%", "percent"):
	case c.at(i-1).is("at") && c.at(i+1).kind == comma && c.at(i+2).kind == number && r.labelled("x", nil) != nil && r.labelled("y", nil) != nil:
		r.give(r.labelled("x", nil), i, c[i].text, true)
		r.give(r.labelled("y", nil), i+2, c[i+2].text, true)
	case adjectives[following] != "":
		r.give(r.labelled(adjectives[following], Slot.numeric), i, c[i].text, true)
	case c.at(before).kind == word && !r.taken[before] && r.labelled(c[before].text, Slot.numeric) != nil:
		r.give(r.labelled(c[before].text, Slot.numeric), i, c[i].text, true)
	case c.at(after).kind == word && r.labelled(following, Slot.numeric) != nil:
		r.give(r.labelled(following, Slot.numeric), i, c[i].text, true)
		r.taken[after] = true
	}
	if len(r.found) > known && (c.at(i-1).is(hedges...) || c.at(i+1).is("or", "ish")) {
		r.found[known].Sure = false
	}
}

// size reads 64x32. For a width alone it is no more than a hint, since the height would go unheeded.
func (r *reader) size(i int) {
	sides := strings.FieldsFunc(r.Clause[i].text, func(c rune) bool { return c < '0' || c > '9' })
	width, height := r.labelled("width", Slot.numeric), r.labelled("height", Slot.numeric)
	if r.at(i - 1).is(pasts...) {
		r.taken[i] = true
	} else if r.give(width, i, sides[0], height != nil); width != nil && height != nil {
		r.found = append(r.found, Found{Name: height.Name, Text: sides[1], Sure: true})
	}
}

// paths gives those that have no label their roles. Several for one slot are all given, and so conflict.
func (r *reader) paths() {
	var sources []Slot
	for _, s := range r.slots {
		if s.Role == Source && r.open(s) {
			sources = append(sources, s)
		}
	}
	target := r.only(func(s Slot) bool { return s.Role == Target })
	for i, t := range r.Clause {
		switch inside := r.at(i-1).is("in", "into", "on", "onto"); {
		case t.kind != file || r.taken[i]:
		case len(sources) == 2 && inside && !r.at(i-2).is("save", "it"): // the first is the document that is worked on
			r.give(&sources[0], i, t.text, true)
		case r.targeted(i):
			r.give(target, i, t.text, true)
		case len(sources) == 1:
			r.give(&sources[0], i, t.text, sources[0].folder() || !slices.ContainsFunc(r.Clause, func(t token) bool { return t.is(plurals...) }))
		case len(sources) == 2 && slices.ContainsFunc(r.Clause[i:], func(t token) bool { return t.is("in", "into", "on", "onto") }):
			r.give(&sources[1], i, t.text, true)
		default:
			for _, s := range sources {
				r.found, r.taken[i] = append(r.found, Found{Name: s.Name, Text: t.text}), true
			}
		}
	}
}

// rest gives a value to the only slot that could take it, and lists the others.
func (r *reader) rest() {
	for _, s := range r.slots {
		for i, t := range r.Clause {
			if t.is(s.Enum...) && !s.Optional {
				r.give(&s, i, strings.ToLower(t.text), true)
			}
		}
	}
	for i, t := range r.Clause {
		if t.kind == word && r.at(i-1).is("as", "a", "an", "to", "in", "or") && format("."+t.text) != "" {
			r.give(r.labelled("format", nil), i, strings.ToLower(t.text), false)
		}
	}
	counts := r.only(func(s Slot) bool { return s.numeric() && r.open(s) })
	text := r.only(func(s Slot) bool { return s.Type == "string" && r.open(s) })
	for i, t := range r.Clause {
		next := r.at(i + 1)
		if next.is(units...) {
			next = r.at(i + 2)
		}
		switch {
		case t.kind == number && r.at(i-1).is("to") && (next.kind != word || next.is("as", "and", "for", "to", "into", "please")):
			r.give(counts, i, t.text, true)
		case t.kind == quoted:
			r.give(text, i, t.text, true)
		}
		if t.isValue() && !r.taken[i] {
			r.found = append(r.found, Found{Text: strings.TrimPrefix(t.name+"="+t.text, "=")})
		}
	}
}
