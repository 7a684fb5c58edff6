package match

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// A Side is where a type stands in a call.
type Side int

// The sides.
const (
	Either Side = iota
	Input
	Output
)

// A Term is the sense of one word.
type Term struct {
	// Word is as it was written, in lower case.
	Word    string
	Concept string
	Class   Class
	// Medium is that of a format.
	Medium string
	Side   Side
	// Aside is set if it says which or what for, and so need not be met.
	Aside bool

	// lead is the last word of leads before it, and joined is set if that was "and", or the like.
	lead   string
	joined bool
	// common is set if "the", or the like, stands between it and its lead, so that it is no name.
	common bool
	// implied is set if it was not said, but follows from the word.
	implied bool
	// typed is set if it is of a type that was given apart from the words.
	typed bool
}

func (t Term) isFile() bool { return t.Class == Medium || t.Class == Format }

// specific reports whether the term is a deed that says what is done.
func (t Term) specific() bool { return t.Class == Deed && t.Concept != Create && t.Concept != Read }

func (t Term) medium() string {
	if t.Class == Medium {
		return t.Concept
	}
	return t.Medium
}

var (
	// Values say only what sort of thing they are: ART-7, art:hero.png, 128px.
	ticketKey = regexp.MustCompile(`\b[A-Z][A-Z0-9]+-\d+\b`)
	fileName  = regexp.MustCompile(`[^\s,;]*\.([A-Za-z0-9]{2,4})\b`)
	amount    = regexp.MustCompile(`^\d+(x\d+)?(px|p|x|k)?$`)
	// These only look like tickets.
	standard = regexp.MustCompile(`(?i)\b(sha|utf|iso|crc)-(\d+)\b`)
	// A denial is read as "without".
	denial = regexp.MustCompile(`(?i)\b(never|not|no|\pL+n['’]t)\s+(\pL+)`)
	// A tool's name may be in camel case.
	hump  = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	token = regexp.MustCompile(`[\pL\pN]+|[,;&+]`)

	leads    = strings.Fields("to into as from for without of on in at with")
	joiners  = strings.Fields("and or then also , ; & +")
	articles = strings.Fields("a an the another my our")
)

func fold(text string) string {
	plain, _, _ := transform.String(transform.Chain(norm.NFKD, runes.Remove(runes.In(unicode.Mn)), norm.NFC, cases.Fold()), text) // none of them fails
	return plain
}

// named returns the terms of an identifier, such as image.resize or readFile.
func named(name string) []Term {
	return terms(strings.ReplaceAll(hump.ReplaceAllString(name, "$1 $2"), ".", " "))
}

// terms returns the sense of each word that has one, in order.
func terms(text string) (all []Term) {
	text = ticketKey.ReplaceAllString(standard.ReplaceAllString(text, "$1$2"), "ticket")
	text = fileName.ReplaceAllStringFunc(text, func(name string) string {
		if extension := name[strings.LastIndexByte(name, '.')+1:]; sense(fold(extension)).Class == Format {
			return extension
		}
		return name
	})
	words := token.FindAllString(fold(strings.ReplaceAll(denial.ReplaceAllStringFunc(text, deny), ". ", "; ")), -1)
	var lead string
	var joined, common bool
	for i := 0; i < len(words); i++ {
		word, key := words[i], stem(words[i])
		t := sense(word)
		if i+1 < len(words) {
			if pair, ok := lexicon()[key+"_"+stem(words[i+1])]; ok {
				t, word, key = pair, word+" "+words[i+1], key+"_"+stem(words[i+1])
				i++
			}
		}
		switch {
		case slices.Contains(joiners, word):
			if lead != "for" || !lone(words[i+1:]) { // "for iOS and Android" is one phrase
				lead, joined, common = "", true, false
			}
		case slices.Contains(leads, word):
			if i == 0 || word != "in" || words[i-1] != lead { // as is "to In Review"
				lead, common = word, false
			}
		case slices.Contains(articles, word):
			common = true
		case t.Class != Filler && !amount.MatchString(word):
			t.Word, t.lead, t.common, t.joined, joined = word, lead, common, joined, false
			all = append(all, t)
			if also, ok := implied[key]; ok {
				t = sense(also)
				t.Word, t.implied = word, true
				all = append(all, t)
			}
		}
	}
	return all
}

// deny rewords "never by force", and leaves "not in Perforce", which says which.
func deny(found string) string {
	next := denial.FindStringSubmatch(found)[2]
	if slices.Contains(leads, fold(next)) {
		return found
	}
	return "without " + next
}

// lone reports whether words start with one that is unknown, and is all of its clause.
func lone(words []string) bool {
	return len(words) > 0 && sense(words[0]).Class == Unknown && (len(words) == 1 || slices.Contains(joiners, words[1]))
}

// Terms returns the sense of each word of a text that has one, with no regard to the others.
func Terms(text string) []Term { return terms(text) }
