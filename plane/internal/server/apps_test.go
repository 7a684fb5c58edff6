package server_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// An outsider is other software, which speaks plain HTTP with a service's token.
type outsider struct {
	*world
	token string
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (w *world) service(name string) outsider {
	token := api.ServiceTokenPrefix + name
	w.allowed(w.do("admin", api.CreateToken{Service: name, Hash: api.DigestOf([]byte(token)), Lifetime: 3600}))
	return outsider{w, token}
}

// call is a GET without a body. Its path is below apps/, unless it starts with a slash.
func (o outsider) call(path, body string, headers ...string) reply {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	if path[0] != '/' {
		path = api.AppPath(api.Default, path)
	}
	request := must(http.NewRequestWithContext(o.Context(), method, o.url+path, strings.NewReader(body)))
	for pair := range slices.Chunk(append([]string{"Authorization", "Bearer " + o.token, "Content-Type", "application/json"}, headers...), 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		o.Fatal(err)
	}
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, strings.TrimSpace(string(must(io.ReadAll(response.Body))))}
}

// expect also checks how many entries the call added to the log.
func (o outsider) expect(status int, says string, logged int64, path, body string, headers ...string) reply {
	o.Helper()
	auditor := o.as("auditor")
	before := must(auditor.Status(o.Context())).Entries
	r := o.call(path, body, headers...)
	if added := must(auditor.Status(o.Context())).Entries - before; r.status != status || !strings.Contains(r.body, says) || added != logged {
		o.Errorf("%s %.300q\ngot %d %.300q and %d entries\nwant %d %q and %d", path, body, r.status, r.body, added, status, says, logged)
	}
	return r
}

func TestApps(t *testing.T) {
	files := must(engine.ReadFiles(os.DirFS("../../../tests/testdata")))
	maps.Copy(files, engine.Files{
		"apps/odd/odd.rego":  "package apps.odd\n\nallow if to_number(input.resource.id) % 2 == 1\n",
		"apps/odd/slow.rego": "package apps.odd\n\nn := numbers.range(1, 9999)\n\nslow if { some a in n; some b in n; some c in n; a + b + c < 0 }\n",
		"confine.cedar": `forbid (principal == Principal::"confined", action, resource)
			when { resource.kind == "app" && resource.id != "odd" };`,
	})
	w := newWorld(t, setup{profile: "solo", files: files})
	backend, confined := w.service("backend"), w.service("confined")
	testInterop(backend)
	testAuthZEN(backend, confined)
	testBundles(backend, confined)
	testUploads(backend, confined)

	auditor := w.as("auditor")
	failed := backend.call("odd/access/v1/evaluation",
		`{"subject": {"type": "user", "id": "ann"}, "action": {"name": "read"}, "resource": {"type": "page", "id": "home"}}`)
	index := must(strconv.ParseInt(failed.header.Get("Fabric-Decision"), 10, 64))
	trial := must(auditor.Try(t.Context(), api.AskTrial{Decision: &index, Trace: true}))
	if !trial.Afresh || trial.Principal != "backend" || !strings.Contains(strings.Join(trial.Trace, "\n"), "odd.rego:3") {
		t.Errorf("a failure is tried as %s, afresh %t, with the trace %q", trial.Principal, trial.Afresh, trial.Trace)
	}

	last := must(auditor.Moment(t.Context(), fmt.Sprint(must(auditor.Status(t.Context())).Entries-1)))
	if who := must(auditor.Who(t.Context(), last, "app.decide", "app/todo")); who.Absent || len(who.Principals) != 2 {
		t.Errorf("those who may ask are %+v; want admin and backend", who)
	}
}

func testInterop(o outsider) {
	folder := os.Getenv("FABRIC_FIXTURES")
	if folder == "" {
		o.Run("interop", func(t *testing.T) { t.Skip("FABRIC_FIXTURES is not set") })
		return
	}
	var cases map[string][]struct {
		Request  api.JSON `json:"request"`
		Expected api.JSON `json:"expected"`
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "authzen", "todo.json"))), &cases))
	if len(cases["evaluation"]) != 40 || len(cases["evaluations"]) != 3 {
		o.Fatal("the cases were not all read")
	}
	auditor := o.as("auditor")
	for _, app := range []string{"todo", "todo-cedar"} {
		for endpoint, member := range map[string]string{"evaluation": "decision", "evaluations": "evaluations"} {
			for _, c := range cases[endpoint] {
				r := o.call(app+"/access/v1/"+endpoint, string(c.Request))
				if want := must(api.Canonical(map[string]any{member: c.Expected})); r.body != string(want) {
					o.Errorf("%s answers %s with %s; want %s", app, c.Request, r.body, want)
				}
				var logged []string
				for index := range strings.SplitSeq(r.header.Get("Fabric-Decision"), ",") {
					entry := must(auditor.Explain(o.Context(), must(strconv.ParseInt(index, 10, 64)))).Entry
					logged = append(logged, fmt.Sprintf(`{"decision":%t}`, entry.Verdict == api.Allow))
					text := must(api.Marshal(entry))
					if entry.Resource != "app/"+app || bytes.Contains(text, []byte("can_")) || bytes.Contains(text, []byte("CiRm")) {
						o.Errorf("the entry is %s", text)
					}
				}
				if !strings.Contains(r.body, strings.Join(logged, ",")) {
					o.Errorf("%s answered %s, and logged %s", app, r.body, logged)
				}
			}
		}
	}
}

func testAuthZEN(o, confined outsider) {
	const one, many = "odd/access/v1/evaluation", "odd/access/v1/evaluations"
	const who, yes, no = `"subject": {"type": "user", "id": "ann", "new": 1}, "action": {"name": "pick"}`, `{"decision":true}`, `{"decision":false}`
	number := func(id string) string { return `{"resource": {"type": "number", "id": "` + id + `"}}` }
	single := func(id, more string) string { return "{" + who + more + ", " + number(id)[1:] }
	batch := func(semantic string, items ...string) string {
		return single("1", `, "options": {"evaluations_semantic": "`+semantic+`"}, "evaluations": [`+strings.Join(items, ",")+"]")
	}

	if r := o.expect(200, yes, 1, one, single("1", `, "unknown": {}, "context": null`), "X-Request-ID", "r-7"); r.header.Get("X-Request-ID") != "r-7" {
		o.Errorf("the request's id is not in %v", r.header)
	}
	o.expect(200, `{"decision":false,"context":{"error":{"status":500,"message":"rego_error: apps/odd/odd.rego:3`, 1, one, single("x", ""))
	o.expect(400, "needs a resource", 0, one, "{"+who+"}")
	o.expect(400, "context must be an object", 0, one, single("1", `, "context": 7`))
	o.expect(400, "send it as text", 0, one, single("1", `, "context": {"n": 9007199254740993}`))
	o.expect(400, "/subject has the wrong type", 0, one, `{"subject": "ann"}`)
	o.expect(400, "invalid JSON", 0, one, "{")
	o.expect(400, "Content-Type", 0, one, single("1", ""), "Content-Type", "text/plain")
	o.expect(404, "fabric app list", 0, "even/access/v1/evaluation", single("1", ""))
	outsider{o.world, "none"}.expect(401, "fabric token", 0, one, single("1", ""))

	o.expect(200, yes, 1, many, batch(api.ExecuteAll))
	o.expect(200, `[`+no+`,`+yes+`,{"decision":false,"context":{"error":{"status":400`, 3, many,
		batch("", number("2"), "{}", `{"action": {}}`, number("3")))
	o.expect(200, `[`+yes+`,`+no+`]`, 2, many, batch(api.DenyOnFirstDeny, number("1"), number("2"), number("3")))
	o.expect(200, `[`+no+`,`+yes+`]`, 2, many, batch(api.PermitOnFirstPermit, number("2"), number("3"), number("5")))
	o.expect(400, "evaluations_semantic", 0, many, batch("some", "{}"))
	o.expect(413, "send fewer", 0, many, batch("", slices.Repeat([]string{"{}"}, api.MaxEvaluations+1)...))
	o.expect(413, "defaults filled in", 0, many,
		single("1", `, "evaluations": [`+strings.Repeat("{},", 16)+`{}], "context": {"a": "`+strings.Repeat("a", 1<<20)+`"}`))
	for _, logged := range []int64{2, 0} {
		o.expect(200, `[`+yes+`,`+no+`]`, logged, many, batch("", "{}", number("2")), "Idempotency-Key", "twice")
	}

	confined.expect(200, yes, 1, one, single("1", ""))
	confined.expect(403, "confine.cedar", 1, "todo/access/v1/evaluation", single("1", ""))
	confined.expect(403, "confine.cedar", 1, "todo/access/v1/evaluations", batch("", "{}", "{}", "{}"))
	o.denied(engine.UnmetPermitted)(o.do("auditor", api.DecideApp{App: "odd"}))

	base := o.url + api.AppPath(api.Default, "odd")
	outsider{o.world, ""}.expect(200, fmt.Sprintf(`{"policy_decision_point":%q,"access_evaluation_endpoint":"%[1]s/access/v1/evaluation",`+
		`"access_evaluations_endpoint":"%[1]s/access/v1/evaluations"}`, base), 0, "/.well-known/authzen-configuration"+strings.TrimPrefix(base, o.url), "")
}

func testBundles(o, confined outsider) {
	tag := o.expect(200, "\x1f\x8b", 0, "todo/bundle", "", "If-None-Match", `"old"`, "Prefer", "modes=snapshot,delta;wait=30").header.Get("ETag")
	o.expect(304, "", 0, "todo/bundle", "", "If-None-Match", `"old", W/`+tag)
	o.expect(409, "Cedar policies", 0, "todo-cedar/bundle", "")
	confined.expect(403, "does not permit", 0, "todo/bundle", "")
	confined.expect(200, `"apps":[{"name":"odd","rego":true,"cedar":false}]`, 0, "/v1/workspaces/default/apps", "")
	key := func(workspace string) string {
		return must(must(o.home.Open("admin", workspace, o.url)).Apps(o.Context())).BundleKey
	}
	before := key(api.Default)
	if o.restart(); key(api.Default) != before || key(api.System) == before {
		o.Error("a workspace's key for bundles is not lasting, or not its own")
	}
}

func testUploads(o, confined outsider) {
	revision := must(o.as("admin").Apps(o.Context())).Revision
	event := func(id, number string) string {
		return fmt.Sprintf(`{"decision_id": %q, "bundles": {"odd": {"revision": %q}}, "path": "apps/odd/allow", "result": true,
			"input": {"resource": {"id": %q}}}`, id, revision, number)
	}
	packed := func(events ...string) string {
		var out strings.Builder
		z := must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
		must(io.WriteString(z, "["+strings.Join(events, ",")+"]"))
		must(0, z.Close())
		return out.String()
	}
	chunk := packed(event("a", "1"), "7", event("b", "2"), event("a", "1"), "{\"decision_id\": \"\xff\"}", `{"a": "\\", "a": "\"],{" oops}`,
		strings.Repeat("[", 20000)+strings.Repeat("]", 20000), strings.Repeat("\x01", api.MaxEventBytes),
		event("c", strings.Repeat("1", api.MaxEventBytes)),
		strings.Replace(event("d", "1"), "odd/allow", "odd/slow", 1))
	confined.expect(403, "confine.cedar", 1, "todo/logs", chunk)
	// The replay that does not end has an entry for its time-out too.
	o.expect(200, `{"stored":9,"duplicates":1}`, 10, "odd/logs", chunk)
	o.expect(200, `{"stored":0,"duplicates":10}`, 0, "odd/logs", chunk)
	o.expect(400, "not a JSON array", 0, "odd/logs", "{}")
	o.expect(400, "not a JSON array", 0, "odd/logs", chunk[:len(chunk)-4])
	o.expect(413, "64 MiB", 0, "odd/logs", packed(strings.Repeat(" ", api.MaxReportBytes)))

	unchecked := "odd/c odd/d" + strings.Repeat(" odd/m", 5)
	for state, want := range map[record.State]string{record.Same: "odd/a", record.Differs: "odd/b", record.Unchecked: unchecked} {
		var ids []string
		for r, err := range api.List[record.AppReport](o.Context(), o.as("auditor").Client, record.KindReport, string(state)) {
			ids = append(ids, must(r, err).ID[:5])
		}
		if strings.Join(ids, " ") != want {
			o.Errorf("the reports that are %s are %v; want %s", state, ids, want)
		}
	}
}
