//go:build linux

// Package recorder tests `fabric-agent record` against a real plane, on a desktop of its own.
package recorder

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

func TestMain(m *testing.M) { rig.Main(m) }

const accept = "--accept=observed,sensitive,control,stop"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A desk is a workstation with a plane.
type desk struct {
	*rig.Home
	t      *testing.T
	screen *screen.Screen
	plane  *rig.Process
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	d := &desk{t: t, screen: screen.Start(t), Home: rig.Quickstart(t, "sqlite")}
	d.plane = d.Serve()
	return d
}

func (d *desk) command(args ...string) *exec.Cmd {
	cmd := rig.Command(d.t.Context(), "fabric-agent", append([]string{"--home", d.Dir, "--json"}, args...)...)
	cmd.Env = append(cmd.Env, d.screen.Env()...)
	return cmd
}

func (d *desk) agent(args ...string) rig.Result { return rig.Run(d.t, d.command(args...)) }

// says runs a record command, and checks its exit code and the state that it prints.
func (d *desk) says(code int, state recorder.State, args ...string) (s recorder.Status) {
	d.t.Helper()
	if d.agent(append([]string{"record"}, args...)...).Exits(code).JSON(&s); s.State != state {
		d.t.Fatalf("record %v: got %+v, want %s", args, s, state)
	}
	return s
}

// A take is a running `record start`, and an adapter that has said hello to it.
type take struct {
	*rig.Process
	*desk
	id      string
	adapter *mailbox.Sender
	stderr  *bytes.Buffer
}

func (d *desk) start(ticket string, flags ...string) *take {
	d.t.Helper()
	cmd, stderr := d.command(append([]string{"record", "start", "--ticket", ticket, "--app", "files", accept}, flags...)...), new(bytes.Buffer)
	cmd.Stderr = stderr
	stdout := must(cmd.StdoutPipe())
	k := &take{Process: rig.Start(d.t, cmd), desk: d, stderr: stderr}
	var s recorder.Status
	if line, _ := bufio.NewReader(stdout).ReadBytes('\n'); api.Unmarshal(line, &s) != nil || s.State != recorder.Recording {
		k.Kill()
		d.t.Fatalf("it did not start: %s%s", line, stderr)
	}
	k.id, k.adapter = s.Recording, must(mailbox.Join(d.mailbox()))
	must(0, k.adapter.Send(observe.Message{Kind: observe.Hello}))
	return k
}

func (d *desk) mailbox() string { return mailbox.InHome(d.AgentHome(), "files").Path() }

func (k *take) rename(name string) {
	must(0, k.adapter.Send(observe.Message{
		Kind: observe.Edit, Verb: "file.rename", Subject: observe.Subject{Type: "file", ID: "1", Name: name},
		Arguments: fmt.Appendf(nil, `{"name":%q}`, name), Before: api.JSON(`{"name":""}`), After: fmt.Appendf(nil, `{"name":%q}`, name),
	}))
}

// ends waits for the recorder to exit.
func (k *take) ends(code int, saying string) {
	k.t.Helper()
	if _ = k.Wait(); k.ProcessState.ExitCode() != code || !strings.Contains(k.stderr.String(), saying) {
		k.t.Fatalf("the recorder ended with %v, want %d and %q:\n%s", k.ProcessState, code, saying, k.stderr)
	}
}

func (k *take) workspace() (w record.TaskWorkspace) {
	k.t.Helper()
	if err := k.As("admin").Client().TaskWorkspace(k.t.Context(), k.id, api.StepQuery{}, &w); err != nil {
		k.t.Fatal(err)
	}
	return w
}

// kept checks that the recording is finished with these steps, and that none of it stays on the workstation.
func (k *take) kept(names ...string) record.TaskWorkspace {
	k.t.Helper()
	w := k.workspace()
	var got []string
	for _, step := range w.Steps {
		got = append(got, step.After.Subject.Name)
	}
	if w.Recording.State != record.Stopped || !w.Recording.Drained || !slices.Equal(got, names) {
		k.t.Fatalf("the steps are %q, want %q, in %+v", got, names, w.Recording)
	}
	k.bare()
	return w
}

func (k *take) discarded() {
	k.t.Helper()
	var rec record.Recording
	if must(0, k.As("admin").Client().RecordingState(k.t.Context(), k.id, &rec)); rec.State != record.Discarded {
		k.t.Fatalf("the plane has %+v", rec)
	}
	k.bare()
}

// holding returns the recorder's files that hold a text.
func (d *desk) holding(text string) (files []string) {
	_ = filepath.WalkDir(filepath.Join(d.AgentHome(), "agent-recording"), func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) { // they come and go
			files = append(files, path)
		}
		return nil
	})
	return files
}

func (d *desk) bare() {
	d.t.Helper()
	if left := append(d.holding(`"sequence"`), d.holding(`"key"`)...); left != nil {
		d.t.Fatalf("the workstation still has %v", left)
	}
}

func (d *desk) spools(name string) {
	d.t.Helper()
	d.screen.Await(name+" in the spool", func() bool {
		return slices.ContainsFunc(d.holding(name), func(file string) bool { return strings.Contains(file, "/spool/0") })
	})
}

func outage(t *testing.T, w record.TaskWorkspace, cause string) {
	t.Helper()
	if !slices.ContainsFunc(w.Outages, func(o record.Outage) bool { return o.Source == observe.Recorder && strings.Contains(o.Cause, cause) }) {
		t.Errorf("no outage says %q: %+v", cause, w.Outages)
	}
}

func TestNothingIsRecordedWithoutConsentAndAnIndicator(t *testing.T) {
	d := newDesk(t)
	refused := func(code int, saying string, flags ...string) {
		t.Helper()
		r := d.agent(append([]string{"record", "start", "--ticket", "ART-1", "--app", "files"}, flags...)...).Exits(code)
		if _, err := os.Stat(d.mailbox()); !strings.Contains(r.Stderr, saying) || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v: the mailbox: %v; it said:\n%s", flags, err, r.Stderr)
		}
	}
	refused(3, "not accepted: pictures", accept, "--pictures")
	refused(3, "nobody named nemo", accept, "--as", "nemo")
	refused(3, "the plane denied recording.start", accept, "--as", "auditor")
	d.screen.EndDisplay()
	refused(1, "the indicator cannot be shown", accept)
	for rec, err := range api.List[record.Recording](t.Context(), d.As("admin").Client(), record.KindRecording, "") {
		t.Errorf("the plane has %+v, %v", rec, err)
	}
	d.plane.Kill()
	refused(3, "not accepted: control, stop", "--accept=observed,sensitive")
	d.says(0, recorder.Idle, "stop")
	d.says(0, recorder.Idle, "cancel")
}

func TestADemonstrationIsKept(t *testing.T) {
	d := newDesk(t)
	rig.Run(t, exec.Command(rig.Need(t, "git"), "init", "--initial-branch=barrels", d.Out)).Exits(0)
	d.agent("provider", "add", "git", "--author", "Ada <ada@example.com>").Exits(0)

	k := d.start("ART-1", "--as", "operator")
	k.rename("one")
	d.screen.Await("the plane to have a step", func() bool { return len(k.workspace().Steps) == 1 })
	if s := d.says(0, recorder.Recording, "start", "--ticket", "ART-1", "--app", "files", accept); s.Recording != k.id || s.Person != "operator" {
		t.Errorf("a second start gave %+v", s)
	}
	d.says(1, recorder.Recording, "start", "--ticket", "ART-2", "--app", "files", accept)
	relay := d.command("record", "relay", "files")
	relay.Stdin = strings.NewReader(`{"kind":"change","verb":"file.rename","subject":{"name":"two"}}`)
	rig.Run(t, relay).Exits(0)
	must(0, k.adapter.Close())

	stopped := d.says(0, recorder.Stopped, "stop")
	k.ends(0, "")
	w := k.kept("one", "two")
	if again := d.says(0, recorder.Stopped, "cancel"); again.Observations != w.Recording.Count || stopped.Observations != w.Recording.Count || len(w.Outages) > 0 {
		t.Errorf("the workstation says %+v and then %+v, of %+v with the outages %+v", stopped, again, w.Recording, w.Outages)
	}
	i := slices.IndexFunc(w.Applications, func(a record.ApplicationState) bool { return a.Name == "git" })
	if git := string(must(api.Marshal(w.Applications[max(i, 0)].Snapshots))); !strings.Contains(git, `"branch":"barrels"`) || !strings.Contains(git, `"when":"stop"`) || strings.Contains(git, ".png") {
		t.Errorf("the readiness check is %s", git)
	}
	d.Verify()
}

func TestACancelKeepsNothing(t *testing.T) {
	d := newDesk(t)
	k := d.start("ART-1", "--pictures", "--accept=pictures")
	k.rename("one")
	d.says(0, recorder.Discarded, "cancel")
	k.rename("late")
	k.ends(0, "")
	k.discarded()
	d.says(0, recorder.Discarded, "cancel")
	d.says(0, recorder.Discarded, "stop")
	if shreds := d.Fabric("audit", "query", "--action", "recording.shred", "--verdict", "allow", "--json").Exits(0).Stdout; !strings.Contains(shreds, k.id) {
		t.Errorf("the pictures have no receipt: %s", shreds)
	}

	k = d.start("ART-1")
	window := d.screen.Window(desktop.WindowName)
	var width, height int
	_, size, _ := strings.Cut(d.screen.Xdotool("getwindowgeometry", window), "Geometry: ")
	must(fmt.Sscanf(size, "%dx%d", &width, &height))
	d.screen.Xdotool("mousemove", "--window", window, fmt.Sprint(width-height), fmt.Sprint(height/2), "click", "1") // the last button
	k.ends(0, "")
	k.discarded()

	k = d.start("ART-1")
	must(d.As("admin").Client().Do(t.Context(), api.CancelRecording{Recording: k.id}))
	k.ends(0, "")
	k.discarded()

	k = d.start("ART-1")
	d.plane.Kill()
	k.rename("unsent")
	d.spools("unsent")
	k.Kill()
	d.says(1, recorder.Discarding, "cancel")
	if left := d.holding("unsent\"}"); left != nil {
		t.Errorf("with no plane, a cancel left %v", left)
	}
	d.Serve()
	d.says(0, recorder.Discarded, "stop")
	k.discarded()
}

func TestNeitherCrashLosesWhatWasSpooled(t *testing.T) {
	d := newDesk(t)
	k := d.start("ART-1")
	d.plane.Kill()
	k.rename("one")
	d.spools(`"one"`)
	k.Kill()
	d.says(0, recorder.Interrupted, "status")
	d.plane = d.Serve()
	d.agent("record", "start", "--ticket", "ART-2", "--app", "files", accept).Exits(1)

	resumed := d.start("ART-1")
	d.plane.Kill()
	resumed.rename("two")
	must(0, errors.Join(resumed.adapter.Close(), resumed.Process.Process.Signal(os.Interrupt)))
	resumed.ends(1, "It is kept on this disk")
	d.says(0, recorder.Sending, "status")
	d.Serve()
	d.says(0, recorder.Stopped, "stop")
	outage(t, k.kept("one", "two"), "ended without a stop")

	k = d.start("ART-2")
	k.rename("three")
	d.screen.Await("the plane to have a step", func() bool { return len(k.workspace().Steps) == 1 })
	k.Kill()
	d.says(0, recorder.Stopped, "stop")
	outage(t, k.kept("three"), "ended without a stop")
}

func TestCaptureEndsWhenItMust(t *testing.T) {
	d := newDesk(t)
	k := d.start("ART-1")
	k.rename("one")
	must(0, k.adapter.Close())
	must(d.As("admin").Client().Do(t.Context(), api.StopRecording{Recording: k.id}))
	k.ends(0, "")
	k.kept("one")

	k = d.start("ART-2")
	k.rename("two")
	d.agent("stop").Exits(0)
	k.ends(0, "")
	k.kept("two")
	d.agent("record", "start", "--ticket", "ART-3", "--app", "files", accept).Exits(3)
	d.Grant("resume", "workstation")

	k = d.start("ART-4")
	d.Fabric("stop", "workstation").Exits(0)
	k.ends(0, "")
	k.kept()
	d.Grant("resume", "workstation")

	k = d.start("ART-3")
	k.rename("three")
	d.screen.EndDisplay()
	k.ends(1, "the indicator could no longer be seen")
	outage(t, k.kept("three"), "indicator")
}

func TestAFullRecordingEndsWithNothingLost(t *testing.T) {
	d := newDesk(t)
	policy := filepath.Join(t.TempDir(), "policy")
	d.Fabric("policy", "export", policy).Exits(0)
	data := filepath.Join(policy, "data.yaml")
	must(0, os.WriteFile(data, bytes.Replace(must(os.ReadFile(data)), []byte("segments: 400"), []byte("segments: 8"), 1), 0o600))
	d.Grant("policy", "apply", policy)

	k := d.start("ART-1")
	d.screen.Await("the first segment", func() bool { return k.workspace().Recording.Count > 0 })
	const changes = observe.MaxSegment + 100 // each is two observations
	for range changes {
		k.rename("again")
	}
	must(0, k.adapter.Close())
	k.ends(1, "the recording is full")
	if w := k.workspace(); w.Tally.Steps != changes || !w.Recording.Drained || len(w.Outages) == 0 {
		t.Errorf("it has %d steps, and the outages %+v", w.Tally.Steps, w.Outages)
	}
}

func TestWhatThePlaneHasIsKeptIfTheConsentIsRevoked(t *testing.T) {
	d := newDesk(t)
	k := d.start("ART-1")
	d.screen.Await("the first segment", func() bool { return k.workspace().Recording.Count > 0 })
	d.Fabric("evidence", "revoke", string(k.workspace().Recording.Consent)).Exits(0)
	_ = k.adapter.Send(observe.Message{Kind: observe.Look, Subject: observe.Subject{Type: "file"}, After: api.JSON(`{}`)}) // it may have ended already
	k.ends(3, "the consent stands")
	k.kept()
}
