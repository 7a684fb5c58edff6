package reading

import (
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
)

// A Clause asks for one thing.
type Clause []token

// Whole returns all of a text as one clause.
func Whole(text string) Clause { return scan(text) }

// maxTokens is longer than any sentence. A list that is pasted in is cut there, so that reading it takes time in step with its length.
const maxTokens = 200

// Clauses cuts a text at each stop, and at each "and" or comma that a deed follows.
func Clauses(text string) (clauses []Clause) {
	all, start, acted := append(Whole(text), token{kind: stop}), 0, false
	for i, t := range all {
		joins := (t.kind == comma || t.is("and")) && acted && all[i+1:i+2].acts()
		if t.kind != stop && !joins && i-start < maxTokens {
			acted = acted || all[i:i+1].acts()
			continue
		}
		if c := all[start:i]; slices.ContainsFunc(c, token.tells) {
			clauses = append(clauses, slices.Clip(c))
		}
		start, acted = i+1, false
	}
	return clauses
}

// tells reports whether a token is a value, or a word that means something.
func (t token) tells() bool { return t.isValue() || t.kind == word && match.Terms(t.text) != nil }

// acts reports whether a clause has a word for something to do, besides the vaguest.
func (c Clause) acts() bool {
	return slices.ContainsFunc(c, func(t token) bool {
		return t.kind == word && slices.ContainsFunc(match.Terms(t.text), func(t match.Term) bool { return t.Class == match.Deed && t.Concept != match.Create })
	})
}

// alters reports whether a clause acts, and does more than look.
func (c Clause) alters() bool { return c.acts() && c.Verb() != "inspect" }

// gist returns a clause as far as its last value and then its first aside, as in "hash it, so we can tell later".
func (c Clause) gist() Clause {
	for i, t := range c {
		if (t.kind == comma || t.is("so", "because", "since", "before")) && !slices.ContainsFunc(c[i:], token.isValue) {
			return c[:i]
		}
	}
	return c
}

// Continues reports whether a clause only gives values for the one before it, as in "then save it as out:a.png".
func (c Clause) Continues() bool {
	return !c.acts() && slices.ContainsFunc(c, token.isValue) &&
		!slices.ContainsFunc(match.Terms(c.spell(false, false)), func(t match.Term) bool { return t.Class == match.Unknown && !slices.Contains(measures, t.Word) })
}

// String returns the clause's words, with no values.
func (c Clause) String() string { return c.spell(false, false) }

// A Wording is a clause as the Toolsmith reads a need, with each path as only its format.
type Wording struct {
	Words string
	// Loose is set if it has only the words that the vocabulary knows.
	Loose bool
}

// Wordings returns the clause's, the most faithful first. If it names no file to work on, it is about the one at subject.
func (c Clause) Wordings(subject string) []Wording {
	about := func(words string) string {
		if !c.acts() && slices.ContainsFunc(c, func(t token) bool { return t.is("wide") }) { // "make it 64 wide"
			words = "resize " + words
		}
		if c.source() != "" {
			return words
		}
		verb, rest, _ := strings.Cut(words, " ")
		return strings.Join(strings.Fields(verb+" "+format(subject)+" "+rest), " ")
	}
	all := []Wording{{Words: about(c.spell(true, false))}}
	if slices.ContainsFunc(match.Terms(all[0].Words), isArtwork) { // what is done in a layered document is mostly done to a layer
		all = append(all, Wording{Words: all[0].Words + " layer"})
	}
	if loose := about(c.gist().spell(true, true)); c.Leads() && loose != all[0].Words && !c.turnsStrange() {
		all = append(all, Wording{loose, true})
	}
	return all
}

// turnsStrange reports whether a clause converts something into what is no known format, as in "convert it to French".
func (c Clause) turnsStrange() bool {
	i := slices.IndexFunc(c, func(t token) bool { return t.is("to", "into") })
	return c.Verb() == "convert" && i >= 0 && c.at(i+1).kind == word && slices.ContainsFunc(match.Terms(c[i+1].text), func(t match.Term) bool { return t.Class == match.Unknown })
}

func isArtwork(t match.Term) bool { return t.Medium == "artwork" }

// Has reports whether a word is in the clause.
func (c Clause) Has(word string) bool {
	return slices.ContainsFunc(c, func(t token) bool { return t.is(word) })
}

func (c Clause) spell(formats, loosely bool) string {
	var words []string
	for i, t := range c {
		switch {
		case loosely && c.at(i-1).is(determiners...) && c[:1].alters() && c[i:i+1].alters(): // as in "hash the copy"
		case t.kind == file && formats:
			words = append(words, format(t.text))
		case t.kind != word || t.is(measures...):
		case !loosely || !slices.ContainsFunc(match.Terms(t.text), func(t match.Term) bool { return t.Class == match.Unknown }):
			words = append(words, t.text)
		}
	}
	for len(words) > 0 && match.Terms(words[len(words)-1]) == nil {
		words = words[:len(words)-1]
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// format returns the word for a path's format, if the vocabulary has one.
func format(name string) string {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	if terms := match.Terms(extension); len(terms) == 0 || terms[0].Class != match.Format {
		return ""
	}
	return strings.ToLower(extension)
}

// Subject returns the last path that a clause names, or else the one before.
func (c Clause) Subject(before string) string {
	for _, t := range c {
		if t.kind == file || t.kind == pair && isPath(t.text) {
			before = t.text
		}
	}
	return before
}

// Leads reports whether the clause's first word that means anything says what to do.
func (c Clause) Leads() bool {
	terms := match.Terms(c.String())
	return len(terms) > 0 && terms[0].Class == match.Deed
}

// Works reports whether a clause says where its result goes, or changes something in an application, whose result is then exported.
func (c Clause) Works() bool {
	for i, t := range c {
		if t.kind == file && (c.targeted(i) || slices.ContainsFunc(match.Terms(format(t.text)), isArtwork)) {
			return true
		}
	}
	return false
}

// Verb returns the vocabulary's word for what a clause does, or nothing.
func (c Clause) Verb() string {
	terms := slices.DeleteFunc(match.Terms(c.String()), func(t match.Term) bool { return t.Class != match.Deed })
	for _, t := range terms {
		if t.Concept != match.Create && t.Concept != match.Read {
			return t.Concept
		}
	}
	switch {
	case len(terms) == 0:
		return ""
	case terms[0].Concept == match.Read:
		return "inspect"
	default:
		return terms[0].Word
	}
}
