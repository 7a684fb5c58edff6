package engine_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/engine"
)

func TestLoadRefuses(t *testing.T) {
	t.Parallel()
	const gate, schema = "fabric/door/open/gate.rego", "schemas/door/open/input.json"
	catalogue := func(old, changed string) engine.Files {
		return engine.Files{"actions.yaml": strings.Replace(tiny["actions.yaml"], old, changed, 1)}
	}
	library := func(rules string) engine.Files {
		return engine.Files{"lib/x.rego": "package lib.x\n\n" + rules + "\n"}
	}
	cedar := func(policy string) engine.Files { return engine.Files{"more.cedar": "// One more.\n" + policy} }

	for _, c := range []struct {
		name         string
		changes      engine.Files
		where, cause string
	}{
		{"bad syntax", extra(`met contains if {`), "extra.rego:3", "rego_parse_error"},
		{"an unknown field", extra(`met contains "code" if input.request.cod == "1"`), "extra.rego:3", "input.request.cod"},
		{"an unknown field under not", extra(`met contains "code" if not input.request.forced`), "extra.rego:3", "input.request.forced"},
		{"an unknown slot", extra(`met contains "code" if input.records.window`), "extra.rego:3", "input.records.window"},
		{"an unknown field in a library",
			plus(extra(`met contains "code" if data.lib.x.calm`), library(`calm if not input.request.forced`)),
			"lib/x.rego:3", "input.request.forced"},
		{"a field of another type", extra(`met contains "code" if input.request.code == 1234`), "extra.rego:3", "match error"},
		{"unknown data", extra(`met contains "code" if data.cod == "1"`), "extra.rego:3", "data.cod is neither"},
		{"unknown data under not", extra(`met contains "code" if not data.roles.staff.barred`), "extra.rego:3", "data.roles.staff.barred"},
		{"an unknown rule of a library",
			plus(extra(`met contains "code" if not data.lib.x.angry`), library(`calm := true`)),
			"extra.rego:3", "data.lib.x.angry"},

		{"requires on input", extra(`requires["x"] := {"says": "x"} if input.request.night`), "extra.rego:3", "may not depend on input"},
		{"requires on input, through a rule",
			extra("requires[\"x\"] := {\"says\": words}\nwords := input.request.code"),
			"extra.rego:4", "may not depend on input"},
		{"requires on input, through a library's function",
			plus(extra(`requires["x"] := {"says": data.lib.x.words(1)}`), library(`words(_) := input.request.code`)),
			"lib/x.rego:3", "may not depend on input"},
		{"no requirements", engine.Files{gate: "package fabric.door.open\n\nmet := set()\n"}, "fabric.door.open", "no requirements"},
		{"no gate", engine.Files{gate: ""}, "fabric.door.open", "no requirements"},
		{"a requirement without words", extra(`requires["x"] := {"next": "x"}`), `requires["x"]`, `needs "says"`},
		{"a requirement with a misspelt field", extra(`requires["x"] := {"says": "x", "waits": "guard"}`), "fabric.door.open", `"waits"`},
		{"a wait for a role that never signs off", extra(`requires["x"] := {"says": "x", "waits_for": "staff"}`), `requires["x"]`, "signs_off"},
		{"a misspelt package", engine.Files{"extra.rego": "# Stricter.\npackage fabric.door.opne\n"}, "extra.rego:2", "is not the gate"},
		{"a library that nothing uses", library(`calm := true`), "lib/x.rego:1", "no gate imports it"},
		{"a misspelt id", extra(`met contains "cod" if input.request.night`), "extra.rego:3", `no requires["cod"]`},

		{"time.clock", extra(`met contains "code" if time.clock([0, "Local"])`), "extra.rego:3", "time.clock"},
		{"time.now_ns", extra(`met contains "code" if time.now_ns() > 0`), "extra.rego:3", "time.now_ns"},
		{"http.send", extra(`met contains "code" if http.send({})`), "extra.rego:3", "http.send"},
		{"rand.intn", extra(`met contains "code" if rand.intn("a", 2) == 1`), "extra.rego:3", "rand.intn"},
		{"opa.runtime", extra(`met contains "code" if opa.runtime()`), "extra.rego:3", "opa.runtime"},
		{"numbers.range", extra(`met contains "code" if numbers.range(1, 9)`), "extra.rego:3", "numbers.range"},

		{"bad Cedar syntax", cedar(`permit (principal, action);`), "more.cedar", ":2:"},
		{"an unknown Cedar action", cedar(`forbid (principal, action == Action::"door.opne", resource);`), "more.cedar:2", "door.opne"},
		{"an unknown Cedar attribute", cedar(`forbid (principal, action, resource) when { principal.rank == "x" };`), "more.cedar:2", "rank"},
		{"an unknown Cedar entity", cedar(`forbid (principal in Team::"a", action, resource);`), "more.cedar:2", "Team"},

		{"no catalogue", engine.Files{"actions.yaml": ""}, "actions.yaml", "fabric policy export"},
		{"a catalogue that is not YAML", catalogue("open]", "open"), "actions.yaml", "[6:"},
		{"a misspelt field in the catalogue", catalogue("writes", "write"), "actions.yaml", `unknown field "write"`},
		{"a bad name of an action", catalogue("door.open", "open"), "actions.yaml", "NOUN.VERB"},
		{"a bad move", catalogue("shut -> open", "shut to open"), "actions.yaml", "is not a move"},
		{"a write to an unknown slot", catalogue("      door:", "      window:"), "actions.yaml", `no record "window"`},
		{"an unknown resource", catalogue("resource: door", "resource: window"), "actions.yaml", `no record "window"`},
		{"no schema", engine.Files{schema: ""}, schema, "is missing"},
		{"a schema that is not JSON", engine.Files{schema: "{"}, schema, "EOF"},
		{"data that is set twice", engine.Files{"data.json": `{"code": "0"}`}, "data.yaml", `sets "code" too`},
		{"data that is not an object", engine.Files{"site/data.yaml": "- 1"}, "site/data.yaml", "wrong type"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			_, err := engine.Load(t.Context(), plus(tiny, c.changes))
			if err == nil || !strings.Contains(err.Error(), c.where) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got %v\nwant an error that names %q and %q", err, c.where, c.cause)
			}
		})
	}
}

func TestLoadSkipsTests(t *testing.T) {
	t.Parallel()
	b := load(t, plus(tiny, engine.Files{"gate_test.rego": "package door_test\n\ntest_now if time.now_ns() > 0\n"}))
	if got := b.Requirements("door.open"); len(got) != 2 {
		t.Errorf("got %+v, want the gate's two requirements", got)
	}
}

func TestOpen(t *testing.T) {
	t.Parallel()
	blob := load(t, tiny).Blob
	if got := must(engine.Open(t.Context(), blob.Data))(t).Blob.Digest; got != blob.Digest {
		t.Errorf("the bundle %s opened as %s", blob.Digest, got)
	}
	if _, err := engine.Open(t.Context(), blob.Data[:len(blob.Data)/2]); err == nil {
		t.Error("half a bundle opened")
	}
}
