package bench

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

// startRecorder returns once the application's adapter, which is the benchmark, has said hello.
func startRecorder(b *testing.B, home *rig.Home, s *screen.Screen, application string) (p *rig.Process, id string, adapter *mailbox.Sender) {
	cmd := rig.Command(b.Context(), "fabric-agent", "--home", home.Dir, "--json",
		"record", "start", "--ticket", "ART-1", "--app", application, "--accept", "observed,sensitive,control,stop")
	var stderr strings.Builder
	cmd.Env, cmd.Stderr = append(cmd.Env, s.Env()...), &stderr
	stdout := bufio.NewReader(check(cmd.StdoutPipe()))
	p = rig.Start(b, cmd)
	var status recorder.Status
	if line, _ := stdout.ReadBytes('\n'); api.Unmarshal(line, &status) != nil {
		p.Kill()
		b.Fatalf("the recorder did not start: %s", &stderr)
	}
	adapter = check(mailbox.Join(mailbox.InHome(home.AgentHome(), application).Path()))
	check(0, adapter.Send(observe.Message{Kind: observe.Hello, Build: api.DigestOf(nil)}))
	return p, status.Recording, adapter
}

// BenchmarkRecording sends an hour's 50,000 changes through a mailbox as fast as it can, and opens the recording for review.
func BenchmarkRecording(b *testing.B) {
	changes := sized(50_000, 2_000)
	eachStore(b, func(b *testing.B, home *rig.Home, plane *rig.Process) {
		p, id, adapter := startRecorder(b, home, screen.Start(b), "blender")
		start := time.Now()
		for i := range changes {
			name := "Barrel." + strconv.Itoa(i%200)
			check(0, adapter.Send(observe.Message{
				Kind: observe.Edit, Verb: "object.transform", Document: "scene", Check: observe.Passed,
				Subject:   observe.Subject{Type: "object", ID: name, Name: name},
				Arguments: fmt.Appendf(nil, `{"object":%q,"location":[%d,0,0]}`, name, i+1),
				Reads:     map[string]string{"source": home.In + "/badge.png"},
				Before:    fmt.Appendf(nil, `{"location":[%d,0,0]}`, i), After: fmt.Appendf(nil, `{"location":[%d,0,0]}`, i+1),
			}))
		}
		check(0, adapter.Close())
		rig.Run(b, rig.Command(b.Context(), "fabric-agent", "--home", home.Dir, "record", "stop")).Exits(0)
		b.ReportMetric(float64(changes)/time.Since(start).Seconds(), "changes/s")
		check(0, p.Wait())
		b.ReportMetric(peakMB(p.Cmd), "recorder-MB")

		open := func(name string) {
			var w record.TaskWorkspace
			before, start := cpuTime(plane.Process.Pid), time.Now()
			check(0, home.As("admin").Client().TaskWorkspace(b.Context(), id, api.StepQuery{}, &w))
			b.ReportMetric(milliseconds(time.Since(start)), name+"-ms")
			b.ReportMetric(milliseconds(cpuTime(plane.Process.Pid)-before), name+"-cpu-ms")
			b.ReportMetric(float64(len(w.Recording.Segments)), "segments")
			if w.Tally.Steps != changes || len(w.Outages) > 0 {
				b.Fatalf("%d steps of %d changes, with the outages %+v", w.Tally.Steps, changes, w.Outages)
			}
		}
		open("first")
		open("second")
		plane.Kill()
		plane = home.Serve()
		open("restarted-first")
		open("restarted-second")
		b.ReportMetric(0, "ns/op")
	})
}

// BenchmarkIdleRecorder measures the share of a core that a recorder takes while an editor is open, and its adapter only beats.
func BenchmarkIdleRecorder(b *testing.B) {
	s, home := screen.Start(b), rig.Quickstart(b, "sqlite")
	home.Serve()
	s.Launch(s.Command(rig.Need(b, "mousepad")))
	s.Window("Mousepad")
	p, id, adapter := startRecorder(b, home, s, "mousepad")
	s.Await("accessibility", func() bool {
		var w record.TaskWorkspace
		check(0, home.As("admin").Client().TaskWorkspace(b.Context(), id, api.StepQuery{}, &w))
		for _, application := range w.Applications {
			for _, h := range application.Sources {
				if h.Source == observe.Accessibility && h.Condition == observe.Working {
					return true
				}
			}
		}
		return false
	})
	before, start := cpuTime(p.Process.Pid), time.Now()
	for range sized(30, 4) / observe.BeatEvery {
		check(0, adapter.Send(observe.Message{Kind: observe.Beat}))
		time.Sleep(observe.BeatEvery * time.Second)
	}
	b.ReportMetric(100*(cpuTime(p.Process.Pid)-before).Seconds()/time.Since(start).Seconds(), "%core")
	b.ReportMetric(highWaterMB(p.Process.Pid), "recorder-MB")
	b.ReportMetric(0, "ns/op")
}

// cpuTime returns what a running process has used, in user and kernel mode. Linux counts it in hundredths of a second.
func cpuTime(pid int) time.Duration {
	_, stat, _ := strings.Cut(string(check(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))), ") ")
	fields := strings.Fields(stat)
	return time.Duration(check(strconv.Atoi(fields[11]))+check(strconv.Atoi(fields[12]))) * 10 * time.Millisecond
}
