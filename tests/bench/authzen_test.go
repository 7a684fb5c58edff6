package bench

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// ownTodo is one of AuthZEN's cases, which takes the subject's roles and the resource's owner to allow.
const ownTodo = `{"subject":{"type":"user","id":"CiRmZDE2MTRkMy1jMzlhLTQ3ODEtYjdiZC04Yjk2ZjVhNTEwMGQSBWxvY2Fs"},"action":{"name":"can_update_todo"},` +
	`"resource":{"type":"todo","id":"7240d0db-8ff0-41ec-98b2-34a096273b91","properties":{"ownerID":"morty@the-citadel.com"}}}`

// BenchmarkAuthZEN compares an app's durable decisions with stock OPA deciding the same Rego on the same input.
func BenchmarkAuthZEN(b *testing.B) {
	rig.Need(b, "opa")
	stores(b, func(b *testing.B, database string) {
		home, bundle := rig.ServeApps(b, database), b.TempDir()
		check(0, os.CopyFS(filepath.Join(bundle, "apps", "todo"), os.DirFS(filepath.Join(home.Policy, "apps", "todo"))))
		againstOPA(b, bundle, target{
			address: strings.TrimPrefix(home.Plane.URL, "http://"), path: api.AppPath(api.Default, "todo") + "/access/v1/evaluation",
			token: home.Token, body: []byte(ownTodo), want: `{"decision":true}`,
		}, target{path: "/v1/data/apps/todo/allow", body: []byte(`{"input":` + ownTodo + `}`), want: `"result":true`})
	})
}

// againstOPA loads Fabric and OPA in turn. OPA logs decisions in each of its two ways, and the faster is the baseline.
func againstOPA(b *testing.B, bundle string, ours, theirs target) {
	sink := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
	defer sink.Close()
	targets := []target{ours}
	for _, logging := range []string{"decision_logs.console=true", "decision_logs.service=sink,services.sink.url=" + sink.URL} {
		theirs.address = rig.ServeOPA(b, "", "--set", logging, "--ignore", "*_test.rego", "--bundle", bundle).Address
		targets = append(targets, theirs)
	}
	samples := make([][]sample, len(targets))
	for range rounds {
		for i, t := range targets {
			check(t.load(warmUp))
			samples[i] = append(samples[i], check(t.load(round)))
		}
	}
	fabric, baseline := pooled(samples[0]), pooled(samples[1])
	if service := pooled(samples[2]); service.rate() > baseline.rate() {
		baseline = service
	}
	b.ReportMetric(fabric.rate(), "fabric/s")
	b.ReportMetric(baseline.rate(), "opa/s")
	b.ReportMetric(fabric.rate()/baseline.rate(), "ratio")
	b.ReportMetric(fabric.percentile(99), "fabric-p99-ms")
	b.ReportMetric(baseline.percentile(99), "opa-p99-ms")
	b.ReportMetric(fabric.percentile(99)/baseline.percentile(99), "p99-ratio")
}
