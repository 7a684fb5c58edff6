package reading

import (
	"slices"
	"strings"
)

var (
	// openers come before a request, and say nothing of it.
	openers     = strings.Fields("and also first firstly next now second third kindly someone somebody anyone")
	courtesies  = strings.Fields("please pls plz can could would")
	determiners = strings.Fields("the a an all this these those our my every each some")
	corrections = strings.Fields("edit update correction actually sorry")
)

// Asks returns the first piece of work that a description asks for, a clause for each step. That begins with an order about a named
// file, or about the one at subject if there is one, and goes on for as long as each order is about the result of the last.
func Asks(prose, subject string) (asks []Clause) {
	for _, c := range Clauses(prose) {
		c = c.Request()
		switch source, last := c.source(), len(asks)-1; {
		case last >= 0 && !asks[last].Works() && c.directs():
			asks[last] = slices.Concat(asks[last], c)
		case last >= 0 && c.Verb() == asks[last].Verb() && !slices.ContainsFunc(c, token.isValue): // it says the same again
		case c.Leads() && c[0].kind == word && last < 0 && source != "",
			c.Demands() && (last >= 0 || subject != "") && (source == "" || source == subject):
			asks = append(asks, c)
		case last >= 0 && (c.acts() || source != ""):
			return asks
		case last < 0:
			continue
		}
		subject = c.Subject(subject)
	}
	return asks
}

// Request returns a clause without the greetings and courtesies before what it asks.
func (c Clause) Request() Clause {
	if i := slices.IndexFunc(c, func(t token) bool { return t.is(courtesies...) }); i >= 0 && !c[:i].acts() && !slices.ContainsFunc(c[:i], token.isValue) {
		c = c[i:]
	}
	for len(c) > 0 && (c[0].is(openers...) || c[0].is(courtesies...) || c[0].is("you") || c[0].kind == comma) {
		c = c[1:]
	}
	return c
}

// Demands reports whether a clause begins with a word for something definite to do to something, and not with a noun that is spelt the same.
func (c Clause) Demands() bool {
	object := c.at(1)
	return c[:min(1, len(c))].acts() && (object.kind == file || object.is(determiners...) || object.is("it", "that", "them", "to")) &&
		(c.Verb() != "inspect" || c[0].is("inspect", "measure"))
}

// Corrects reports whether a clause takes something back.
func (c Clause) Corrects() bool {
	return slices.ContainsFunc(c, func(t token) bool { return t.is(corrections...) })
}

// source returns the first path that a clause works on, or nothing.
func (c Clause) source() string {
	for i, t := range c {
		if t.kind == file && !c.targeted(i) {
			return t.text
		}
	}
	return ""
}

// directs reports whether a clause only says where a result goes.
func (c Clause) directs() bool { return !c.acts() && c.source() == "" && c.Works() }

// Orders reports whether a clause begins by asking for something, though rules may not know the word.
func (c Clause) Orders() bool {
	return c.Leads() || c.at(0).kind == word && (c.at(1).is(determiners...) || c.at(1).kind == file)
}

// Covers reports whether a clause has all the values of another, in order and with the same words between them.
func (c Clause) Covers(other Clause) bool {
	other = other[max(0, slices.IndexFunc(other, token.isValue)):]
	for i := range len(c) - len(other) + 1 {
		if slices.Equal(c[i:i+len(other)], other) {
			return true
		}
	}
	return false
}
