// Package match compares a need with what capabilities, graphs and tools say of themselves. It is
// pure and uses no model, so equal inputs give equal answers.
//
// Words become concepts by a fixed vocabulary; one that is not in it means only itself. Something meets
// a need only if it has every concept of the need, and if what the need does is what it does, not
// just something that it mentions. So words in common are a near miss, never a match.
package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
)

// The bounds of a need. Its words may become a contract's summary.
const (
	maxWords = 200
	maxTypes = 16
	maxType  = 64
)

var (
	effects = api.Effects
	// Risks are in rising order.
	Risks = []string{"low", "medium", "high"}
)

// A Need is one that has been read.
type Need struct {
	api.Need
	// Terms are those of its words and then of its types, each once.
	Terms []Term
}

// Parse checks a need, and reads its words and types.
func Parse(given api.Need) (Need, error) {
	n := Need{Need: given}
	n.Words = strings.Join(strings.Fields(n.Words), " ")
	switch {
	case utf8.RuneCountInString(n.Words) > maxWords:
		return n, api.Invalidf("the need's words are over the limit of %d characters; say one thing to do, as in: resize a picture", maxWords)
	case len(n.Inputs) > maxTypes || len(n.Outputs) > maxTypes:
		return n, api.Invalidf("a need may have %d input types and %[1]d output types; give fewer", maxTypes)
	case n.Risk != "" && !slices.Contains(Risks, n.Risk):
		return n, api.Invalidf("the risk is %.40q; use low, medium or high", n.Risk)
	}
	for _, effect := range n.Effects {
		if !slices.Contains(effects, effect) {
			return n, api.Invalidf("the effect is %.40q; use read, write or external", effect)
		}
	}
	n.add(sentence(n.Words)...)
	for i, name := range slices.Concat(n.Inputs, n.Outputs) {
		parts := terms(name)
		if len(name) > maxType || parts == nil {
			return n, api.Invalidf("%.40q is not a type; give a kind of file (picture), a format (png), a JSON type (integer) or an argument's name", name)
		}
		for _, t := range parts {
			if t.Side, t.typed = Input, true; i >= len(n.Inputs) {
				t.Side = Output
			}
			n.add(t)
		}
	}
	// A format says its medium too: image/png is png.
	all := slices.Clone(n.Terms)
	n.Terms = slices.DeleteFunc(n.Terms, func(t Term) bool {
		return slices.ContainsFunc(all, func(u Term) bool {
			return !u.Aside && u.Side == t.Side && (u.Medium == t.Concept || t.Concept == File && u.isFile())
		})
	})
	if !slices.ContainsFunc(n.Terms, func(t Term) bool { return !t.Aside && t.Concept != Create && t.Concept != Read }) {
		return n, api.Invalidf("the need says nothing to look for; give words, as in `resize a picture`, or input or output types")
	}
	return n, nil
}

func (n *Need) add(terms ...Term) {
	for _, t := range terms {
		if i := slices.IndexFunc(n.Terms, func(u Term) bool { return u.Concept == t.Concept && u.Side == t.Side }); i < 0 {
			n.Terms = append(n.Terms, t)
		} else if !t.Aside {
			n.Terms[i] = t
		}
	}
}

// Has reports whether the need asks for any of some concepts.
func (n Need) Has(concepts ...string) bool {
	return slices.ContainsFunc(n.Terms, func(t Term) bool { return !t.Aside && slices.Contains(concepts, t.Concept) })
}

// Deeds returns the words that say what is to be done. In "commit to a branch", that is only the first.
func (n Need) Deeds() (deeds []Term) {
	for _, t := range n.Terms {
		if t.specific() && !t.Aside && !t.typed && (t.lead == "" || deeds == nil) {
			deeds = append(deeds, t)
		}
	}
	return deeds
}

// OnlyReads reports whether the words ask for no change. "List branches" does not, and "find and delete" does.
func (n Need) OnlyReads() bool {
	var looks bool
	for _, t := range n.Terms {
		switch {
		case t.Class != Deed || t.Aside || t.typed:
		case slices.Contains(looking, t.Concept):
			looks = true
		case t.joined || t.Concept == Create || !looks && !n.Has(Read):
			return false
		}
	}
	return looks
}

// Allows reports whether an effect will do.
func (n Need) Allows(effect api.Effect) bool {
	return len(n.Effects) == 0 || slices.Contains(n.Effects, effect)
}

// Bears reports whether a risk is within the ceiling.
func (n Need) Bears(risk string) bool {
	return slices.Index(Risks, risk) <= slices.Index(Risks, cmp.Or(n.Risk, "high"))
}

// Identity is the same for needs that differ only in spelling, order, synonyms, values and words that mean nothing.
func (n Need) Identity() string {
	var parts []string
	for _, t := range n.Terms {
		parts = append(parts, fmt.Sprintf("%d %s %t", t.Side, t.Concept, t.lead == "without"))
	}
	slices.Sort(parts)
	for _, effect := range effects {
		parts = append(parts, fmt.Sprint(n.Allows(effect)))
	}
	return strings.Join(append(parts, cmp.Or(n.Risk, "high")), "\n")
}
