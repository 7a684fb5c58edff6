//go:build unix

// Package artist works in a real Blender's window as a person does, with keys and a pointer.
//
// A script in that Blender says what state it is in, so each action returns once it has had its effect.
package artist

import (
	"bytes"
	_ "embed"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider/blender"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

//go:embed probe.py
var probe []byte

// homeVariable names the folder of Blender's preferences and add-ons.
const homeVariable = "BLENDER_USER_RESOURCES"

// A Home is a private folder for Blender's preferences and add-ons.
type Home string

// NewHome returns an empty one.
func NewHome(t testing.TB) Home {
	t.Helper()
	if _, err := exec.LookPath("blender"); err != nil {
		t.Skip("blender is not on PATH")
	}
	return Home(t.TempDir())
}

// Env is what to add to the environment of a program that starts Blender, such as `fabric-agent record install blender`.
func (h Home) Env() string { return homeVariable + "=" + string(h) }

// Install puts the capture add-on there, with no fabric-agent. The test cannot be parallel.
func (h Home) Install(t testing.TB, mailbox string) (folder string, build api.Digest) {
	t.Helper()
	t.Setenv(homeVariable, string(h))
	folder, build, err := blender.InstallCapture(t.Context(), "", mailbox)
	must(t, err)
	return folder, build
}

// Python runs statements in a Blender with no window, and returns all that it printed. They may use bpy.
func (h Home) Python(t testing.TB, statements string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "blender", "--background", "-noaudio", "--python-exit-code", "1", "--python-expr", "import bpy\n"+statements)
	cmd.Env = append(os.Environ(), h.Env())
	said, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("blender: %v\n%s", err, said)
	}
	return string(said)
}

// Scene saves Blender's default scene, in which Cube is selected, after running statements on it.
func (h Home) Scene(t testing.TB, file, statements string) {
	t.Helper()
	h.Python(t, fmt.Sprintf("%s\nbpy.ops.wm.save_as_mainfile(filepath=%q)", statements, file))
}

// Status is what Blender is like at one moment.
type Status struct {
	// Name and Location are the active object's.
	Name     string     `json:"name"`
	Location [3]float64 `json:"location"`
	// Capturing is set while the add-on has joined a recording.
	Capturing bool `json:"capturing"`
	// Browsing is set while the file browser is open, and Chosen is then the path in it.
	Browsing bool   `json:"browsing"`
	Chosen   string `json:"chosen"`
	// Viewport and Field are the middle of the 3D view, and of the browser's field for a name.
	Viewport [2]int `json:"viewport"`
	Field    [2]int `json:"field"`
	Ticks    int    `json:"ticks"`
	// Failed is the traceback of the last script.
	Failed string `json:"failed"`
}

// An Artist has one Blender open, until [Artist.Quit] or the test's end.
type Artist struct {
	t      testing.TB
	screen *screen.Screen
	dir    string
	window string
	// Process is Blender's, for a test that crashes it.
	Process *os.Process
	ended   chan struct{}
}

// Start opens a .blend, and returns once Blender takes keys.
func Start(t testing.TB, s *screen.Screen, home Home, file string) *Artist {
	t.Helper()
	a := &Artist{t: t, screen: s, dir: t.TempDir(), ended: make(chan struct{})}
	must(t, os.WriteFile(a.path("probe.py"), probe, 0o600))
	log, err := os.Create(a.path("log"))
	must(t, err)
	defer log.Close()
	// It is drawn by the processor, so the window is small. It leaves the top of the screen to the recorder's indicator.
	cmd := s.Command("blender", "-noaudio", "--window-geometry", "0", "0", "900", "600", file, "--python", a.path("probe.py"), "--", a.dir)
	cmd.Env = append(cmd.Env, home.Env(), "TMPDIR="+a.dir, "LP_NUM_THREADS=1")
	cmd.Stdout, cmd.Stderr = log, log
	must(t, cmd.Start())
	a.Process = cmd.Process
	go func() {
		_ = cmd.Wait() // whoever is waiting reports an early end
		close(a.ended)
	}()
	t.Cleanup(func() {
		_ = a.Process.Kill() // it may have quit
		<-a.ended
		if t.Failed() {
			t.Logf("Blender printed:\n%s", a.Printed())
		}
	})
	a.settle()
	a.window = s.Window("Blender")
	return a
}

func (a *Artist) path(name string) string { return filepath.Join(a.dir, name) }

// Printed returns what Blender has written to its console.
func (a *Artist) Printed() []byte {
	said, _ := os.ReadFile(a.path("log")) // Start made it
	return bytes.TrimSpace(said)
}

func (a *Artist) gone() bool {
	select {
	case <-a.ended:
		return true
	default:
		return false
	}
}

// Await waits until Blender is as wanted.
func (a *Artist) Await(what string, so func(Status) bool) (now Status) {
	a.t.Helper()
	a.screen.Await(what, func() bool {
		if a.gone() {
			a.t.Fatalf("Blender ended while the test waited for %s", what)
		}
		data, err := os.ReadFile(a.path("status.json"))
		return err == nil && api.Unmarshal(data, &now) == nil && so(now)
	})
	return now
}

// AwaitCapture waits until the add-on has joined a recording.
func (a *Artist) AwaitCapture() {
	a.t.Helper()
	a.Await("the add-on to join the recording", func(s Status) bool { return s.Capturing })
}

// settle waits for a few turns of Blender's loop, in which it handles and draws all that it has been sent.
func (a *Artist) settle() Status {
	a.t.Helper()
	first := a.Await("Blender to start", func(Status) bool { return true })
	return a.Await("Blender to catch up", func(s Status) bool { return s.Ticks >= first.Ticks+3 })
}

// Send runs xdotool, and lets Blender handle what that does.
func (a *Artist) Send(args ...string) Status {
	a.t.Helper()
	a.screen.Xdotool(args...)
	return a.settle()
}

// Point gives Blender the keyboard, and puts the pointer at a place in its window.
func (a *Artist) Point(at [2]int) Status {
	a.t.Helper()
	return a.point(a.window, at)
}

func (a *Artist) point(window string, at [2]int) Status {
	a.t.Helper()
	// Blender learns where the pointer is only when it moves.
	a.Send("windowactivate", "--sync", window, "mousemove", "--window", window, fmt.Sprint(at[0]+2), fmt.Sprint(at[1]))
	return a.Send("mousemove", "--window", window, fmt.Sprint(at[0]), fmt.Sprint(at[1]))
}

// InViewport puts the pointer in the 3D view, where keys act on the selected object.
func (a *Artist) InViewport() Status {
	a.t.Helper()
	return a.Point(a.settle().Viewport)
}

// enter replaces the text of the field that is being edited.
func (a *Artist) enter(text string) {
	a.t.Helper()
	a.screen.Xdotool("key", "ctrl+a")
	a.Send("type", "--delay", "1", "--", text)
	a.Send("key", "Return")
}

// Move moves the selected object along "x", "y" or "z", as with G X 2 Return.
func (a *Artist) Move(axis string, by float64) {
	a.t.Helper()
	i := strings.Index("xyz", axis)
	want := a.InViewport().Location[i] + by
	a.Send("type", fmt.Sprint("g", axis, by))
	a.Send("key", "Return")
	a.Await("the object to move", func(s Status) bool { return math.Abs(s.Location[i]-want) < 1e-4 })
}

// Rename renames the active object, with F2.
func (a *Artist) Rename(name string) {
	a.t.Helper()
	a.InViewport()
	a.Send("key", "F2")
	a.enter(name)
	a.Await("the object's new name", func(s Status) bool { return s.Name == name })
}

// ExportGLB exports the scene through the menu search and the file browser. The file's folder must exist.
func (a *Artist) ExportGLB(file string) {
	a.t.Helper()
	a.InViewport()
	a.Send("key", "F3")
	a.enter("export gltf")
	a.Await("the file browser", func(s Status) bool { return s.Browsing })
	browser := a.screen.Window("File View")
	a.point(browser, a.settle().Field)
	a.Send("click", "1")
	a.enter(filepath.Base(file))
	a.point(browser, [2]int{a.settle().Field[0], a.settle().Field[1] / 2})
	a.Send("key", "ctrl+l")
	a.enter(filepath.Dir(file))
	a.Await("the browser to have "+file, func(s Status) bool { return s.Chosen == file })
	a.point(browser, a.settle().Field)
	a.Send("key", "Return")
	a.Await("the export", func(s Status) bool { _, err := os.Stat(file); return err == nil && !s.Browsing })
}

// Script runs Python in the 3D view, for what keys would take long to do. It has bpy, and the names that earlier scripts left.
func (a *Artist) Script(statements string) {
	a.t.Helper()
	must(a.t, os.WriteFile(a.path("script.new"), []byte(statements), 0o600))
	must(a.t, os.Rename(a.path("script.new"), a.path("script.py")))
	a.Await("a script to run", func(Status) bool { _, err := os.Stat(a.path("script.py")); return err != nil })
	if failed := a.settle().Failed; failed != "" {
		a.t.Fatalf("%s\n%s", statements, failed)
	}
}

// Quit quits without saving.
func (a *Artist) Quit() {
	a.t.Helper()
	a.InViewport()
	a.screen.Xdotool("key", "ctrl+q")
	a.screen.Await("Blender to quit", a.gone)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
