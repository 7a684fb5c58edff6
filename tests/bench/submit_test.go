package bench

import (
	"bytes"
	"os"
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

// BenchmarkSubmit compares durable submissions with stock OPA deciding the same gate on the same input.
func BenchmarkSubmit(b *testing.B) {
	rig.Need(b, "opa")
	eachStore(b, func(b *testing.B, home *rig.Home, plane *rig.Process) {
		client := home.As("operator").Client()
		input, want := gateInput(b, home, check(client.Do(b.Context(), read)))
		bundle := filepath.Join(b.TempDir(), "bundle")
		home.Fabric("policy", "export", bundle).Exits(0)
		againstOPA(b, bundle, target{
			address: strings.TrimPrefix(plane.URL, "http://"), path: "/v1/workspaces/default/actions/operation.submit",
			token: check(client.Token(b.Context())), body: check(api.Marshal(read)), want: `"verdict":"allow"`, keyed: true,
		}, target{path: "/v1/data/fabric/operation/submit/met", body: input, want: want})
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
