package engine_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/engine"
)

func TestVouchingCoversOnlyWhatIsUnchanged(t *testing.T) {
	const gate = "fabric/door/open/gate.rego"
	known := plus(tiny, engine.Files{"vouched.cedar": "// no other test loads this"})
	engine.Vouch(func() []engine.Files { return []engine.Files{known} })
	defer engine.Vouch(func() []engine.Files { return nil })
	if got := load(t, known).Requirements("door.open"); len(got) != 2 {
		t.Errorf("got %+v, want the gate's two requirements", got)
	}
	for _, c := range []struct{ file, old, new, want string }{
		{"data.yaml", `code: "1234"`, "", gate + ":5: data.code is neither"},
		{"actions.yaml", "door.open:", "door.opne:", "check the action's name"},
		{"data.yaml", "signs_off: true", "signs_off: false", "not a role with signs_off"},
		{"schemas/door/open/input.json", `"night"`, `"day"`, gate + ":11"},
		{gate, "request.code ==", "request.cod ==", gate + ":5"},
		{"lib/hold/hold.rego", "3600", "input.request.lifetime", "lib/hold/hold.rego:3"},
	} {
		_, err := engine.Load(t.Context(), plus(known, engine.Files{c.file: strings.Replace(known[c.file], c.old, c.new, 1)}))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("a change to %s got %v, want %q", c.file, err, c.want)
		}
	}
}

// Only the schema shows that the rule which is left gives a boolean where text is wanted.
func TestAGateThatLosesAModuleIsCheckedAgain(t *testing.T) {
	const gate, text = "fabric/door/open/gate.rego", "lib/label/text.rego"
	known := plus(tiny, engine.Files{
		gate:                    strings.Replace(tiny[gate], "met contains \"code\" if ", "met contains \"code\" if upper(data.lib.label.value) != \"\"\n\nmet contains \"code\" if ", 1),
		text:                    "package lib.label\n\nvalue := \"day\" if not input.request.night\n",
		"lib/label/switch.rego": "package lib.label\n\nvalue := input.request.night if input.request.night\n",
	})
	load(t, known)
	engine.Vouch(func() []engine.Files { return []engine.Files{known} })
	defer engine.Vouch(func() []engine.Files { return nil })
	less := maps.Clone(known)
	delete(less, text)
	if _, err := engine.Load(t.Context(), less); err == nil || !strings.Contains(err.Error(), gate+":5") {
		t.Errorf("got %v, want a fault of types at line 5", err)
	}
}
