package server_test

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/server"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

func (w *world) send(method, path, token, body string) (int, string) {
	request := must(http.NewRequestWithContext(w.Context(), method, w.url+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		w.Fatal(err)
	}
	defer response.Body.Close()
	if kind := response.Header.Get("Content-Type"); response.StatusCode != http.StatusOK && kind != "application/problem+json" {
		w.Errorf("%s: an error as %s", path, kind)
	}
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func TestBadRequestsGetACauseAndNoEntry(t *testing.T) {
	w := newWorld(t, setup{})
	w.puppet("ws").pilot("file.hash", "file.copy")
	token, before := must(w.as("admin").Token(t.Context())), must(w.as("admin").Status(t.Context())).Entries
	call := func(arguments string) string {
		return `{"calls":[{"capability":"file.hash","arguments":` + arguments + `}]}`
	}
	const submit = "/actions/operation.submit"
	for _, c := range []struct {
		path, body string
		status     int
		says       string
	}{
		{submit, `{"calls":[],"calls":[]}`, 422, "duplicate"},
		{submit, `{"cals":[]}`, 422, "unknown field"},
		{submit, `{"calls":[]}`, 422, "calls"},
		{submit, `null`, 422, "object"},
		{submit, call(`{"sorce":"in:a"}`), 422, "did you mean"},
		{submit, call(`{"source":"in:../a"}`), 422, "is not allowed"},
		{submit, call(`{"source":12345678901234567890}`), 422, "too large"},
		{submit, call(strings.Repeat("[", 100) + strings.Repeat("]", 100)), 422, "nests"},
		{submit, call(`"` + strings.Repeat("x", api.MaxBodyBytes) + `"`), 413, "limit of 4 MiB"},
		{submit, `{"calls":[{"capability":"file.copy","arguments":{"source":"in:a","dest":"out:b"}},
			{"capability":"file.hash","arguments":{"source":"out:B"}}]}`, 422, "two operations"},
		{"/actions/evidence.add", `{"evidence":{"digest":"` + string(api.DigestOf(nil)) + `","data":"eA=="}}`, 422, "another digest"},
		{"/actions/operation.start", `{}`, 404, "no route"},
		{"/poll", `{}`, 403, "does not permit"},
		{submit, "", 405, "POST"},
		{"/records/things", "", 404, "there are"},
		{"/records/principal/%00", "", 422, "NUL"},
		{"/records/principal/adm", "", 409, "more than one"},
		{"/records/principal?limit=0", "", 422, "limit"},
		{"/decisions/99999", "", 404, "the last is"},
		{"/exports/3", "", 403, "audit.export"},
	} {
		method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[c.body == ""]
		if status, body := w.send(method, "/v1/workspaces/default"+c.path, token, c.body); status != c.status || !strings.Contains(body, c.says) {
			t.Errorf("%s %.60s: got %d %.300s, want %d %q", c.path, c.body, status, body, c.status, c.says)
		}
	}

	statuses := map[int]int{}
	for range 1000 {
		status, _ := w.send(http.MethodPost, "/v1/workspaces/default"+submit, "guess", call(`{}`))
		if statuses[status]++; status == http.StatusTooManyRequests {
			break
		}
	}
	_, metrics := w.send(http.MethodGet, "/metrics", "", "")
	if len(statuses) != 2 || statuses[http.StatusUnauthorized] == 0 || strings.Contains(metrics, "fabric_authentication_failures_total 0") {
		t.Errorf("strangers got %v", statuses)
	}
	if after := must(w.as("admin").Status(t.Context())).Entries; after != before {
		t.Errorf("the log grew from %d to %d", before, after)
	}
}

func TestEachFailureIsLoggedWithItsReason(t *testing.T) {
	w := newWorld(t, setup{files: engine.Files{"fabric/operation/submit/broken.rego": `package fabric.operation.submit

requires["broken"] := {"says": "it works"}

met contains "broken" if to_number(input.request.ticket) == 1

met contains "broken" if {
	input.request.ticket == "2"
	many := split(sprintf("%0999d", [0]), "")
	some a in many
	some b in many
	some c in many
	concat("", [a, b, c]) == "never"
}
`}})
	w.puppet("ws").pilot("file.hash")
	submit := hashing("in:a")
	for ticket, failure := range map[string]api.Failure{"secret": api.FailRego, "2": api.FailTimeout} {
		submit.Ticket = ticket
		w.denied(string(failure))(w.do("admin", submit))
	}
	w.denied(string(api.FailEvidence))(w.do("admin", api.AddEvidence{Sealed: api.Sealed{Evidence: api.NewBlob([]byte("{}"))}}))
	huge := api.Submit{Ticket: "1"}
	for range 32 {
		huge.Calls = append(huge.Calls, hashing("in:"+strings.Repeat(`"`, 1020)).Calls...)
	}
	w.refused(http.StatusUnprocessableEntity, "fewer calls")(w.do("admin", huge))
	ws := w.as("ws")
	boast := record.Report{Scope: ws.Identity.Scope(), Health: record.Health{Providers: []record.ProviderHealth{{Name: strings.Repeat("p", api.MaxEntryBytes)}}}}
	signed := api.Sealed{Evidence: must(ws.Identity.Key.Seal(boast, seal.About("ws", api.DigestOf(nil))))}
	w.denied(string(api.FailSize))(ws.Do(t.Context(), api.ReportHealth{Sealed: signed}))
	if report := w.verify(); report.Undecided != 4 || report.Replayed != report.Entries-4 {
		t.Errorf("got %+v", report)
	}
}

func TestRetriesPagesAndEvents(t *testing.T) {
	w := newWorld(t, setup{})
	w.puppet("ws").pilot("file.hash")
	submit := hashing("in:a")
	submit.Ticket = "ART-7 \x00 ✓"
	first := w.allowed(w.as("admin").DoOnce(t.Context(), "k", submit))
	w.restart()
	if again := w.allowed(w.as("admin").DoOnce(t.Context(), "k", submit)); again.Index != first.Index || again.ID != first.ID {
		t.Errorf("the retry got %+v, not %+v", again, first)
	}
	w.refused(http.StatusUnprocessableEntity, "another request")(w.as("admin").DoOnce(t.Context(), "k", hashing("in:b")))
	if others := w.allowed(w.as("admin2").DoOnce(t.Context(), "k", submit)); others.ID == first.ID {
		t.Error("a key reached another principal's decision")
	}
	if got := w.operation(first.ID[:15], record.Queued).Ticket; got != submit.Ticket {
		t.Errorf("ticket %q", got)
	}

	_, page := w.send(http.MethodGet, "/v1/workspaces/default/records/principal?limit=1&cursor=admin", must(w.as("admin").Token(t.Context())), "")
	if !strings.Contains(page, `"next":"admin2"`) || strings.Count(page, `"id"`) != 1 {
		t.Errorf("page: %s", page)
	}
	next := first.Index
	for d, err := range w.as("auditor").Events(t.Context(), next) {
		if must(d, err).Index != next {
			t.Fatalf("event %d, want %d", d.Index, next)
		}
		if next++; next == first.Index+5 {
			break
		}
		w.allowed(w.do("admin", submit))
	}
}

func TestAListTellsNothingOfWhatIsHidden(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("bot", "service")
	w.puppet("ws")
	get := func(path string) string {
		_, page := w.send(http.MethodGet, "/v1/workspaces/default/"+path, must(w.as("bot").Token(t.Context())), "")
		return page
	}
	for hidden, absent := range map[string]string{
		"records/principal?limit=1&type=person": "records/principal?limit=1&type=attestor",
		"records/principal?limit=1&prefix=adm":  "records/principal?limit=1&prefix=zzz",
		"records/agent?limit=1&provider=file":   "records/agent?limit=1&provider=image",
	} {
		if got, want := get(hidden), get(absent); got != want || !strings.Contains(got, `"items"`) {
			t.Errorf("%s gives %s, and %s gives %s", hidden, got, absent, want)
		}
	}
	says(t, get("records/principal?limit=1"), `"next":"bot"`)
	says(t, get("records/principal?cursor=admin"), "is not the next of a page")
	says(t, get("records/principal?cursor=adm"), "is not the next of a page")
}

func TestSeveralPlanesShareOneDatabase(t *testing.T) {
	url, schema := storetest.Schema(t)
	w := newWorld(t, setup{database: url, schema: schema})
	other := &world{T: t, options: w.options, home: w.home}
	other.url, other.stop = other.serve("127.0.0.1:0")
	defer other.stop()

	p := w.puppet("ws").pilot("file.copy", "file.hash")
	p.world = other
	id := w.allowed(w.approve("admin2", w.held(p.ask("admin", copying("out:a"))).Request)).ID
	w.allowed(p.finish(p.take()))
	w.operation(id, record.Succeeded)
	if granted := w.count("operation.submit", api.Allow); granted != 2 { // its dry run, and itself once
		t.Errorf("%d submissions were allowed", granted)
	}

	w.add("leaver", "operator")
	leaver := other.as("leaver")
	w.allowed(leaver.Do(t.Context(), hashing("in:a")))
	w.allowed(w.do("admin", api.RetirePrincipal{Name: "leaver"}))
	if d, err := leaver.Do(t.Context(), hashing("in:a")); d.Verdict == api.Allow {
		t.Errorf("the other plane allowed a retired principal (%v)", err)
	}
}

func TestExposure(t *testing.T) {
	t.Parallel()
	open := func(loopbackOnly bool) *server.Plane {
		options := server.Options{Home: t.TempDir()}
		must(server.Init(t.Context(), options, server.Founding{Policy: must(policy.Files("", "")), LoopbackOnly: loopbackOnly}))
		options.Database = "postgres://127.0.0.1/none"
		if _, err := server.Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), "the other store") {
			t.Errorf("a mixed configuration: %v", err)
		}
		plane := must(server.Open(t.Context(), server.Options{Home: options.Home}))
		t.Cleanup(func() { must(0, plane.Close()) })
		return plane
	}
	issuer := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer issuer.Close()
	certificate, file := issuer.TLS.Certificates[0], filepath.Join(t.TempDir(), "tls.pem")
	must(0, os.WriteFile(file, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(certificate.PrivateKey))})...), 0o600))

	if _, err := open(true).Listen(server.Exposure{Listen: ":0", TLSCert: file, TLSKey: file}); err == nil || !strings.Contains(err.Error(), "loopback only") {
		t.Errorf("a quickstart's home on every address: %v", err)
	}
	plane := open(false)
	if _, err := plane.Listen(server.Exposure{Listen: ":0"}); err == nil || !strings.Contains(err.Error(), "--tls-cert") {
		t.Errorf("every address in the clear: %v", err)
	}
	listener := must(plane.Listen(server.Exposure{Listen: "127.0.0.1:0", TLSCert: file, TLSKey: file}))
	go listener.Serve(t.Context()) //nolint:errcheck // it ends with the test
	client := api.Client{Server: listener.URL, Workspace: api.Default, HTTP: issuer.Client()}
	if info, err := client.Info(t.Context()); err != nil || !strings.HasPrefix(listener.URL, "https://") || info.Origin == "" {
		t.Errorf("over TLS at %s: %+v, %v", listener.URL, info, err)
	}
}
