// Package reading finds clauses and values in a goal or a ticket, by fixed rules and with no model.
//
// It only ever returns text that is there. What it is not sure of it says so of, and what it cannot read it leaves.
package reading

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
)

type kind int

// The kinds of token, in the order of their groups in the pattern.
const (
	pair   kind = iota // width=128
	quoted             // "Hero frame"
	link               // a URL, which says nothing
	file               // art:hero.png
	size               // 64x32
	number             // 128px
	word
	stop  // ends a clause
	comma // may
)

var tokens = regexp.MustCompile(`\b(?i:([a-z][a-z0-9_]*)=(?:"[^"\n]*"|'[^'\n]*'|[^\s;]+))` +
	"|(\"[^\"\n]*\"|“[^”\n]*”|`[^`\n]*`)" + `|(\w+://\S+)|\b([a-z][a-z0-9_.-]*:[^\s/:,;"\d][^\s,;"]*|[a-z][a-z0-9_.-]*:\d+[^\s,;"\d]*[./][^\s,;"]+)` +
	`|\b(?i:(\d+ ?[x×] ?\d+)(?:px)?\b)|(?i:(-?\b(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?:px\b|\b))` +
	`|([\pL\pN_]+(?:[-.'’][\pL\pN_]+)*|->|→|%)|([;.!?\n])|([,&+])`)

type token struct {
	kind kind
	// name is a pair's.
	name, text string
}

func (t token) is(words ...string) bool {
	return t.kind == word && slices.Contains(words, strings.ToLower(t.text))
}

var denials = strings.Fields("not no never without don't don’t dont instead except")

// scan leaves out what is denied, as far as the next comma or stop.
func scan(text string) (all []token) {
	denied := false
	for _, groups := range tokens.FindAllStringSubmatch(text, -1) {
		k := slices.IndexFunc(groups[1:], func(group string) bool { return group != "" })
		t, ends := token{kind: kind(k), text: groups[k+1]}, false
		switch t.kind {
		case pair:
			t.name, t.text = strings.ToLower(t.text), groups[0][len(t.text)+1:]
			t.text, ends = unquote(strings.TrimRight(t.text, ".,")), strings.HasSuffix(t.text, ".") && !strings.HasSuffix(t.text, ":.")
			if strings.HasSuffix(t.text, ":") && !ends {
				t.text += "."
			}
		case quoted:
			if t.text = unquote(t.text); isPath(t.text) {
				t.kind = file
			}
		case file:
			t.text, ends = trimPath(t.text)
		case number:
			t.text = strings.ReplaceAll(t.text, ",", "")
		default:
		}
		if t.is("then", "afterwards", "but") {
			t.kind = stop
		}
		if denied = denied && t.kind != stop && t.kind != comma || t.is(denials...); !denied && t.kind != link {
			all = append(all, t)
		}
		if ends {
			all, denied = append(all, token{kind: stop}), false
		}
	}
	return all
}

// trimPath takes off the punctuation of the sentence around a path, and reports whether that ended there.
func trimPath(text string) (_ string, ends bool) {
	if strings.HasSuffix(text, ":.") {
		return text, false
	}
	bare := strings.TrimRight(text, ".!?:)]*'`")
	return bare, strings.ContainsAny(text[len(bare):], ".!?")
}

func isPath(text string) bool {
	p, err := api.ParsePath(text)
	return err == nil && !strings.HasPrefix(p.Rel(), " ")
}

func unquote(text string) string {
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"`", "`"}} {
		if inner, ok := strings.CutPrefix(text, marks[0]); ok && strings.HasSuffix(inner, marks[1]) {
			return strings.TrimSuffix(inner, marks[1])
		}
	}
	return text
}

// A Clause asks for one thing.
type Clause []token

// Whole returns all of a text as one clause.
func Whole(text string) Clause { return scan(text) }

// Clauses cuts a text at each stop, and at each "and" or comma that a deed follows.
func Clauses(text string) (clauses []Clause) {
	all, start := scan(text), 0
	for i, t := range append(slices.Clip(all), token{kind: stop}) {
		joins := t.kind == comma || t.is("and")
		if t.kind == stop || joins && Clause(all[start:i]).acts() && Clause(all[i+1:min(i+2, len(all))]).acts() {
			if c := Clause(all[start:i]); slices.ContainsFunc(c, token.tells) {
				clauses = append(clauses, slices.Clip(c))
			}
			start = i + 1
		}
	}
	return clauses
}

// tells reports whether a token is a value, or a word that means something.
func (t token) tells() bool { return t.kind < word || t.kind == word && match.Terms(t.text) != nil }

// acts reports whether a clause has a word for something to do, besides the vaguest.
func (c Clause) acts() bool {
	return slices.ContainsFunc(c, func(t token) bool {
		return t.kind == word && slices.ContainsFunc(match.Terms(t.text), func(t match.Term) bool { return t.Class == match.Deed && t.Concept != match.Create })
	})
}

// Continues reports whether a clause only gives values for the one before it, as in "then save it as out:a.png".
func (c Clause) Continues() bool {
	return !c.acts() && slices.ContainsFunc(c, func(t token) bool { return t.kind < word }) &&
		!slices.ContainsFunc(match.Terms(c.spell(false, false)), func(t match.Term) bool { return t.Class == match.Unknown && !slices.Contains(measures, t.Word) })
}

// String returns the clause's words, with no values.
func (c Clause) String() string { return c.spell(false, false) }

// Need returns the clause as the Toolsmith reads one, with each path as only its format. If it names no
// file, it is about the one at subject. Loosely, it has only the words that the vocabulary knows.
func (c Clause) Need(subject string, loosely bool) string {
	words := c.spell(true, loosely)
	if !slices.ContainsFunc(c, func(t token) bool { return t.kind == file && !c.targeted(slices.Index(c, t)) }) && format(subject) != "" {
		verb, rest, _ := strings.Cut(words, " ")
		words = verb + " " + format(subject) + " " + rest
	}
	return strings.TrimSpace(words)
}

func (c Clause) spell(formats, loosely bool) string {
	var words []string
	for _, t := range c {
		switch {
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
		if t.kind == file && (c.targeted(i) || slices.ContainsFunc(match.Terms(format(t.text)), func(t match.Term) bool { return t.Medium == "artwork" })) {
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
	if len(terms) == 0 {
		return ""
	}
	return terms[0].Word
}
