package packs_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

func shipped(name string) (*contracts.Compiled, []api.Digest, error) {
	contract, ok := contracts.Find(name)
	if !ok {
		return nil, nil, nil
	}
	c, err := contracts.Compile(contract)
	if err != nil {
		return nil, nil, err
	}
	return c, []api.Digest{c.Blob.Digest}, nil
}

// held are the nodes for which a person is asked under a commission too. A pilot cannot show that, since it holds every write.
var held = map[string]string{
	"character-production": "build final_review",
	"faction-offers":       "close comment commit push rest_review sample_review track",
	"iconic-item":          "commit push review",
}

func TestEachCompilesForBothProviders(t *testing.T) {
	if len(packs.Graphs()) != 3 {
		t.Errorf("there are %d graphs", len(packs.Graphs()))
	}
	for _, file := range packs.Graphs() {
		for provider, other := range map[string]string{contracts.GIMP: contracts.Photoshop, contracts.Photoshop: contracts.GIMP} {
			pinned, pinErr := graph.Pin(file.Name, file.For(provider), shipped)
			g, err := graph.Compile(file.Name, pinned, shipped)
			if err := cmp.Or(pinErr, err); err != nil {
				t.Errorf("for %s:\n%v", provider, err)
				continue
			}
			if g.Family != file.Name || !strings.Contains(string(pinned), provider+".") || strings.Contains(string(pinned), other+".") {
				t.Errorf("%s, for %s, is of the family %q, or calls the wrong provider", file.Name, provider, g.Family)
			}
			var asks []string
			for _, node := range g.Nodes {
				if node.Hold || node.Asks != "" {
					asks = append(asks, node.Name)
				}
			}
			if slices.Sort(asks); strings.Join(asks, " ") != held[file.Name] {
				t.Errorf("%s asks a person for %v", file.Name, asks)
			}
			for name, input := range g.Inputs {
				if input.Summary == "" {
					t.Errorf("%s: the input %s has no summary", file.Name, name)
				}
			}
		}
	}
}
