package engine

import (
	"os"
	"slices"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestAShippedGateHasAllItsRulesWhenCompiledAlone(t *testing.T) {
	files, err := ReadFiles(os.DirFS("../policies"))
	if err != nil {
		t.Fatal(err)
	}
	Vouch(func() []Files { return []Files{files} })
	defer Vouch(func() []Files { return nil })
	b, err := Load(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	together := b.compiler()
	for _, name := range files.moduleNames() {
		if want := folderPackage(name); !together.Modules[name].Package.Path.Equal(want) {
			t.Errorf("%s is not in the package of its folder, %s", name, want)
		}
	}
	uses := func(compiler *ast.Compiler, rule *ast.Rule) (places []string) {
		for used := range compiler.Graph.Dependencies(rule) {
			places = append(places, at(used.(*ast.Rule).Location))
		}
		slices.Sort(places)
		return places
	}
	for action := range b.gates {
		alone := b.gate(action).compiler
		if len(alone.Modules) >= len(together.Modules) {
			t.Errorf("%s was compiled with every module", action)
		}
		for name, module := range alone.Modules {
			for i, rule := range module.Rules {
				if got, want := uses(alone, rule), uses(together, together.Modules[name].Rules[i]); !slices.Equal(got, want) {
					t.Errorf("for %s, %s uses %s, want %s", action, at(rule.Location), got, want)
				}
			}
		}
	}
	for action, g := range b.allGates() {
		if g.compiler != together {
			t.Errorf("%s would be compared as it was compiled alone", action)
		}
	}
}
