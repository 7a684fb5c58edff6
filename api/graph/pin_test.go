package graph_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api/graph"
)

func TestPinChangesOnlyThePins(t *testing.T) {
	// Each "§" is a pin, of any sort before and the right one after.
	for name, file := range map[string]string{
		"comments": "\ufeff# uses: file.copy\r\nsummary: file.copy\r\nnodes:\r\n  a:\r\n    uses:   file.copy§   \r\n    with: {uses: file.copy}\r\n" +
			"    rollback: {uses: 'file.hash§'} # file.hash\r\n",
		"JSON":    "{\"summary\":\t\"\\u00e9 file.copy\",\"nodes\":{\"a\":{\"uses\":\"file.copy§\"},\"b\":{\"uses\":\"file.copy§\"}}}",
		"aliases": "nodes:\n  a:\n    uses: &copy file.copy§\n  b: {uses: *copy}\n  c:\n    uses: >\n      file.hash§\n",
	} {
		want := pinned(strings.ReplaceAll(file, "§", "@pin"))
		for _, old := range []string{"", "@", "@latest", "@" + string(inherited), "@pin"} {
			got, err := graph.Pin("g.yaml", []byte(pinned(strings.ReplaceAll(file, "§", old))), resolve)
			if string(got) != want {
				t.Errorf("%s, from %q: got %q, %v", name, old, got, err)
			}
		}
	}
}

func TestPinRefuses(t *testing.T) {
	for source, want := range map[string]string{
		"nodes:\n  a: {uses: file.cpy}":        `g.yaml:2:13: node a: there is no capability "file.cpy"; did you mean "file.copy"?`,
		`nodes: {a: {uses: "file\u002ecopy"}}`: "cannot be rewritten",
		"name: a":                              "nothing to pin",
		"nodes: [":                             "not YAML or JSON",
	} {
		if _, err := graph.Pin("g.yaml", []byte(source), resolve); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}
