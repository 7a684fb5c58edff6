package pictures

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A studio is a plane, and a workstation on whose screen Mousepad is active.
type studio struct {
	*testing.T
	home   *rig.Home
	screen *screen.Screen
	admin  *api.Client
}

func (s *studio) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *studio) record(args ...string) rig.Result {
	return rig.Run(s, rig.Command(s.Context(), "fabric-agent", append([]string{"--home", s.home.AgentHome(), "record"}, args...)...))
}

// start returns a recording's id once its vault, if it is to have one, is there.
func (s *studio) start(ticket string, pictures bool) string {
	args := []string{"--home", s.home.AgentHome(), "record", "start", "--ticket", ticket, "--app", "mousepad", "--as", "admin", "--accept", "observed,sensitive,control,stop"}
	if pictures {
		args = append(args, "--pictures", "--accept", "pictures")
	}
	rig.Start(s, rig.Command(s.Context(), "fabric-agent", args...))
	var status recorder.Status
	s.screen.Await("the recording of "+ticket, func() bool {
		s.record("status", "--json").JSON(&status)
		return status.Ticket == ticket && status.Recording != "" && (!pictures || s.vaulted(status.Recording))
	})
	return status.Recording
}

func (s *studio) vault(id string) string {
	return filepath.Join(s.home.AgentHome(), "agent-recording", "vault", id)
}

// vaulted reports whether anything is left of a recording's vault.
func (s *studio) vaulted(id string) bool {
	left, _ := filepath.Glob(s.vault(id) + "*")
	return left != nil
}

func (s *studio) workspace(id string) (w record.TaskWorkspace) {
	s.must(s.admin.TaskWorkspace(s.Context(), id, api.StepQuery{}, &w))
	return w
}

func TestFromTheScreenToTheReceipt(t *testing.T) {
	home := rig.Quickstart(t, "sqlite")
	plane := home.Serve()
	s := &studio{t, home, screen.Start(t), home.As("admin").Client()}
	s.screen.Enter()
	s.screen.Launch(s.screen.Command("mousepad", "--disable-server"))
	s.screen.Xdotool("windowactivate", "--sync", s.screen.Window("Mousepad$"))

	id := s.start("ART-1", true)
	s.screen.Await("pictures to be working", func() bool {
		return slices.ContainsFunc(s.workspace(id).Applications, func(a record.ApplicationState) bool {
			return slices.ContainsFunc(a.Sources, func(h record.SourceHealth) bool {
				return h.Source == observe.Pictures && h.Condition == observe.Working
			})
		})
	})
	s.screen.Xdotool("type", "--delay", "0", "The launch codes are in the blue folder, under the stairs.")
	var step record.RecordedStep
	s.screen.Await("a visual step", func() bool {
		return slices.ContainsFunc(s.workspace(id).Steps, func(r record.RecordedStep) bool { step = r; return r.Grade == observe.Visual })
	})
	s.record("stop").Exits(0)
	s.must(filepath.WalkDir(home.AgentHome(), func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("\x89PNG")) {
			t.Errorf("%s holds a PNG in the clear", path)
		}
		return err
	}))

	// The files are named as the step names its frames.
	out := filepath.Join(t.TempDir(), "frames")
	s.record("pictures", id[:len(id)-2], out).Exits(0)
	var frames []string
	for _, o := range []*observe.Observation{step.Before, step.After} {
		var state struct {
			Frame   string `json:"frame"`
			Changed int    `json:"changed"`
			Area    string `json:"area"`
		}
		s.must(api.Unmarshal(o.State, &state))
		data, err := os.ReadFile(filepath.Join(out, state.Frame+".png"))
		s.must(err)
		_, err = png.Decode(bytes.NewReader(data))
		s.must(err)
		frames = append(frames, state.Frame)
	}

	// A damaged frame is named, and costs no other.
	s.must(os.Truncate(filepath.Join(s.vault(id), frames[0]+".frame"), 100))
	out = t.TempDir()
	if r := s.record("pictures", id, out).Exits(5); !strings.Contains(r.Stderr, frames[0]+": it is damaged") {
		t.Errorf("it says: %s", r.Stderr)
	}
	_, err := os.Stat(filepath.Join(out, frames[1]+".png"))
	s.must(err)

	s.record("pictures", id).Exits(2)
	s.record("pictures", id, out, "--delete").Exits(2)
	var shredded struct {
		Receipts []vault.Receipt `json:"receipts"`
	}
	s.record("pictures", id, "--delete", "--json").Exits(0).JSON(&shredded)
	if r := shredded.Receipts[0]; !r.Logged() || r.Frames < 2 || s.workspace(id).Recording.Shredded != r.Digest || s.vaulted(id) {
		t.Errorf("the receipt is %+v, and the recording %+v", r, s.workspace(id).Recording)
	}
	s.record("pictures", id, out).Exits(1)

	receipted := func(id string) bool {
		var r record.Recording
		s.must(s.admin.Get(t.Context(), record.KindRecording, id, &r))
		return r.Shredded != "" && !s.vaulted(id)
	}
	if id = s.start("ART-2", true); s.record("cancel").Code != 0 || !receipted(id) {
		t.Error("a cancelled recording kept its vault, or left no receipt")
	}

	id = s.start("ART-3", false)
	if s.record("stop").Exits(0); s.vaulted(id) {
		t.Error("there is a vault without the second consent")
	}

	// The agent shreds what was deleted on the plane, and logs what was shredded while that was away.
	deleted := s.start("ART-4", true)
	s.record("stop").Exits(0)
	home.Fabric("recording", "delete", deleted).Exits(0)
	offline := s.start("ART-5", true)
	s.record("stop").Exits(0)
	plane.Kill()
	if r := s.record("pictures", offline, "--delete").Exits(1); !strings.Contains(r.Stdout, "none yet") || !strings.Contains(r.Stderr, "the receipt is kept") {
		t.Errorf("with no plane it says: %s%s", r.Stdout, r.Stderr)
	}
	home.Serve("--listen", strings.TrimPrefix(plane.URL, "http://"))
	home.Agent()
	s.screen.Await("the sweep", func() bool { return receipted(deleted) && receipted(offline) })
	home.Verify()
}
