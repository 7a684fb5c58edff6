package definition

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// A file is a graph's, with its keys in the order in which a person reads them.
type file struct {
	Name    string           `json:"name"`
	Version int              `json:"version"`
	Summary string           `json:"summary,omitzero"`
	Family  string           `json:"family,omitzero"`
	Effect  api.Effect       `json:"effect"`
	Inputs  map[string]input `json:"inputs,omitempty"`
	Nodes   members          `json:"nodes"`
}

type input struct {
	Type    string   `json:"type"`
	List    bool     `json:"list,omitzero"`
	Summary string   `json:"summary,omitzero"`
	Default api.JSON `json:"default,omitzero"`
	Jira    string   `json:"jira,omitzero"`
}

// inputFor escapes a default, which is a value and no template.
func inputFor(in api.Input) input {
	if in.Default != nil {
		in.Default = bytes.ReplaceAll(encode(in.Default), []byte("${"), []byte("$${"))
	}
	return input(in)
}

type node struct {
	Join     string              `json:"join,omitzero"`
	After    []string            `json:"after,omitzero"`
	ForEach  string              `json:"for_each,omitzero"`
	When     []string            `json:"when,omitempty"`
	Approval string              `json:"approval,omitzero"`
	Shows    []string            `json:"shows,omitempty"`
	Notify   string              `json:"notify,omitzero"`
	Uses     string              `json:"uses,omitzero"`
	With     map[string]api.JSON `json:"with,omitempty"`
	Replace  bool                `json:"replace,omitzero"`
	Hold     bool                `json:"hold,omitzero"`
	Retries  int                 `json:"retries,omitzero"`
	Rollback *rollback           `json:"rollback,omitzero"`
}

type rollback struct {
	Uses    string              `json:"uses"`
	With    map[string]api.JSON `json:"with,omitempty"`
	Replace bool                `json:"replace,omitzero"`
}

// nodeOf takes a stage that is pinned, and has one handler at most.
func nodeOf(s api.Stage, after []string) node {
	n := node{
		After: after, ForEach: s.ForEach, When: s.When, Approval: s.Approval, Shows: s.Shows, Notify: s.Notify,
		Uses: brief(s.Uses), With: s.With, Replace: s.Replace, Hold: s.Hold, Retries: s.Retries,
	}
	if undo := new(rollback); api.Unmarshal(s.Rollback, undo) == nil {
		undo.Uses, n.Rollback = brief(undo.Uses), undo
	}
	return n
}

// brief spells a pin as fabric graph pin does, so that that leaves the file alone.
func brief(uses string) string {
	if name, digest, pinned := strings.Cut(uses, "@"); pinned {
		return name + "@" + api.Digest(digest).Short()
	}
	return uses
}

func (f *file) add(name string, n node) { f.Nodes = append(f.Nodes, member{name, encode(n)}) }

// members are an object whose order is kept.
type members []member

type member struct {
	key   string
	value api.JSON
}

// MarshalJSONTo implements [json.MarshalerTo].
func (all members) MarshalJSONTo(enc *jsontext.Encoder) error {
	err := enc.WriteToken(jsontext.BeginObject)
	for _, m := range all {
		err = cmp.Or(err, enc.WriteToken(jsontext.String(m.key)), enc.WriteValue(m.value))
	}
	return cmp.Or(err, enc.WriteToken(jsontext.EndObject))
}

// membersOf returns nothing for a value that is no object.
func membersOf(object api.JSON) (all members) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(object))
	if token, err := dec.ReadToken(); err != nil || token.Kind() != '{' {
		return nil
	}
	for dec.PeekKind() == '"' {
		token, _ := dec.ReadToken() // it was peeked at
		key := token.String()
		value, _ := dec.ReadValue() // the object is valid
		all = append(all, member{key, value.Clone()})
	}
	return all
}

// encode gives null for what is not valid, which the graph's compiler then refuses.
func encode(v any) api.JSON {
	data, err := json.Marshal(v, json.Deterministic(true), jsontext.SpaceAfterComma(true), jsontext.SpaceAfterColon(true))
	if err != nil {
		return api.JSON("null")
	}
	return data
}

// yaml returns the file's text. Objects are blocks; lists, and all but the plainest text, are spelt as in JSON.
func (f *file) yaml() []byte {
	return appendBlock([]byte("# Compiled from a definition. Change that, and not this file.\n"), "", membersOf(encode(f)))
}

var (
	plainText = regexp.MustCompile(`^"[a-z][a-z0-9_.@-]*"$`)
	keyword   = regexp.MustCompile(`^"(true|false|null)"$`)
)

func appendBlock(out []byte, indent string, all members) []byte {
	for _, m := range all {
		out = append(append(append(out, indent...), unquoted(encode(m.key))...), ':')
		if inner := membersOf(m.value); inner != nil {
			out = appendBlock(append(out, '\n'), indent+"  ", inner)
		} else {
			out = append(append(append(out, ' '), unquoted(m.value)...), '\n')
		}
	}
	return out
}

func unquoted(value api.JSON) []byte {
	if plainText.Match(value) && !keyword.Match(value) {
		return value[1 : len(value)-1]
	}
	return value
}
