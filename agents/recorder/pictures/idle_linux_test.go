package pictures

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

// BenchmarkIdle watches a Mousepad of 1920 by 1080 whose caret blinks, for a second an iteration,
// and reports this process's share of a core.
func BenchmarkIdle(b *testing.B) {
	// Of two sizes for its screen, Xvfb takes the last.
	bin, larger := b.TempDir(), "#!/bin/sh\nexec "+rig.Need(b, "Xvfb")+` "$@" -screen 0 1920x1080x24`
	if err := os.WriteFile(bin+"/Xvfb", []byte(larger), 0o700); err != nil {
		b.Fatal(err)
	}
	b.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	s := screen.Start(b)
	s.Enter()
	blink := []byte("[Settings]\ngtk-cursor-blink-timeout=100000\n")
	config := os.Getenv("XDG_CONFIG_HOME") + "/gtk-3.0"
	v, err := vault.Open(b.TempDir(), "r1")
	if err := errors.Join(err, os.MkdirAll(config, 0o700), os.WriteFile(config+"/settings.ini", blink, 0o600)); err != nil {
		b.Fatal(err)
	}
	s.Launch(s.Command("mousepad", "--disable-server"))
	pad := s.Window("Mousepad$")
	s.Xdotool("windowactivate", "--sync", pad, "key", "F11")
	s.Await("a full screen", func() bool { return strings.Contains(s.Xdotool("getwindowgeometry", pad), "1920x1080") })
	time.Sleep(2 * time.Second) // for its painting

	q := feed.New(func() api.Time { return 1 }, nil)
	go Watch(b.Context(), q, []string{"mousepad"}, v)
	used := func() time.Duration {
		var u syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // fails only for a bad argument
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	start := used()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(100*float64(used()-start)/float64(b.Elapsed()), "%core")
	if events, _ := q.Take(); len(events) != 2 || events[1].Report.Condition != observe.Working {
		b.Errorf("want only waiting and then working, got %+v", events)
	}
}
