package bench

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

// BenchmarkRetention has a plane erase the app's part of FABRIC_BENCH_DECISIONS decisions, by default a million, and verifies what is left.
func BenchmarkRetention(b *testing.B) {
	size := check(strconv.Atoi(cmp.Or(os.Getenv("FABRIC_BENCH_DECISIONS"), "1000000")))
	stores(b, func(b *testing.B, database string) {
		home := rig.ServeApps(b, database)
		fillLog(b, home, size)
		var last struct {
			Index int64 `json:"index"`
		}
		home.Fabric("audit", "query", "--action", "app.decide", "--newest", "--limit", "1", "--json").Exits(0).JSON(&last)
		data := filepath.Join(home.Policy, "data.yaml")
		check(0, os.WriteFile(data, bytes.Replace(check(os.ReadFile(data)), []byte("retention: {}"), []byte("retention: {app: 1}"), 1), 0o600))
		home.Fabric("policy", "apply", home.Policy).Exits(0)

		// A plane looks as it starts, and then each minute.
		home.Plane.Kill()
		start, plane := time.Now(), home.Serve()
		for client := home.As("admin").Client(); !check(client.Explain(b.Context(), last.Index)).Erased; {
			time.Sleep(50 * time.Millisecond)
		}
		b.ReportMetric(float64(size/1000*(1000-submissions))/time.Since(start).Seconds(), "erased/s")
		b.ReportMetric(float64(strings.Count(home.Fabric("audit", "query", "--action", "content.erase", "--json").Exits(0).Stdout, "\n")), "erasures")

		export, trust := filepath.Join(b.TempDir(), "export"), filepath.Join(b.TempDir(), "trust.json")
		check(0, os.WriteFile(trust, []byte(home.Fabric("audit", "trust").Exits(0).Stdout), 0o600))
		home.Fabric("audit", "export", export).Exits(0)
		plane.Kill()
		b.ReportMetric(peakMB(plane.Cmd), "plane-MB")
		weigh(b, "verify", "audit", "verify", export, "--trust", trust)
		b.ReportMetric(0, "ns/op")
	})
}
