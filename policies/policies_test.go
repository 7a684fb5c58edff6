package policies_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

// The embedded files are what `fabric policy export` writes, so they must be enough.
func TestStockOPA(t *testing.T) {
	t.Parallel()
	opa, err := exec.LookPath("opa")
	if err != nil {
		t.Skip("opa is not on PATH")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, policies.Default); err != nil {
		t.Fatal(err)
	}
	// Each way loads and compiles everything. TestRego has run every test under team, so one way
	// does so under solo, and a few tests are enough for the other.
	const few = `--run=^data\.(lib|fabric\.token)\.`
	for profile, way := range map[string][]string{"team": {few, "."}, "solo": {"-b", "."}} {
		if err := os.WriteFile(filepath.Join(dir, policies.ProfileFile), []byte(policies.Profile(profile)), 0o644); err != nil {
			t.Fatal(err)
		}
		args := append([]string{"test", "--timeout", "1m"}, way...)
		cmd := exec.CommandContext(t.Context(), opa, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOGC=400")
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "PASS") {
			t.Errorf("opa %s, under %s: %v\n%s", strings.Join(args, " "), profile, err, out)
		}
	}
}

func TestCases(t *testing.T) {
	t.Parallel()
	eachGate(t, func(t *testing.T, g *gate) {
		t.Run("cover the gate", func(t *testing.T) { testCoverage(t, g) })
		t.Run("fit the schema", func(t *testing.T) { testSchema(t, g) })
		t.Run("write what the plane can", func(t *testing.T) { testEncoding(t, g) })
		t.Run("are decided without error", func(t *testing.T) { testStrict(t, g) })
	})
}

// neverAlone are the requirements that no case leaves as the only one unmet.
var neverAlone = map[string]string{
	"workspace.init profile": "without a profile, no number of founders is enough",
	"knowledge.add read":     "without a reading, there is no record to write",

	"capability.qualify attested": byData,
	"capability.pilot attested":   byData,
	"capability.promote attested": byData,
	"capability.inherit attested": byData,
	"capability.resume attested":  byData,

	"capability.pilot provenance":   byData,
	"capability.promote provenance": byData,
	"capability.inherit provenance": byData,
	"capability.resume provenance":  byData,
	"override.open enabled":         byData,
	"lesson.keep wanted":            byData,
	"advice.ask branch":             byData,
}

const byData = "no shipped profile asks for it, and a case cannot change data; a Rego test of the gate does"

func testCoverage(t *testing.T, g *gate) {
	leaves := func(unmet ...string) bool {
		return slices.ContainsFunc(g.runs, func(r run) bool { return slices.Equal(r.Unmet, unmet) })
	}
	if !leaves() {
		t.Error("no case is allowed")
	}
	for _, r := range must(bundle())(t).Requirements(g.action) {
		if !leaves(r.ID) && neverAlone[g.action+" "+r.ID] == "" {
			t.Errorf("no case breaks %q alone", r.ID)
		}
		if r.Next == "" {
			t.Errorf("%q gives no next step", r.ID)
		}
	}
}

func testSchema(t *testing.T, g *gate) {
	name := engine.SchemaFile(g.action)
	document := must(jsonschema.UnmarshalJSON(strings.NewReader(must(bundle())(t).Files[name])))(t)
	closeSchema(document)
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		t.Fatal(err)
	}
	schema := must(compiler.Compile(name))(t)
	for _, r := range g.distinct() {
		if err := schema.Validate(r.Input); err != nil {
			t.Errorf("%s: %v", r.Name, err)
		}
	}
}

// closeSchema makes a schema refuse unknown fields, and take any value of the right
// type: a case may hold one that the API would have refused before the gate saw it.
func closeSchema(node any) {
	schema, ok := node.(map[string]any)
	if !ok {
		return
	}
	if _, typed := schema["type"].(string); typed {
		for _, bound := range []string{"minimum", "maximum", "enum"} {
			delete(schema, bound)
		}
		if schema["properties"] != nil {
			schema["additionalProperties"] = false
		}
	}
	for _, child := range schema {
		closeSchema(child)
	}
}

// records has a value of each kind that a gate's changes may be for.
var records = []record.Value{
	record.Acquisition{}, record.Backlog{},
	record.Consultation{}, record.Definition{}, record.Habit{}, record.Plan{}, record.Skill{}, record.Specialist{},
	record.Chore{}, record.Conversation{}, record.Memory{}, record.Source{}, record.Voucher{},
	record.Budget{}, record.Call{}, record.Lesson{}, record.Model{}, record.Routing{}, record.Shelf{}, record.Usage{},
	record.Account{}, record.Agent{}, record.Capability{}, record.Case{}, record.Casebook{}, record.Claim{}, record.Commission{}, record.Connector{},
	record.Evidence{}, record.Field{}, record.Graph{}, record.Invitation{}, record.Key{}, record.Operation{},
	record.Principal{}, record.Procedure{}, record.Request{}, record.Root{}, record.Roster{}, record.Run{},
	record.Statement{}, record.Retention{}, record.Step{}, record.Streak{}, record.Subject{}, record.Policy{}, record.Token{}, record.Workspace{},
	record.Adapter{}, record.Recording{}, record.Reservation{}, record.Sandbox{},
	record.Command{}, record.Packet{}, record.Process{}, record.Watch{},
}

// The plane proposes a gate's changes through the record's Go type. If that adds a field
// or drops an empty one, the gate refuses its own changes.
func testEncoding(t *testing.T, g *gate) {
	var schema struct {
		Properties map[string]struct {
			Properties map[string]struct {
				Kind string `json:"x-kind"`
			}
		}
	}
	if err := json.Unmarshal([]byte(must(bundle())(t).Files[engine.SchemaFile(g.action)]), &schema); err != nil {
		t.Fatal(err)
	}
	for _, r := range g.distinct() {
		if r.Unmet != nil {
			continue
		}
		changes, _ := must(g.rule(r.Profile, "changes", ast.MustInterfaceToValue(r.Input)))(t).(map[string]any)
		for slot := range changes {
			kind := schema.Properties["writes"].Properties[slot].Kind
			i := slices.IndexFunc(records, func(v record.Value) bool { return v.Kind() == kind })
			if i < 0 {
				t.Fatalf("the slot %s is of the kind %q; add that to records", slot, kind)
			}
			read := listOf(r.Input["records"].(map[string]any)[slot])
			for n, item := range listOf(r.Input["writes"].(map[string]any)[slot]) {
				before, want := read[n].(map[string]any), item.(map[string]any)
				got, err := encoded(records[i], want)
				if err != nil {
					t.Errorf("%s: %s: %v", r.Name, slot, err)
					continue
				}
				names := maps.Clone(want)
				maps.Copy(names, got)
				for name := range names {
					// A case may leave out of an existing record what the gate does not touch.
					touched := len(before) == 2 || !reflect.DeepEqual(before[name], want[name])
					wanted, written := must(json.Marshal(want[name]))(t), must(json.Marshal(got[name]))(t)
					if touched && name != "version" && name != "id" && string(wanted) != string(written) {
						t.Errorf("%s: the gate wants %s.%s as %s, and the plane would write %s", r.Name, slot, name, wanted, written)
					}
				}
			}
		}
	}
}

func listOf(slot any) []any {
	if list, ok := slot.([]any); ok || slot == nil {
		return list
	}
	return []any{slot}
}

// encoded returns fields as they are after passing through a record's type.
func encoded(kind record.Value, fields map[string]any) (after map[string]any, err error) {
	value := reflect.New(reflect.TypeOf(kind)).Interface()
	data, err := json.Marshal(fields)
	if err == nil {
		err = api.Unmarshal(data, value)
	}
	if err == nil {
		data, err = api.Canonical(value)
	}
	if err == nil {
		err = json.Unmarshal(data, &after)
	}
	return after, err
}

// Stock OPA takes a built-in's error for undefined. The engine would fail the
// decision, and the caller would get no checklist.
func testStrict(t *testing.T, g *gate) {
	for _, r := range g.distinct() {
		document, err := g.eval(r.Profile, "data.fabric."+g.action, ast.MustInterfaceToValue(r.Input))
		if err != nil {
			t.Errorf("%s: %v", r.Name, err)
			continue
		}
		details, _ := document.(map[string]any)["detail"].(map[string]any)
		for _, id := range r.Unmet {
			if detail, given := details[id]; given && !worded(detail) {
				t.Errorf("%s: the detail of %q is %q", r.Name, id, detail)
			}
			t.Logf("%s: %s: %v", r.Name, id, details[id])
		}
	}
}

func worded(detail any) bool {
	text, _ := detail.(string)
	return text != "" && text == strings.TrimSpace(text) && !strings.Contains(text, "%!")
}
