//go:build linux

package access

import (
	"syscall"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

// BenchmarkIdle gives the share of a core that the indicator and this source take beside an idle Mousepad.
func BenchmarkIdle(b *testing.B) {
	s := screen.Start(b)
	s.Enter()
	s.Launch(s.Command("mousepad"))
	s.Window("Mousepad")
	measure := func(b *testing.B) {
		used := func() time.Duration {
			var u syscall.Rusage
			_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u)
			return time.Duration(u.Utime.Nano() + u.Stime.Nano())
		}
		time.Sleep(time.Second)
		before := used()
		for b.Loop() {
			time.Sleep(time.Second)
		}
		b.ReportMetric(100*float64(used()-before)/float64(b.Elapsed()), "%core")
	}
	b.Run("accessibility", func(b *testing.B) {
		go Watch(b.Context(), newQueue(), []string{"mousepad"})
		measure(b)
	})
	b.Run("indicator", func(b *testing.B) {
		i, err := desktop.Show(b.Context(), desktop.Banner{Text: "Fabric is recording"})
		if err != nil {
			b.Fatal(err)
		}
		defer i.Close()
		measure(b)
	})
}
