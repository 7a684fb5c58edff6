package policies_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Some outputs are acted on as a verdict is. Their gates' tests list near_misses: inputs that lack one thing
// for an output, with the text that it would have. Leaving a field out, or spoiling it, must never give that.
func TestSpoiltInputEarnsNothing(t *testing.T) {
	t.Parallel()
	for _, action := range []string{"packet.judge", "watch.assess"} {
		t.Run(action, func(t *testing.T) {
			t.Parallel()
			g := newGate(t, action)
			excused := excuses(t, g, "legitimate_output")
			misses, _ := must(g.eval("team", "data.fabric."+action+"_test.near_misses", ast.NewObject()))(t).(map[string]any)
			if len(misses) == 0 {
				t.Fatal("there are no near misses")
			}
			for name, item := range misses {
				miss := item.(map[string]any)
				for mutant, input := range mutants("", ast.MustInterfaceToValue(miss["input"]), spoil, func(string) bool { return true }) {
					output, err := g.rule("team", "output", input)
					if text := string(must(json.Marshal(output))(t)); err == nil && strings.Contains(text, miss["never"].(string)) && !excused(name, mutant) {
						t.Errorf("%s: with %s, the output is %s", name, mutant, text)
					}
				}
			}
		})
	}
}
