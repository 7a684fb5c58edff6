package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// BenchmarkPreview times the whole command over 100,000 submissions, under four drafts that each bear on all of them.
func BenchmarkPreview(b *testing.B) {
	const decisions = 100_000
	eachStore(b, func(b *testing.B, home *rig.Home, _ *rig.Process) {
		var submitting errgroup.Group
		submitting.SetLimit(connections)
		client := home.As("operator").Client()
		for range decisions {
			submitting.Go(func() error {
				_, err := client.Do(b.Context(), read)
				return err
			})
		}
		check(0, submitting.Wait())
		for _, draft := range []struct {
			name, file, old, text string
			flips                 int
		}{
			{"requirement", "fabric/operation/submit/mine.rego", "", `package fabric.operation.submit

requires["mine"] := {"says": "the ticket is for a game"}

met contains "mine" if startswith(input.request.ticket, "GAME-")
`, decisions},
			{"cedar", "mine.cedar", "", `forbid (principal in Group::"contractors", action, resource);`, 0},
			{"data", "data.yaml", "read: {low: 0,", "read: {low: 1,", decisions},
			// With another row in the catalogue, the gate is evaluated whole.
			{"whole", "actions.yaml", "      step: []\n", "      step: []\n      roster: []\n", 0},
		} {
			dir := filepath.Join(b.TempDir(), draft.name)
			home.Fabric("policy", "export", dir).Exits(0)
			before, _ := os.ReadFile(filepath.Join(dir, draft.file)) // a new file is empty
			check(0, os.WriteFile(filepath.Join(dir, draft.file), []byte(strings.Replace(string(before), draft.old, draft.text, 1)), 0o644))
			var preview api.Preview
			start := time.Now()
			result := home.Fabric("policy", "preview", dir, "--json").Exits(0)
			b.ReportMetric(time.Since(start).Seconds(), draft.name+"-s")
			if result.JSON(&preview); preview.To-preview.From != decisions || len(preview.Flips) != draft.flips || preview.Bundle == preview.Base {
				b.Errorf("%s: %d flips among %d decisions", draft.name, len(preview.Flips), preview.To-preview.From)
			}
		}
		b.ReportMetric(0, "ns/op")
	})
}
