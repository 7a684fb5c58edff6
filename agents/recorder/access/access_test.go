//go:build linux

package access

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

// A tape is a running Watch, and what has been taken from its queue.
type tape struct {
	*screen.Screen
	t     *testing.T
	q     *feed.Queue
	stop  func()
	taken []observe.Observation
	// read is how far expect has come.
	read int
}

func newQueue() *feed.Queue {
	return feed.New(func() api.Time { return api.At(time.Now()) }, []byte("key"))
}

func desk(t *testing.T) *tape {
	s := screen.Start(t)
	s.Enter()
	return &tape{Screen: s, t: t, q: newQueue()}
}

func (r *tape) watch(observer desktop.Observer, applications ...string) *tape {
	ctx, cancel := context.WithCancel(r.t.Context())
	var running sync.WaitGroup
	running.Go(func() { watch(ctx, r.q, applications, observer) })
	r.stop = func() { cancel(); running.Wait(); r.take() }
	r.t.Cleanup(func() {
		if r.stop(); r.t.Failed() {
			for _, o := range r.taken {
				r.t.Log(words(o))
			}
		}
	})
	return r
}

func (r *tape) take() {
	events, _ := r.q.Take()
	for _, e := range events {
		if err := e.Check(); err != nil {
			r.t.Errorf("%s: %v", words(e.Observation), err)
		}
		r.taken = append(r.taken, e.Observation)
	}
}

func words(o observe.Observation) string {
	if o.Report != nil {
		return strings.Join([]string{o.Application, string(o.Report.Condition), o.Report.Cause}, " ")
	}
	return strings.Join([]string{o.Application, string(o.Kind), o.Subject.Type, string(o.State)}, " ")
}

// expect waits for an observation, after the last that was expected, whose words start so.
func (r *tape) expect(start string) observe.Observation {
	r.t.Helper()
	r.Await(start, func() bool {
		r.take()
		i := slices.IndexFunc(r.taken[r.read:], func(o observe.Observation) bool { return strings.HasPrefix(words(o), start) })
		r.read += i + 1
		return i >= 0
	})
	return r.taken[r.read-1]
}

func (r *tape) mousepad(files ...string) (end func()) {
	end = r.Launch(r.Command("mousepad", files...))
	r.Xdotool("windowactivate", "--sync", r.Window(" - Mousepad$"))
	return end
}

func TestWhatIsTypedInMousepadIsInNoObservation(t *testing.T) {
	const secret = "hunter2xyzzy"
	r := desk(t).watch(desktop.Observe, "mousepad", "gimp")
	r.expect("mousepad waiting")
	quit := r.mousepad()
	r.expect("mousepad working")
	first := r.expect("mousepad snapshot frame")
	if state := string(first.State); !strings.Contains(state, `"menu bar":1`) || !strings.Contains(state, `"dialogs":0`) {
		t.Errorf("its snapshot is %s", state)
	}
	r.Xdotool("type", secret)

	r.Xdotool("key", "alt+d")
	r.expect("mousepad focus menu")
	r.Xdotool("key", "Return") // Word Wrap
	r.expect("mousepad use check menu item")
	editor := r.expect("mousepad focus text")

	r.Xdotool("key", "ctrl+f")
	r.Await("the find box", func() bool { return r.expect("mousepad focus text").Subject != editor.Subject })
	r.Xdotool("type", secret)
	r.Xdotool("key", "Escape")
	r.Await("the text again", func() bool { return r.expect("mousepad focus text").Subject == editor.Subject })

	r.Xdotool("key", "ctrl+shift+s")
	r.expect("mousepad use file chooser")
	if state := string(r.expect("mousepad snapshot file chooser").State); !strings.Contains(state, `"dialogs":1,"modal":true`) {
		t.Errorf("with a dialog open, its snapshot is %s", state)
	}
	file := filepath.Join(t.TempDir(), secret)
	r.Xdotool("key", "ctrl+a")
	r.Xdotool("type", file)
	r.Await("the file to be saved", func() bool {
		text, _ := os.ReadFile(file)
		if len(text) == 0 {
			r.Xdotool("key", "Return") // The dialog ignores it until it has listed the folder.
		}
		return strings.Contains(string(text), secret)
	})
	window := r.Window(secret + " - Mousepad$")
	r.expect("mousepad snapshot frame")

	r.Launch(r.Command("xev", "-name", "elsewhere"))
	r.Xdotool("windowactivate", "--sync", r.Window("^elsewhere$"))
	r.Xdotool("windowactivate", "--sync", window)
	if back := r.expect("mousepad snapshot frame"); back.Subject != first.Subject {
		t.Errorf("the window was %v, and under its new title is %v", first.Subject, back.Subject)
	}
	quit()
	r.expect("mousepad ended")

	r.stop()
	all, err := api.Canonical(r.taken)
	for _, private := range []string{secret, "hunter", "Untitled", "Save", "/org/a11y"} {
		if err != nil || strings.Contains(string(all), private) {
			t.Errorf("%s is in an observation, or: %v", private, err)
		}
	}
	for i, o := range r.taken[1:] {
		if was := r.taken[i]; words(o) == words(was) && o.Subject == was.Subject {
			t.Errorf("%s is repeated", words(o))
		}
	}
}

func TestAnApplicationThatIsNotListedGivesNothing(t *testing.T) {
	r := desk(t).watch(desktop.Observe, "gimp")
	witness := (&tape{Screen: r.Screen, t: t, q: newQueue()}).watch(desktop.Observe, "mousepad")
	r.mousepad()
	witness.expect("mousepad snapshot")
	r.Xdotool("key", "ctrl+shift+s")
	witness.expect("mousepad snapshot file chooser")
	if r.stop(); len(r.taken) != 1 || r.taken[0].Report.Condition != observe.Waiting {
		t.Errorf("there are %d observations, and should be only that it is waiting", len(r.taken))
	}
}

func TestLosingThePermissionDropsTheQueueForGood(t *testing.T) {
	for cause, lose := range map[string]func(*screen.Screen){
		"accessibility is switched off":            func(s *screen.Screen) { s.SetAccessibility(false) },
		"the desktop's accessibility bus has gone": func(s *screen.Screen) { s.EndAccessibility() },
	} {
		t.Run(cause, func(t *testing.T) {
			r := desk(t)
			r.mousepad()
			queued, queue := context.WithCancel(t.Context())
			over, end := context.WithCancel(t.Context())
			r.watch(func(ctx context.Context, applications []string, saw func(desktop.Sight)) error {
				if over.Err() != nil {
					t.Error("it looked again")
				}
				defer end()
				return desktop.Observe(ctx, applications, func(s desktop.Sight) {
					if saw(s); s.Kind == desktop.Fronted {
						queue()
					}
				})
			}, "mousepad")
			r.Await("a snapshot to be queued", func() bool { return queued.Err() != nil })
			r.q.Put(observe.Observation{Application: "blender", Source: observe.Adapter, Kind: observe.Snapshot})
			lose(r.Screen)
			// Taking from the queue before the drop would empty it, so the stop, which waits for Watch, comes first.
			r.Await("the observer to end", func() bool { return over.Err() != nil })
			r.stop()
			r.expect("blender snapshot")
			r.expect("mousepad failed " + cause)
			for _, o := range r.taken {
				if o.Source == observe.Accessibility && o.Kind != observe.Health {
					t.Errorf("%s was kept", words(o))
				}
			}
		})
	}
}

func TestAccessibilityThatIsOffIsLeftOff(t *testing.T) {
	r := desk(t)
	r.SetAccessibility(false)
	for range 2 {
		r.watch(desktop.Observe, "mousepad").expect("mousepad failed accessibility is switched off")
		r.stop()
	}
}

func TestNoDesktopIsAFailure(t *testing.T) {
	r := desk(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+t.TempDir()+"/none")
	r.watch(desktop.Observe, "mousepad").expect("mousepad failed the desktop's session bus does not answer")
}
