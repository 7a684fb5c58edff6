package terms

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Query is what somebody typed.
type Query struct {
	// Terms are what is scored, in order and each once.
	Terms []string
	// Words are those that say what is looked for.
	Words []Word
}

// A Word is one of a query's, as it was typed. Where a script has no spaces, each character is one.
type Word struct {
	Text string
	// Exact is set for an identifier or a number, whose meaning is its spelling.
	Exact bool

	// A text has the word if it has all the terms of any spelling.
	spellings [][]string
}

// In reports whether a text that has some terms has the word.
func (w Word) In(has func(term string) bool) bool {
	return slices.ContainsFunc(w.spellings, func(all []string) bool {
		return !slices.ContainsFunc(all, func(term string) bool { return !has(term) })
	})
}

// idle words say nothing of what is looked for.
var idle = strings.Fields(`a an and are as at be but by did do does for from has have how i if in into is it its me my of on or our
	s that the their then there these they this to us was we were what when where which who why will with you`)

// Parse reads a query. It leaves out the idle words, unless there are no others.
func Parse(text string) Query {
	var q, rest Query
	shouted := text == strings.ToUpper(text)
	for field := range strings.FieldsSeq(norm.NFKC.String(text)) {
		for field != "" {
			n := span(field, func(r rune) bool { return !unspaced(r) })
			word := strings.TrimLeftFunc(field[:n], func(r rune) bool { return !inWord(r) })
			word = strings.TrimRightFunc(word, func(r rune) bool { return !inWord(r) && r != '#' && r != '+' })
			acronym := len(word) > 1 && word == strings.ToUpper(word) && !shouted
			if slices.Contains(idle, strings.ToLower(word)) && !acronym {
				rest.addWord(word)
			} else {
				q.addWord(word)
			}
			run := field[n:][:span(field[n:], inRun)]
			q.addRun(run)
			field = field[n+len(run):]
		}
	}
	if q.Terms == nil {
		q = rest
	}
	slices.Sort(q.Terms)
	q.Terms = slices.Compact(q.Terms)
	return q
}

func (q *Query) addWord(word string) {
	var all []string
	new(Splitter).Each(word, func(term string) { all = append(all, term) })
	if all == nil {
		return
	}
	exact := firstHump(word) < len(word) || strings.ContainsFunc(word, func(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("_./", r) })
	q.Terms, q.Words = append(q.Terms, all...), append(q.Words, Word{word, exact, [][]string{all}})
}

// addRun adds characters without spaces. Where their words end is not known, so a text has one if it has that beside either neighbour.
func (q *Query) addRun(run string) {
	characters(run, func(term string) { q.Terms = append(q.Terms, term) })
	all := []rune(run)
	// Beside other characters, hiragana are mostly grammar.
	grammar := slices.ContainsFunc(all, func(r rune) bool { return !unicode.Is(unicode.Hiragana, r) })
	for i, r := range all {
		w := Word{Text: string(r)}
		for start := max(0, i-1); start <= i && start+2 <= len(all); start++ {
			w.spellings = append(w.spellings, []string{string(all[start : start+2])})
		}
		if len(all) == 1 {
			w.spellings = [][]string{{run}}
		}
		if !grammar || !unicode.Is(unicode.Hiragana, r) {
			q.Words = append(q.Words, w)
		}
	}
}

// Set returns the distinct terms of a text.
func Set(text string) map[string]bool {
	set := map[string]bool{}
	new(Splitter).Each(text, func(term string) { set[term] = true })
	return set
}

// Found returns the query's words that a text has.
func (q Query) Found(text string) []Word {
	set := Set(text)
	return slices.DeleteFunc(slices.Clone(q.Words), func(w Word) bool { return !w.In(func(term string) bool { return set[term] }) })
}
