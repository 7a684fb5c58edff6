package control

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/control"
	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/sandbox"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestWhatIsRefused(t *testing.T) {
	d := newDesk(t)
	d.attestor("sandbox").Exits(2)
	d.attestor("adapter", "No Name", d.In).Exits(2)
	d.attestor("sandbox", filepath.Join(d.In, "absent"), "--agent", "workstation").Exits(1)
	d.attestor("sandbox", "--agent", "nobody").Exits(3)
	d.must(os.Mkdir(filepath.Join(d.shared, ".git"), 0o777))
	d.attestor("sandbox", "--agent", "workstation").Exits(5)
	d.must(os.Remove(filepath.Join(d.shared, ".git")))
	if left, err := os.ReadDir(d.shared); err != nil || len(left) > 0 {
		t.Errorf("the refusals left %v, %v", left, err)
	}

	box := d.sandbox()
	d.must(os.Mkdir(filepath.Join(d.shared, "homemade"), 0o777))
	d.must(os.Symlink(d.Out, filepath.Join(d.shared, "shortcut")))
	d.refuses(d.control("homemade"), 3, "no attestor has made")
	d.refuses(d.control("shortcut"), 1, "symbolic link")
	d.refuses(d.control(d.Out), 1, "has no folder")
	d.refuses(d.agent("control", box, "--as", "admin", "--accept", "stop"), 3, "not accepted: rehearsal")
	blind := d.control(box)
	blind.Env = append(blind.Env, "DISPLAY=")
	d.refuses(blind, 1, "needs its overlay")
	d.configure(d.Out)
	d.refuses(d.control(box), 1, "root out")
	d.configure(d.shared)
	d.running.Kill()
	d.refuses(d.control(box), 1, "not running")

	var unspent record.Sandbox
	if d.Fabric("get", "sandbox", box, "--json").Exits(0).JSON(&unspent); unspent.State != record.Open {
		t.Errorf("the refusals left the sandbox %s", unspent.State)
	}
}

func TestControlEndsWithItsProcessOrItsOverlay(t *testing.T) {
	d := newDesk(t)
	first := d.take()
	d.refuses(d.control(d.sandbox()), 1, "already under live control")
	first.Kill()
	d.offers("in", "out")
	d.refuses(d.control(first.Sandbox), 3, "each is for one run")

	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTSTP} {
		s := d.take()
		d.must(s.Process.Process.Signal(signal))
		if s.ends(control.Interrupted, 0); s.Fence <= first.Fence {
			t.Errorf("fence %d came after %d", s.Fence, first.Fence)
		}
	}

	s := d.take()
	d.screen.EndDisplay()
	s.ends(control.OverlayLost, 1)
	d.offers("in", "out")
}

func TestEachEmergencyStopEndsControl(t *testing.T) {
	d := newDesk(t)
	for name, stop := range map[string]func(){
		"the button":  d.pressStop,
		"the command": func() { rig.Run(t, d.agent("stop")).Exits(0) },
		"the plane":   func() { d.Fabric("stop", "workstation").Exits(0) },
	} {
		s := d.take()
		stop()
		s.ends(control.EmergencyStop, 1)
		d.screen.Await("the plane to have the stop by "+name, func() bool {
			markers, _ := filepath.Glob(filepath.Join(d.AgentHome(), "agent-stop-*"))
			return d.record().Stop != nil && markers == nil
		})
		d.refuses(d.control(d.sandbox()), 3, "fabric resume workstation")
		d.Grant("resume", "workstation")
	}

	s := d.take()
	d.plane.Kill()
	rig.Run(t, d.agent("stop")).Exits(0)
	s.ends(control.EmergencyStop, 1)
}

// pressStop clicks the overlay's one button, which is at its right end.
func (d *desk) pressStop() {
	window := d.screen.Window(desktop.WindowName)
	_, size, _ := strings.Cut(d.screen.Xdotool("getwindowgeometry", window), "Geometry: ")
	var width, height int
	_, err := fmt.Sscanf(size, "%dx%d", &width, &height)
	d.must(err)
	d.screen.Xdotool("mousemove", "--window", window, strconv.Itoa(width-height), strconv.Itoa(height/2), "click", "1")
}

func TestControlLastsForOneRun(t *testing.T) {
	d := newDesk(t)
	d.Pilot("file.copy")
	d.learn("file", observe.Message{
		Subject: observe.Subject{Type: "file", ID: "b"}, Verb: "copy", Before: api.JSON(`{"exists":false}`), After: api.JSON(`{"exists":true}`),
		Reads: map[string]string{"source": filepath.Join(d.In, "a.txt")}, Writes: map[string]string{"dest": filepath.Join(d.Out, "b.txt")},
	})
	inputs := []string{"source=a.txt", "dest=b.txt"}

	s := d.take()
	d.rehearse(inputs...)
	d.approve()
	s.ends(control.RunEnded, 0)
	if copied, err := os.ReadFile(filepath.Join(s.Folder, "b.txt")); string(copied) != "alpha" || s.RunState != record.Succeeded {
		t.Errorf("the run %s, and wrote %q, %v", s.RunState, copied, err)
	}
	d.offers("in", "out")

	s = d.take()
	d.Fabric("stop", d.rehearse(inputs...)).Exits(0)
	if s.ends(control.RunEnded, 1); s.RunState != record.Stopped {
		t.Errorf("the run %s", s.RunState)
	}

	s = d.take()
	d.rehearse(inputs...)
	d.must(s.Process.Process.Signal(os.Interrupt))
	if s.ends(control.Interrupted, 0); s.RunState != record.Stopped {
		t.Errorf("the run is left %q", s.RunState)
	}
}

func TestARehearsalNavigates(t *testing.T) {
	d := newDesk(t)
	d.running.Kill()
	rig.Run(t, d.agent("provider", "add", "desktop", "--app", "mousepad")).Exits(0)
	rig.Start(t, d.agent("run"))
	d.must(os.WriteFile(filepath.Join(d.In, "b.txt"), nil, 0o666))
	d.screen.Launch(d.screen.Command(rig.Need(t, "mousepad"), "--opening-mode=tab", filepath.Join(d.In, "a.txt"), filepath.Join(d.In, "b.txt")))
	d.screen.Window("b.txt - Mousepad")
	d.screen.Await("the provider", func() bool { return len(d.record().Providers) == 2 })
	d.Pilot("desktop.navigate")
	d.learn("mousepad", observe.Message{
		Subject: observe.Subject{Type: "tab", ID: "a"}, Verb: "navigate", Before: api.JSON(`{"selected":false}`), After: api.JSON(`{"selected":true}`),
		Arguments: api.JSON(`{"application":"mousepad","selector":[{"role":"page tab","name":"a.txt"}]}`),
	})

	s := d.take()
	d.Fabric("run", "desktop.navigate", "application=mousepad", `selector=[{"role":"frame"}]`).Exits(3)
	d.rehearse()
	d.approve()
	s.ends(control.RunEnded, 0)
	d.screen.Window("a.txt - Mousepad")
}

// learn registers the candidate of a recording, in which a stand-in for an application's adapter reports one change.
func (d *desk) learn(application string, change observe.Message) {
	var adapter sandbox.AdapterReport
	d.attestor("adapter", application, d.In, "--json").Exits(0).JSON(&adapter)
	recorder := rig.Start(d.T, d.agent("record", "start", "--ticket", "ART-1", "--app", application, "--as", "admin", "--accept", "observed,sensitive,control,stop"))
	mail := filepath.Join(d.AgentHome(), "agent-recording", "mail", application)
	var session observe.Session
	d.screen.Await("the recorder", func() bool {
		data, err := os.ReadFile(filepath.Join(mail, observe.SessionFile))
		return err == nil && api.Unmarshal(data, &session) == nil
	})
	var lines []byte
	change.Kind, change.Check = observe.Edit, observe.Passed
	for i, m := range []observe.Message{{Kind: observe.Hello, Build: adapter.Build}, change, {Kind: observe.Goodbye}} {
		m.Recording, m.Channel, m.Sequence = session.Recording, "stand-in", int64(i+1)
		data, err := api.Marshal(m)
		d.must(err)
		lines = append(lines, session.Envelope(data)...)
	}
	d.must(os.WriteFile(filepath.Join(mail, "stand-in"+observe.ChannelSuffix), lines, 0o600))
	rig.Run(d.T, d.agent("record", "stop")).Exits(0)
	d.must(recorder.Wait())
	d.Fabric("recording", "confirm", "ART-1", "--all").Exits(0)
	d.Fabric("recording", "analyse", "ART-1").Exits(0)
	d.Fabric("recording", "register", "ART-1").Exits(0)
}

// rehearse returns a run whose write waits for approval.
func (d *desk) rehearse(inputs ...string) string {
	command := append([]string{"recording", "rehearse", "ART-1", "--json"}, inputs...)
	d.Grant(command...)
	var started api.Decision
	d.Fabric(command...).Exits(0).JSON(&started)
	d.held()
	return started.ID
}

// held waits for a held request, and returns it.
func (d *desk) held() string {
	var held []record.Request
	d.screen.Await("a held request", func() bool {
		d.Fabric("get", "request", "--state", "held", "--json").Exits(0).JSON(&held)
		return len(held) > 0
	})
	return held[0].ID
}

func (d *desk) approve() { d.Fabric("--as", "admin2", "approve", d.held()).Exits(0) }
