package terms

import (
	"slices"
	"strings"
	"unicode"
)

// A Word is one of a query's, as it was typed.
type Word struct {
	Text  string
	Terms []string
	// Exact is set for an identifier or a number, whose meaning is its spelling.
	Exact bool
}

// idle words say nothing of what is looked for.
var idle = strings.Fields(`a an and are as at be but by did do does for from has have how i if in into is it its me my of on or our
	s that the their then there these they this to us was we were what when where which who why will with you`)

// Query returns the words of a query. It leaves out the idle ones, unless there are no others.
func Query(text string) []Word {
	var s Splitter
	var words, rest []Word
	for field := range strings.FieldsSeq(text) {
		w := Word{Text: strings.TrimFunc(field, func(r rune) bool { return !inWord(r) && !unspaced(r) })}
		s.Each(w.Text, func(term string) { w.Terms = append(w.Terms, term) })
		w.Exact = strings.ContainsFunc(w.Text, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("_./", r) }) ||
			firstHump(w.Text) < len(w.Text)
		switch acronym := len(w.Text) > 1 && w.Text == strings.ToUpper(w.Text) && text != strings.ToUpper(text); {
		case w.Terms == nil:
		case slices.Contains(idle, strings.ToLower(w.Text)) && !acronym:
			rest = append(rest, w)
		default:
			words = append(words, w)
		}
	}
	if words == nil {
		return rest
	}
	return words
}

// Set returns the distinct terms of a text.
func Set(text string) map[string]bool {
	set := map[string]bool{}
	new(Splitter).Each(text, func(term string) { set[term] = true })
	return set
}
