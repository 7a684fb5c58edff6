package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// BenchmarkRecall revokes the smoke of a capability on which a graph and 10,000 commissions rest.
func BenchmarkRecall(b *testing.B) {
	const commissions = 10000
	stores(b, func(b *testing.B, database string) {
		page := sourcetest.NewConfluenceStandIn(b, "How to", "<p>Hash it.</p>")
		home, _ := rig.Team(b, database, "hosts: []", fmt.Sprintf("hosts: [%q]", page.Host))
		check(0, os.WriteFile(filepath.Join(home.In, "badge.png"), nil, 0o600))
		defer runAgent(b, home, nil)()
		home.Promote("file.hash")
		home.Publish("each@1", eachFile)
		ctx, c := b.Context(), home.As("admin").Client()
		for batch := range commissions / api.MaxBatch {
			commission(ctx, home, fmt.Sprint("c", batch, "-"), page.Address)
		}
		last := api.StartRun{Commission: "c9-999"}
		succeeds(ctx, c, record.KindRun, last)

		var hash record.Capability
		check(0, c.Get(ctx, record.KindCapability, "file.hash", &hash))
		began := time.Now()
		revoked := allowed(ctx, c, api.RevokeEvidence{Evidence: hash.Smoke.Receipt})
		if d := check(c.Do(ctx, last)); d.Verdict != api.Deny {
			b.Fatalf("a run started after the revocation: %+v", d)
		}
		b.ReportMetric(milliseconds(time.Since(began)), "first-refusal-ms")
		// The events would cost the plane more to word than the recall does.
		for check(c.Status(ctx)).Entries < revoked.Index+commissions+4 {
			time.Sleep(20 * time.Millisecond)
		}
		b.ReportMetric(time.Since(began).Seconds(), "recorded-s")
		suspended := 0
		for each, err := range api.List[record.Commission](ctx, c, record.KindCommission, string(record.Suspended)) {
			suspended += len(check(each, err).Causes)
		}
		if suspended != commissions {
			b.Fatalf("%d are suspended", suspended)
		}
	})
}

// commission asks for a batch of commissions, and has them approved with one signature.
func commission(ctx context.Context, home *rig.Home, prefix, procedure string) {
	c, ids := home.As("admin").Client(), []string{"--as", "admin2", "approve"}
	for i := range api.MaxBatch {
		ids = append(ids, check(c.Do(ctx, api.CreateCommission{Commission: api.Commission{
			Name: fmt.Sprint(prefix, i), Graph: "each@1", Starters: []string{"admin"}, Agents: []string{"workstation"},
			Read: []api.Path{"in:."}, Runs: 5, Expires: api.At(time.Now().Add(time.Hour)), Procedure: procedure,
		}})).Request)
	}
	home.Fabric(ids...).Exits(0)
}
