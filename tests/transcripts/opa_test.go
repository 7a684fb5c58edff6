package transcripts

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// A stock OPA is set up as docs/apps.md says, and follows a change of policy.
func TestStockOPA(t *testing.T) {
	t.Parallel()
	rig.Need(t, "opa")
	home, dir := rig.ServeApps(t, "sqlite"), t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	save := func(path, text string) string {
		check(os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	contains := func(text string, wanted ...string) {
		t.Helper()
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%q is not in:\n%s", want, text)
			}
		}
	}
	request := func(action string) string {
		return `{"subject": {"type": "user", "id": "ann"}, "action": {"name": "` + action + `"}, "resource": {"type": "todo", "id": "1"}}`
	}
	ask := func(opa *rig.OPA, action string) string {
		response, err := http.Post("http://"+opa.Address+"/v1/data/apps/todo/allow", "application/json", strings.NewReader(`{"input": `+request(action)+`}`))
		check(err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		check(err)
		return string(body)
	}
	loaded := func(opa *rig.OPA) bool {
		response, err := http.Get("http://" + opa.Address + "/health?bundles")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}

	contains(home.Fabric("app", "list").Exits(0).Stdout, "todo-cedar  Cedar", home.Plane.URL+"/v1/workspaces/default/apps/todo")
	contains(home.Fabric("app", "opa-config", "todo-cedar").Exits(1).Stderr, "OPA cannot apply")
	share := save(filepath.Join(dir, "share.json"), request("can_share_todo"))
	contains(home.Fabric("app", "ask", "todo", share).Exits(3).Stdout, "the app allows it", "allow is not true")

	// Polling by the clock is put off, so that only a long poll can bring the change.
	config := home.Fabric("app", "opa-config", "todo").Exits(0).Stdout
	opa := rig.ServeOPA(t, home.Token, "--config-file", save(filepath.Join(dir, "opa.yaml"), config),
		"--set", "bundles.todo.polling.min_delay_seconds=3600,bundles.todo.polling.max_delay_seconds=3600")
	opa.Await(t, "load the bundle", func() bool { return loaded(opa) })
	contains(ask(opa, "can_read_todos"), `"result":true`)
	contains(ask(opa, "can_share_todo"), `"result":false`)

	// Pinned to another workspace's key, OPA refuses the same bundle.
	var other api.Apps
	home.Fabric("--workspace", "system", "app", "list", "--json").Exits(0).JSON(&other)
	wary := rig.ServeOPA(t, home.Token, "--config-file", filepath.Join(dir, "opa.yaml"),
		"--set-file", "keys.fabric.key="+save(filepath.Join(dir, "other.pem"), other.BundleKey))
	wary.Await(t, "refuse the signature", func() bool {
		log, _ := os.ReadFile(wary.Log)
		return strings.Contains(string(log), "verif")
	})
	if loaded(wary) {
		t.Error("OPA loaded a bundle that another key signed")
	}
	wary.Kill()

	save(filepath.Join(home.Policy, "apps", "todo", "share.rego"), "package apps.todo\n\nallow if input.action.name == \"can_share_todo\"\n")
	home.Fabric("policy", "apply", home.Policy).Exits(0)
	asked := 2
	opa.Await(t, "get the new bundle", func() bool { asked++; return strings.Contains(ask(opa, "can_share_todo"), `"result":true`) })
	home.Fabric("app", "ask", "todo", share).Exits(0)

	client, revisions := home.As("admin").Client(), map[api.Digest]bool{}
	opa.Await(t, "upload its decisions", func() bool {
		n := 0
		for r, err := range api.List[record.AppReport](t.Context(), client, record.KindReport, string(record.Same)) {
			check(err)
			n, revisions[r.Revision] = n+1, true
		}
		return n == asked
	})
	if len(revisions) != 2 {
		t.Errorf("the reports name the revisions %v", revisions)
	}
	contains(home.Fabric("get", "report").Exits(0).Stdout, "same", "backend")
	found := home.Fabric("audit", "query", "--action", "app.report", "--json").Exits(0).Stdout
	contains(found, `"resource":"app/todo"`, `"reported":"allow"`, `"reported":"deny"`)
	contains(home.Fabric("audit", "query", "--reported", "deny", "--replay", "same").Exits(0).Stdout, "reported deny", "not decided here")

	export, trust := filepath.Join(dir, "export"), save(filepath.Join(dir, "trust.json"), home.Fabric("audit", "trust", "--json").Exits(0).Stdout)
	home.Fabric("audit", "export", export).Exits(0)
	home.Fabric("audit", "verify", export, "--trust", trust).Exits(0)
}
