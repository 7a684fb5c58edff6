package bench

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

const (
	warmUp = time.Second
	round  = 5 * time.Second
	rounds = 3
)

var read = api.Submit{Calls: []api.Call{{Capability: "file.hash", Arguments: api.JSON(`{"source":"in:badge.png"}`)}}, Ticket: "ART-7"}

// BenchmarkSubmit compares durable submissions with stock OPA deciding the same gate on
// the same input. OPA logs decisions in each of its two ways, and the faster is the baseline.
func BenchmarkSubmit(b *testing.B) {
	opa := rig.Need(b, "opa")
	eachStore(b, func(b *testing.B, home *rig.Home, plane *rig.Process) {
		client := home.As("operator").Client()
		input, want := gateInput(b, home, check(client.Do(b.Context(), read)))
		bundle := filepath.Join(b.TempDir(), "bundle")
		home.Fabric("policy", "export", bundle).Exits(0)
		sink := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
		defer sink.Close()

		targets := []target{{
			address: strings.TrimPrefix(plane.URL, "http://"), path: "/v1/workspaces/default/actions/operation.submit",
			token: check(client.Token(b.Context())), body: check(api.Marshal(read)), want: `"verdict":"allow"`,
		}}
		for _, logging := range []string{"decision_logs.console=true", "decision_logs.service=sink,services.sink.url=" + sink.URL} {
			targets = append(targets, target{address: serveOPA(b, opa, bundle, logging), path: "/v1/data/fabric/operation/submit/met", body: input, want: want})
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
	})
}

// gateInput rebuilds from the log what a decision's gate saw, as OPA's request, and the reply of a gate that is met.
func gateInput(b *testing.B, home *rig.Home, d api.Decision) (body []byte, want string) {
	export := home.Verify()
	blob := func(digest api.Digest) []byte {
		return check(os.ReadFile(filepath.Join(export, api.ExportBlob(digest))))
	}
	var entry api.Entry
	values := map[api.Key]api.JSON{}
	for line := range bytes.Lines(check(os.ReadFile(filepath.Join(export, api.ExportEntries)))) {
		entry = api.Entry{}
		if check(0, api.Unmarshal(line, &entry)); entry.Index == d.Index {
			break
		}
		for _, w := range entry.Writes {
			values[w.Key] = w.Value
		}
	}
	q := &engine.Question{Time: entry.Time, Digest: entry.Request, Proposed: engine.Proposal(&entry)}
	check(0, api.Unmarshal(blob(entry.Request), &q.Request))
	for _, r := range entry.Reads {
		q.Reads = append(q.Reads, engine.Fact{As: r.As, Record: engine.NewRecord(r.Key, r.Version, values[r.Key])})
	}
	bundle := check(engine.Open(b.Context(), blob(entry.Bundle)))
	var met []string
	for _, r := range bundle.Requirements(entry.Action) {
		met = append(met, r.ID)
	}
	return check(api.Marshal(map[string]any{"input": check(bundle.Input(q))})), string(check(api.Marshal(met)))
}

func serveOPA(b *testing.B, opa, bundle, logging string) (address string) {
	free := check(net.Listen("tcp", "127.0.0.1:0"))
	address = free.Addr().String()
	check(0, free.Close())
	cmd := exec.CommandContext(b.Context(), opa, "run", "--server", "--addr", address, "--skip-version-check", "--log-level", "error",
		"--set", logging, "--ignore", "*_test.rego", "--bundle", bundle)
	log := check(os.Create(filepath.Join(b.TempDir(), "decisions")))
	defer log.Close()
	cmd.Stderr = log
	rig.Start(b, cmd)
	for range 600 {
		if response, err := http.Get("http://" + address + "/health"); err == nil {
			check(0, response.Body.Close())
			return address
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.Fatalf("opa did not start: %s", check(os.ReadFile(log.Name())))
	return ""
}
