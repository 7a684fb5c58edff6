// Package terms turns text into what BM25 counts.
//
// Letter case, width and accents do not matter, and English words are stemmed. An identifier such as ART-1042,
// max_size or maxSize gives its parts and each two that adjoin, so it outranks a text that only has those parts.
// Scripts that are written without spaces give each two characters that adjoin, and each ideograph.
// Everything else only separates words: there are no operators.
package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxTerm is above any word or digest. What is longer is data.
const maxTerm = 80

// A Splitter remembers the words that it has stemmed. The zero value is ready, and it is for one goroutine.
type Splitter struct {
	known map[string]string
	parts []part
}

// A part is a word, or one hump of it.
type part struct {
	text string
	// joint is what joins it to the part before, if anything does.
	joint rune
}

// hump is the joint within maxSize and 512px.
const hump = '^'

// Each yields the terms of a text, with repeats.
func (s *Splitter) Each(text string, yield func(term string)) {
	text = norm.NFKC.String(text)
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case unspaced(r):
			size = span(text, inRun)
			characters(text[:size], yield)
		case inWord(r) && !unicode.IsMark(r):
			size = s.compound(text)
			s.emit(text[:size], yield)
			if signs := span(text[size:], func(r rune) bool { return r == '#' || r == '+' }); size == 1 && signs > 0 && signs <= 2 && unicode.IsLetter(r) {
				yield(strings.ToLower(text[:size+signs])) // C# and C++
			}
		}
		text = text[size:]
	}
}

func span(text string, in func(rune) bool) int {
	if end := strings.IndexFunc(text, func(r rune) bool { return !in(r) }); end >= 0 {
		return end
	}
	return len(text)
}

func unspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func inRun(r rune) bool { return unspaced(r) || unicode.IsMark(r) }

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)) && !unspaced(r)
}

func characters(run string, yield func(string)) {
	last := -1
	for i, r := range run {
		end := i + utf8.RuneLen(r)
		if end-i == len(run) || unicode.In(r, unicode.Han, unicode.Hangul) {
			yield(run[i:end])
		}
		if last >= 0 {
			yield(run[last:end])
		}
		last = i
	}
}

// compound reads the joined words at the start of a text into s.parts, and returns their size.
func (s *Splitter) compound(text string) (size int) {
	s.parts = s.parts[:0]
	for joint := rune(0); ; {
		word := text[size:][:span(text[size:], inWord)]
		for size += len(word); word != ""; joint = hump {
			n := firstHump(word)
			s.parts, word = append(s.parts, part{word[:n], joint}), word[n:]
		}
		var n int
		joint, n = utf8.DecodeRuneInString(text[size:])
		if unicode.Is(unicode.Dash, joint) {
			joint = '-'
		}
		if next, _ := utf8.DecodeRuneInString(text[size+n:]); !strings.ContainsRune("-_./", joint) || !inWord(next) || unicode.IsMark(next) {
			return size
		}
		size += n
	}
}

// firstHump returns the size of max in maxSize, of HTTP in HTTPServer, and of 512 in 512px.
func firstHump(word string) int {
	if n := span(word, unicode.IsDigit); n > 0 && span(word[n:], unicode.IsLetter) == len(word)-n {
		return n
	}
	var last rune
	for i, r := range word {
		if unicode.IsUpper(r) && (unicode.IsLower(last) || unicode.IsUpper(last) && span(word[i+utf8.RuneLen(r):], unicode.IsLower) > 1) {
			return i
		}
		last = r
	}
	return len(word)
}

func (s *Splitter) emit(whole string, yield func(string)) {
	humps := 0
	for i, p := range s.parts {
		yield(s.term(p.text))
		if i == 0 {
			continue
		}
		before := s.parts[i-1].text
		switch numbers := isDigit(before[len(before)-1]) && isDigit(p.text[0]); {
		case numbers:
			yield(s.term(before + "." + p.text))
		case p.joint != '-' || strings.ContainsAny(before, digits) || strings.ContainsAny(p.text, digits): // well-known is two words
			yield(s.term(before + p.text))
		}
		if p.joint == hump {
			humps++
		}
	}
	if humps > 1 && humps == len(s.parts)-1 { // it may be typed in one case
		yield(s.term(whole))
	}
}

const digits = "0123456789"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// plain spells the Latin letters whose strokes are no accents.
var plain = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ı", "i", "æ", "ae", "œ", "oe")

func (s *Splitter) term(word string) string {
	if term, ok := s.known[word]; ok {
		return term
	}
	term := strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F { // other scripts' marks are their vowels
			return -1
		}
		return r
	}, norm.NFD.String(cases.Fold().String(word)))
	term = plain.Replace(term)
	if len(term) > maxTerm {
		term = term[:maxTerm]
	} else if span(term, func(r rune) bool { return 'a' <= r && r <= 'z' }) == len(term) {
		env := snowballstem.NewEnv(term)
		english.Stem(env)
		term = env.Current()
	}
	if s.known == nil {
		s.known = map[string]string{}
	}
	s.known[word] = term
	return term
}
