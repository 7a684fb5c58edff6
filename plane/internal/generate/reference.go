package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/server"
)

const referenceHead = `# Actions

<!-- Made by "go generate ./..." from policies/. Do not edit. -->

Each action of the default bundle, with what it may write and what its gate requires.
[who.cedar](../policies/who.cedar) says who may ask. A requirement in italics can hold
the request for a sign-off.
`

// reference renders a diagram for each lifecycle, and a table for each noun.
func reference(bundle *engine.Bundle) []byte {
	out := bytes.NewBufferString(referenceHead)
	actions := slices.Sorted(maps.Keys(bundle.Catalogue))
	noun := ""
	for _, action := range actions {
		if first, _, _ := strings.Cut(action, "."); first != noun {
			noun = first
			fmt.Fprintf(out, "\n## %s\n\n%s| action | writes | requires that |\n| --- | --- | --- |\n", noun, diagram(bundle, noun))
		}
		listing := bundle.Catalogue[action]
		var requires []string
		for _, r := range bundle.Requirements(action) {
			if r.WaitsFor != nil {
				r.Says = "*" + r.Says + "*"
			}
			requires = append(requires, r.Says)
		}
		writes := strings.Join(slices.Sorted(maps.Keys(listing.Writes)), ", ")
		fmt.Fprintf(out, "| `%s`<br>%s | %s | %s |\n", action, listing.Says, writes, strings.Join(requires, ";<br>"))
	}
	return out.Bytes()
}

// diagram draws the changes of state that the catalogue allows for a kind of record.
func diagram(bundle *engine.Bundle, kind string) string {
	edges := map[engine.Move][]string{}
	for _, action := range server.Actions {
		d := action.Describe()
		for _, slot := range d.Slots {
			for _, move := range bundle.Catalogue[d.Name].Writes[slot.Name] {
				if slot.Record.Kind() == kind && move.From != move.To {
					edges[move] = append(edges[move], strings.TrimPrefix(d.Name, kind+"."))
				}
			}
		}
	}
	if len(edges) < 3 {
		return ""
	}
	var lines []string
	for move, actions := range edges {
		from := strings.Replace(string(move.From), string(engine.New), "[*]", 1)
		lines = append(lines, fmt.Sprintf("  %s --> %s: %s\n", from, move.To, strings.Join(actions, ", ")))
	}
	slices.Sort(lines)
	return "```mermaid\nstateDiagram-v2\n  direction LR\n" + strings.Join(lines, "") + "```\n\n"
}
