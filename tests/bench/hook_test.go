package bench

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

// BenchmarkHook times fabric-code hook from its start to its exit, with the log and the gate on, for a command
// that is not material. The rounds take turns with a process that does nothing, so both meet the same load.
func BenchmarkHook(b *testing.B) {
	const rounds = 300
	event := func(name, more string) string {
		return `{"session_id":"s","cwd":"/","hook_event_name":"` + name + `","tool_name":"Bash","tool_use_id":"t",` +
			`"tool_input":{"command":"cd api && go test ./... 2>&1 | tail -20; git status"}` + more + `}`
	}
	for _, c := range []struct{ name, payload string }{
		{"before", event("PreToolUse", "")},
		{"after", event("PostToolUse", `,"tool_response":"`+strings.Repeat(`ok\n`, 1000)+`"`)},
		{"10MB", event("PostToolUse", `,"tool_response":"`+strings.Repeat("a", 10<<20)+`"`)},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir, nothing := b.TempDir(), rig.Need(b, "true")
			var hook, cpu, bare sample
			timed := func(s *sample, cmd *exec.Cmd) {
				start := time.Now()
				result := rig.Run(b, cmd)
				s.latencies = append(s.latencies, time.Since(start))
				if result.Exits(0); result.Stdout+result.Stderr != "" {
					b.Fatalf("it printed %s%s", result.Stdout, result.Stderr)
				}
			}
			for range rounds {
				cmd := rig.Command(b.Context(), "fabric-code", "hook", "claude", "--home", dir, "--gate", "--log", filepath.Join(dir, "log"))
				cmd.Stdin = strings.NewReader(c.payload)
				timed(&hook, cmd)
				cpu.latencies = append(cpu.latencies, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
				timed(&bare, exec.CommandContext(b.Context(), nothing))
			}
			slices.Sort(hook.latencies)
			slices.Sort(cpu.latencies)
			slices.Sort(bare.latencies)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(hook.percentile(50), "p50-ms")
			b.ReportMetric(hook.percentile(99), "p99-ms")
			b.ReportMetric(cpu.percentile(50), "cpu-p50-ms")
			b.ReportMetric(bare.percentile(50), "bare-p50-ms")
			b.ReportMetric(hook.percentile(50)/bare.percentile(50), "x-bare")
		})
	}
}
