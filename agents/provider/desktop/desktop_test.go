//go:build linux

package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/agents/provider/providertest"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

type bench struct {
	*providertest.Bench
	screen *screen.Screen
}

func newBench(t *testing.T, held func(string) (int64, bool)) bench {
	b := bench{providertest.NewBench(t), screen.Start(t)}
	b.screen.Enter()
	b.SetUp(Family(held), Name, Settings{Applications: []string{"mousepad", "outliner"}})
	return b
}

func always(string) (int64, bool) { return 1, true }

// mousepad opens the tabs first and second, and returns their window, whose title says which is selected.
func (b bench) mousepad() (window string) {
	files := []string{filepath.Join(b.In, "first"), filepath.Join(b.In, "second")}
	for _, file := range files {
		if err := os.WriteFile(file, []byte("text\n"), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	b.screen.Launch(b.screen.Command("mousepad", files...))
	window = b.screen.Window("second - Mousepad")
	b.screen.Await("Mousepad to answer", func() bool { return b.navigate(record.DryRun, "mousepad", `[{"role":"frame"}]`) == `{"found":true}` })
	return window
}

// navigate returns the outputs, or else the error.
func (b bench) navigate(mode record.Mode, application, selector string) string {
	r := b.Run(mode, capability, "application="+application, "selector="+selector)
	if r.Err != nil {
		return r.Err.Error()
	}
	return string(r.Outputs[0])
}

func (b bench) wants(mode record.Mode, application, selector, want string) {
	b.Helper()
	if got := b.navigate(mode, application, selector); !strings.Contains(got, want) {
		b.Errorf("%s %s: got %s, want %s", application, selector, got, want)
	}
}

func (b bench) stillOnSecond(window string) {
	b.Helper()
	b.wants(record.DryRun, "mousepad", `[{"role":"page tab","name":"second"}]`, `{"found":true}`)
	if title := b.screen.Xdotool("getwindowname", window); !strings.Contains(title, "second - ") {
		b.Errorf("its title is %s", title)
	}
}

const firstTab = `[{"role":"frame"},{"role":"page tab","name":"first"}]`

func TestMousepadIsNavigated(t *testing.T) {
	b := newBench(t, always)
	window := b.mousepad()

	b.wants(record.DryRun, "mousepad", firstTab, `{"found":false}`)
	for selector, want := range map[string]string{
		`[{"role":"page tab"}]`:                                  "more than one thing matches",
		`[{"role":"page tab","name":"firs"}]`:                    "nothing matches",
		`[{"role":"dialog"},{"role":"page tab","name":"first"}]`: "nothing matches",
		`[{"role":"menu item","name":"Quit"}]`:                   "operates no other control",
		`[{"role":"push button","name":"Close Tab"}]`:            "operates no other control",
	} {
		b.wants(record.Live, "mousepad", selector, want)
	}
	b.wants(record.Live, "thunar", firstTab, "does not allow navigation")
	b.wants(record.Live, "outliner", firstTab, "not on the accessibility bus")
	b.stillOnSecond(window)

	b.wants(record.Live, "mousepad", firstTab, `{"found":false}`)
	b.screen.Window("first - Mousepad")
	b.wants(record.Live, "mousepad", firstTab, `{"found":true}`)

	b.screen.Launch(b.screen.Command("xev", "-name", "elsewhere"))
	elsewhere := b.screen.Window("^elsewhere$")
	for _, away := range [][]string{{"windowactivate", "--sync", elsewhere}, {"windowminimize", "--sync", window}} {
		b.screen.Xdotool(away...)
		b.screen.Await("Mousepad to notice", func() bool { return b.navigate(record.DryRun, "mousepad", `[{"role":"frame"}]`) == `{"found":false}` })
		b.wants(record.Live, "mousepad", `[{"role":"frame"}]`, `{"found":false}`)
		if active := b.screen.Xdotool("getactivewindow"); active != window {
			t.Errorf("after %s, the active window is %s, and not %s", away[0], active, window)
		}
	}

	b.Step = true
	b.wants(record.DryRun, "mousepad", `[{"role":"dialog"}]`, `{"found":false}`)
	b.wants(record.Live, "mousepad", `[{"role":"dialog"}]`, "nothing matches")
}

func TestNothingMovesWithoutLiveControl(t *testing.T) {
	held := always
	b := newBench(t, func(home string) (int64, bool) { return held(home) })
	window := b.mousepad()

	held = lock.Held
	b.wants(record.Live, "mousepad", firstTab, "not under live control")
	b.wants(record.DryRun, "mousepad", firstTab, "not under live control")
	if r := b.Run(record.Smoke, capability); r.Err != nil {
		t.Errorf("the smoke needs no control: %v", r.Err)
	}

	var fence int64
	held = func(string) (int64, bool) { fence++; return fence, true }
	b.wants(record.Live, "mousepad", firstTab, "live control ended")

	held = lock.Held
	l, err := lock.Take(string(b.Home))
	if err == nil {
		defer l.Release() //nolint:errcheck // the test is over
		err = l.Publish(lock.Hold{Fence: 7})
	}
	if err != nil {
		t.Fatal(err)
	}
	b.stillOnSecond(window)
	b.wants(record.Live, "mousepad", firstTab, `{"found":false}`)

	b.screen.SetAccessibility(false)
	if r := b.Run(record.Smoke, capability); r.Err == nil || !strings.Contains(r.Err.Error(), "switched off") {
		t.Errorf("with accessibility off, the smoke gives %v", r.Err)
	}
}

func TestSettingsNameAnApplication(t *testing.T) {
	for _, s := range []Settings{{}, {Applications: []string{"two words"}}} {
		if s.Check() == nil {
			t.Errorf("%v is accepted", s)
		}
	}
}
