package graph_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
)

func TestExpandKeepsOrderAndSpelling(t *testing.T) {
	got := must(graph.Expand("g.yaml", []byte("z: &base {b: 010, a: 1.50}\ny: {c: [no, True, ~], <<: *base}\n"), ""))
	if want := `{"z":{"b":"010","a":1.50},"y":{"c":["no",true,null],"b":"010","a":1.50}}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnExpandedFileIsTheSameGraph(t *testing.T) {
	expanded := must(graph.Expand("g.yaml", []byte(thumbnails()), ""))
	if got, want := compile(t, string(expanded)), compile(t, thumbnails()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReferred(t *testing.T) {
	got := graph.Referred(api.JSON(`{"with": {"a": ["${b.files.dest}${a.wrote}", "$${c.wrote}"]}, "when": "${inputs.n} > ${b.outputs.n}"}`))
	if want := []string{"a", "b", "inputs"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
