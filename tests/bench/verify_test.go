package bench

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// BenchmarkVerifyReads has three entries for each read that the agent ran: its submission, start and finish.
func BenchmarkVerifyReads(b *testing.B) {
	const operations = 10000
	home := rig.Quickstart(b, "sqlite")
	plane := home.Serve()
	var ran sync.WaitGroup
	ran.Add(1 + operations) // and the smoke
	stop := runAgent(b, home, func(step worker.Step, _ api.Lease) {
		if step == worker.StepSent {
			ran.Done()
		}
	})
	home.Pilot("file.hash")
	var submitting errgroup.Group
	submitting.SetLimit(16)
	client := home.As("operator").Client()
	for range operations {
		submitting.Go(func() error {
			_, err := client.Do(b.Context(), read)
			return err
		})
	}
	check(0, submitting.Wait())
	ran.Wait()
	stop()
	export := home.Verify()
	plane.Kill()
	timeVerify(b, export, filepath.Join(home.Dir, "trust.json"))
}

// BenchmarkVerifyWrites has the eight entries of each approved write, from its dry run to its receipt.
func BenchmarkVerifyWrites(b *testing.B) {
	pictures, home := b.TempDir(), b.TempDir()
	var file bytes.Buffer
	check(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, 16, 1))))
	for i := range 3750 {
		check(0, os.WriteFile(filepath.Join(pictures, fmt.Sprint(i, ".png")), file.Bytes(), 0o644))
	}
	rig.Run(b, rig.Command(b.Context(), "fabric", "--home", home, "quickstart", pictures, "--out", b.TempDir(), "--listen", "127.0.0.1:0")).Exits(0)
	timeVerify(b, filepath.Join(home, "quickstart-export"), filepath.Join(home, "trust.json"))
}

// timeVerify times the whole command, with its start and the loading of the bundle.
func timeVerify(b *testing.B, export, trust string) {
	var report struct {
		Replayed float64 `json:"replayed"`
	}
	start := time.Now()
	rig.Run(b, rig.Command(b.Context(), "fabric", "audit", "verify", export, "--trust", trust, "--json")).Exits(0).JSON(&report)
	b.ReportMetric(report.Replayed/time.Since(start).Seconds(), "replayed/s")
	b.ReportMetric(report.Replayed, "entries")
	b.ReportMetric(0, "ns/op")
}
