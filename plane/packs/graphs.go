package packs

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/goccy/go-yaml"

	"github.com/fabric-intelligence/fabric/api/contracts"
)

//go:embed *.yaml
var graphFiles embed.FS

// A Graph is one that ships, for a studio to copy and adapt. It is written for GIMP, in only those verbs of the document
// vocabulary that Photoshop has too.
type Graph struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	text    []byte
}

// Graphs returns them in order of name. They must not be changed.
var Graphs = sync.OnceValue(func() (all []Graph) {
	names, _ := fs.Glob(graphFiles, "*.yaml") // the pattern is sound
	for _, name := range names {
		var g Graph
		text, _ := graphFiles.ReadFile(name) // it was just listed
		if err := yaml.Unmarshal(text, &g); err != nil {
			panic(fmt.Errorf("%s: %w", name, err)) // in a build whose tests fail
		}
		g.text = text
		all = append(all, g)
	}
	return all
})

// FindGraph returns the one with a name.
func FindGraph(name string) (Graph, bool) {
	i := slices.IndexFunc(Graphs(), func(g Graph) bool { return g.Name == name })
	if i < 0 {
		return Graph{}, false
	}
	return Graphs()[i], true
}

// For returns the graph's file, with its documents worked on by a provider of the document vocabulary.
func (g Graph) For(provider string) []byte {
	return bytes.ReplaceAll(g.text, []byte("uses: "+contracts.GIMP+"."), []byte("uses: "+provider+"."))
}
