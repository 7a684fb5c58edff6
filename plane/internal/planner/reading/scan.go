// Package reading finds clauses and values in a goal or a ticket, by fixed rules and with no model.
//
// It only ever returns text that is there. What it is not sure of it says so of, and what it cannot read it leaves.
package reading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

type kind int

// The kinds of token, in the order of their groups in the pattern.
const (
	pair   kind = iota // width=128
	quoted             // "Hero frame"
	link               // a URL, which says nothing
	file               // art:hero.png
	size               // 64x32
	number             // 128px, or a range, which no input takes
	word
	stop  // ends a clause
	comma // may
)

var tokens = regexp.MustCompile(`\b(?i:([a-z][a-z0-9_]*)=(?:"[^"\n]*"|'[^'\n]*'|[^\s;]+))` +
	"|(\"[^\"\n]*\"|“[^”\n]*”|`[^`\n]*`)" + `|(\w+://\S+)|\b([a-z][a-z0-9_.-]*:[^\s/:,;"\d][^\s,;"]*|[a-z][a-z0-9_.-]*:\d+[^\s,;"\d]*[./][^\s,;"]+)` +
	`|\b(?i:(\d+ ?[x×] ?\d+)(?:px)?\b)|(?i:(-?\b(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+|[-–]\d+)?)(?:px\b|\b))` +
	`|([\pL\pN_]+(?:[-.'’][\pL\pN_]+)*|->|→|%)|([;.!?\n])|([,&+])`)

type token struct {
	kind kind
	// name is a pair's.
	name, text string
}

func (t token) is(words ...string) bool {
	return t.kind == word && slices.Contains(words, strings.ToLower(t.text))
}

func (t token) isValue() bool { return t.kind < word }

var denials = strings.Fields("not no never without don't don’t dont instead except ignore disregard")

// scan leaves out what is denied, as far as the next comma or stop.
func scan(text string) (all []token) {
	denied := false
	for _, groups := range tokens.FindAllStringSubmatch(text, -1) {
		k := slices.IndexFunc(groups[1:], func(group string) bool { return group != "" })
		t, ends := token{kind: kind(k), text: groups[k+1]}, false
		switch t.kind {
		case pair:
			t.name, t.text = strings.ToLower(t.text), groups[0][len(t.text)+1:]
			if t.text = strings.TrimRight(t.text, ","); !strings.HasSuffix(t.text, ":.") {
				t.text, ends = unquote(strings.TrimRight(t.text, ".")), strings.HasSuffix(t.text, ".")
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
		if t.is("then", "afterwards", "finally", "lastly", "but") {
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
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"`", "`"}, {"**", "**"}} {
		if inner, ok := strings.CutPrefix(text, marks[0]); ok && strings.HasSuffix(inner, marks[1]) {
			return strings.TrimSuffix(inner, marks[1])
		}
	}
	return text
}
