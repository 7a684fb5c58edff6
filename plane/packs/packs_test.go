package packs_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

// The plane does not compile a definition while a stage has no handler, so it would not find a wrong argument in the others.
func TestEachHandlerFitsItsContract(t *testing.T) {
	if len(packs.All()) != 8 {
		t.Errorf("there are %d packs", len(packs.All()))
	}
	for _, p := range packs.All() {
		for choice := range 2 {
			nodes := map[string]api.Handler{}
			for _, stage := range p.Definition.Stages {
				if all := stage.Handlers(); len(all) > 0 {
					nodes[stage.Name] = all[min(choice, len(all)-1)]
				} else if stage.Graph+stage.Approval+stage.Notify == "" && !strings.Contains(stage.Summary, "no handler") {
					t.Errorf("%s: the stage %s does not say that it has no handler", p.Name, stage.Name)
				}
			}
			if len(nodes) == 0 {
				continue
			}
			file, err := api.MarshalFile(map[string]any{"name": p.Name, "version": 1, "effect": "external", "inputs": p.Definition.Inputs, "nodes": nodes})
			pinned, pinErr := graph.Pin(p.Name, file, shipped)
			_, compileErr := graph.Compile(p.Name, pinned, shipped)
			if err := cmp.Or(err, pinErr, compileErr); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestAPackHasTheGraphThatShips(t *testing.T) {
	p, _ := packs.Find("character-production")
	g, _ := packs.FindGraph("character-production")
	if len(p.Graphs) != 1 || !bytes.Equal(p.Graphs[0].Text, g.For("gimp")) || len(p.Skills) != len(p.Definition.Skills) {
		t.Errorf("it has %d graphs and %d skills", len(p.Graphs), len(p.Skills))
	}
}

func TestUnsoundPacks(t *testing.T) {
	sound, _ := packs.Find("toolsmith-profile")
	for want, change := range map[string][2]string{
		"has no pack.yaml":          {"pack.yaml", ""},
		"lacks a name or a summary": {"pack.yaml", "name: a"},
		"has no definition.yaml":    {"definition.yaml", ""},
		"definition.yaml: ":         {"definition.yaml", "stagse: []"},
		"keep one":                  {"definition.json", "{}"},
		"graphs/a.yaml":             {"graphs/a.yaml", "name: a"},
		"skills/a: it has no SKILL": {"skills/a/notes.md", "Notes"},
		"give the folder that name": {"skills/a/SKILL.md", "---\nname: b\ndescription: B.\n---\n"},
	} {
		files := maps.Clone(sound.Files)
		if files[change[0]] = []byte(change[1]); change[1] == "" {
			delete(files, change[0])
		}
		if _, err := packs.Read(files); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
