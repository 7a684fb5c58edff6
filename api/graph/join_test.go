package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
)

// outline spells each node as its steps and its needs.
func outline(g api.Graph) string {
	var nodes []string
	for _, n := range g.Nodes {
		names := []string{n.Name}
		for _, s := range n.Steps[min(1, len(n.Steps)):] {
			names = append(names, s.Name)
		}
		nodes = append(nodes, fmt.Sprint(strings.Join(names, "+"), n.Needs))
	}
	return strings.Join(nodes, " ")
}

func TestJoining(t *testing.T) {
	const (
		a    = "nodes:\n  a: {uses: image.convert@pin, with: {source: 'in:a', dest: 'out:a'}}\n"
		b    = "  b: {uses: image.convert@pin, with: {source: '${a.files.dest}', dest: 'out:b'}"
		from = "  b: {uses: image.convert@pin, after: a, with: "
	)
	for name, c := range map[string]struct{ rest, want string }{
		"a hand-off":          {b + "}", "a+b[]"},
		"a line":              {b + "}\n  c: {uses: image.inspect@pin, with: {source: '${b.files.dest}'}}\n  d: {wait: 1s, after: c}", "a+b+c[] d[a]"},
		"the same source":     {from + "{source: 'in:./a', dest: 'out:b'}}", "a+b[]"},
		"another document":    {from + "{source: 'in:b', dest: 'out:b'}}", "a[] b[a]"},
		"another provider":    {"  b: {uses: file.hash@pin, with: {source: '${a.files.dest}'}}", "a[] b[a]"},
		"another agent":       {b + ", agent: x}", "a[] b[a]"},
		"replacing":           {b + ", replace: true}", "a[] b[a]"},
		"a condition":         {b + ", when: '${run.id} != x'}", "a[] b[a]"},
		"a join":              {b + ", join: all}", "a[] b[a]"},
		"a rollback":          {b + ", rollback: {uses: mail.send@pin, with: {subject: x}}}", "a[] b[a]"},
		"retries":             {"  b: {uses: image.inspect@pin, retries: 1, with: {source: '${a.files.dest}'}}", "a[] b[a]"},
		"a second follower":   {b + "}\n  c: {wait: 1s, after: a}", "a[] b[a] c[a]"},
		"a second need":       {b + ", after: c}\n  c: {wait: 1s}", "a[] c[] b[a c]"},
		"outputs":             {from + "{source: '${a.files.dest}', dest: 'out:${a.outputs.width}'}}", "a[] b[a]"},
		"writes what is read": {from + "{source: '${a.files.dest}', dest: 'in:A'}}", "a[] b[a]"},
		"one target":          {from + "{source: 'in:a', dest: 'out:a'}}", "a[] b[a]"},
		"one target, by name": {from + "{source: 'in:a', dest: '${a.files.dest}'}}", "a[] b[a]"},
	} {
		if got := outline(compile(t, a+c.rest)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAnOperationHasAtMost32Steps(t *testing.T) {
	source := []byte("nodes:\n  n0: {uses: file.copy@pin, with: {source: 'in:a', dest: 'out:0'}}\n")
	for i := 1; i < 40; i++ {
		source = fmt.Appendf(source, "  n%d: {uses: file.copy@pin, with: {source: '${n%d.files.dest}', dest: 'out:%[1]d'}}\n", i, i-1)
	}
	g := compile(t, string(source))
	if len(g.Nodes) != 2 || len(g.Nodes[0].Steps) != 32 || g.Nodes[1].Needs[0] != "n0" {
		t.Error(outline(g))
	}
	for step, want := range map[string]bool{"n0": false, "n31": true, "n32": false, "n39": false} {
		if graph.Consumed(g, step) != want {
			t.Errorf("Consumed(%s) is not %t", step, want)
		}
	}
}

func TestConsumed(t *testing.T) {
	const head = "inputs: {l: {type: string, list: true}}\nnodes:\n  a: {uses: file.copy@pin, for_each: '${inputs.l}', with: {source: 'in:a', dest: 'out:${item}'}"
	for rest, want := range map[string]bool{
		"}": false,
		", rollback: {uses: file.hash@pin, with: {source: '${a.files.dest}'}}}":                       true,
		"}\n  b: {uses: file.hash@pin, for_each: '${a.items}', with: {source: '${item.files.dest}'}}": true,
		"}\n  b: {uses: file.hash@pin, for_each: '${a.items}', with: {source: 'in:${item.item}'}}":    false,
	} {
		if graph.Consumed(compile(t, head+rest), "a") != want {
			t.Errorf("%s: want %t", rest, want)
		}
	}
}
