package policies_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/workbench"
	"github.com/fabric-intelligence/fabric/policies"
)

func runTests(t *testing.T, files, known engine.Files) workbench.Results {
	t.Helper()
	return must(workbench.Test(t.Context(), files, workbench.Options{Known: known, Timeout: 10 * time.Minute}))(t)
}

func TestRego(t *testing.T) {
	t.Parallel()
	b := must(bundle())(t)
	r := runTests(t, b.Files, nil)
	for _, f := range r.Failures {
		t.Errorf("%s:%d: %s %s\n%s", f.File, f.Line, f.Name, f.Case, f.Output)
	}
	if r.Failed > 0 {
		t.Log("if data.yaml has changed, run: go generate ./plane/...")
	} else if r.Passed < len(b.Catalogue) || r.Skipped > 0 {
		t.Errorf("only %d tests passed, and %d were skipped", r.Passed, r.Skipped)
	}
}

// other returns data of the same shape, with every number, switch and list changed.
func other(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key := range v {
			v[key] = other(v[key])
		}
	case []any:
		return []any{"other"}
	case float64:
		return 7*v + 1
	case bool:
		return !v
	}
	return value
}

// The plane takes this for granted when it does not run the shipped tests again.
func TestTestsOutlastEdits(t *testing.T) {
	t.Parallel()
	b := must(bundle())(t)
	files := maps.Clone(b.Files)
	var data map[string]any
	if err := api.UnmarshalFile([]byte(files["data.yaml"]), &data); err != nil {
		t.Fatal(err)
	}
	other(data)
	data["sources"].(map[string]any)["jira"] = "https://other.example"
	data["roles"].(map[string]any)["security"] = map[string]any{"type": "person", "signs_off": true}
	data["profiles"] = map[string]any{"ours": data["profiles"].(map[string]any)["team"]}
	files["data.yaml"], files[policies.ProfileFile] = string(must(json.Marshal(data))(t)), policies.Profile("ours")
	delete(files, "schemas/data/schema.json")
	for action := range b.Catalogue {
		files[action+".rego"] = fmt.Sprintf("package fabric.%s\n\nrequires[\"never\"] := {\"says\": \"it is never met\"}\n", action)
	}
	for _, f := range runTests(t, files, nil).Failures {
		t.Errorf("%s:%d: %s %s rests on local data or requirements; use fixture.shipped and check.ask\n%s", f.File, f.Line, f.Name, f.Case, f.Output)
	}
}

func TestTestsCatchLoosening(t *testing.T) {
	t.Parallel()
	shipped := must(bundle())(t).Files
	files := maps.Clone(shipped)
	files["data.yaml"] = strings.Replace(files["data.yaml"], "token: 31536000", "token: 60", 1)
	files["loose.rego"] = "package fabric.token.create\n\nmet contains \"lifetime\"\n"
	files["tight.rego"] = "package fabric.token.create\n\nrequires[\"ci\"] := {\"says\": \"it is for ci\"}\n\nmet contains \"ci\" if data.limits.token > 60\n"
	files["ours_test.rego"] = `package ours

import data.fabric.token.create_test.allowed
import data.lib.check

test_local_data if check.passes_locally("token.create", allowed, {"unmet": ["ci"]})
test_every_requirement if not check.passes_locally("token.create", allowed, {"unmet": []})
`
	r := runTests(t, files, shipped)
	const want = `under solo, "lifetime" is now met or gone in the case "too long". If you meant that, make the case's unmet [] in fabric/token/create/gate_test.rego`
	if r.Passed < 2 || r.Passed > 9 || len(r.Failures) != 1 || r.Failures[0].Case != "too long" || r.Failures[0].Output != want {
		t.Errorf("got %+v\nwant a few tests run, and one failure: %s", r, want)
	}
}
