package foreman

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/companion/foreman"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

func TestMain(m *testing.M) { rig.Main(m) }

// private is in all text that the plane must not keep.
const private = "PRIVATE-"

type (
	object = map[string]any
	// chances are percentages. The questions that they leave out get 0.
	chances map[string]int
)

var (
	unfinished = chances{"meaningful_progress": 29}
	stuck      = chances{"worker_stuck": 90}
	finished   = chances{"implementation_complete": 90, "ready_to_finish": 90, "requirements_satisfied": 90, "tests_sufficient": 90}
)

// text is a stand-in's answer, with each chance divided by scale.
func (c chances) text(scale float64) string {
	var all map[string]float64
	names, _ := json.Marshal(api.Probabilities{})
	_ = json.Unmarshal(names, &all)
	for name, percent := range c {
		all[name] = float64(percent) / scale
	}
	text, _ := json.Marshal(all)
	return string(text)
}

// A site is one plane, and one stand-in assessor.
type site struct {
	home  *rig.Home
	plane *rig.Process
	model *standin.Models
	// assessors has, by each desk's goal, what answers for it.
	assessors sync.Map
}

func found(t *testing.T) *site {
	s := &site{model: standin.NewModels(t, api.Ollama, "judge")}
	s.home, s.plane = rig.Team(t, "sqlite", "grace: 30 # after a steer", "grace: 0", "events: 120", "events: 12", "fresh: 30 ", "fresh: 600 ")
	s.model.AnswerWith(func(r standin.Request) (reply standin.Reply) {
		for goal, f := range s.assessors.Range {
			if bytes.Contains(r.Body, []byte(goal.(string))) {
				reply = f.(func() standin.Reply)()
			}
		}
		return reply
	})
	card := s.model.Card("judge", api.Local, 0.9, api.LaneAssess)
	card.Context = 32768
	s.allow(t, api.AddModel{Card: card})
	return s
}

func (s *site) allow(t *testing.T, action api.Action) {
	t.Helper()
	if d, err := s.home.As("admin").Client().Do(t.Context(), action); err != nil || d.Verdict != api.Allow {
		t.Fatalf("%s: %v, %+v", action.Action(), err, d)
	}
}

// A desk is one assistant, with its home and repository. It reaches the plane by a way that can be closed.
type desk struct {
	*testing.T
	*site
	name, dir, repo, goal string
	harness, session      string
	down                  *atomic.Bool
}

func (s *site) desk(t *testing.T, harness string) *desk {
	d := &desk{t, s, "a" + strings.ToLower(rand.Text()[:8]), t.TempDir(), t.TempDir(), private + rand.Text(), harness, "first", new(atomic.Bool)}
	plane, _ := url.Parse(s.plane.URL)
	proxy := httputil.NewSingleHostReverseProxy(plane)
	way := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if d.down.Load() {
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(way.Close)
	var invited struct {
		Invitation string `json:"invitation"`
	}
	s.home.Fabric("invite", d.name, "--role", "assistant", "--sponsor", "operator", "--json").Exits(0).JSON(&invited)
	d.code("join", way.URL, invited.Invitation).Exits(0)
	d.write("main.go", "package main")
	return d
}

func (d *desk) command(args ...string) *exec.Cmd {
	cmd := rig.Command(d.Context(), "fabric-code", append([]string{"--home", d.dir}, args...)...)
	cmd.Dir, cmd.Env = d.repo, append(cmd.Env, "HOME="+d.dir, "CLAUDE_CONFIG_DIR=", "CODEX_HOME=")
	return cmd
}

func (d *desk) code(args ...string) rig.Result {
	d.Helper()
	return rig.Run(d, d.command(args...))
}

func (d *desk) write(name, text string) {
	if err := os.WriteFile(filepath.Join(d.repo, name), []byte(text), 0o600); err != nil {
		d.Error(err)
	}
}

func (d *desk) try(flags ...string) rig.Result {
	d.Helper()
	return d.code(append([]string{"foreman", "start", "--goal", d.goal, "--check", private + "the tests pass"}, flags...)...)
}

func (d *desk) start(flags ...string) {
	d.Helper()
	d.try(append([]string{"--consent", "judge"}, flags...)...).Exits(0)
}

func (d *desk) judges(c chances) {
	d.assessors.Store(d.goal, func() standin.Reply { return standin.Reply{Text: c.text(1)} })
}

// during runs f while the assessor is at work on what ask brings about. The assessor then finds the work finished.
func (d *desk) during(ask func() said, f func()) said {
	d.Helper()
	asked, release, got := make(chan struct{}, 9), make(chan struct{}), make(chan said, 1)
	d.assessors.Store(d.goal, func() standin.Reply {
		asked <- struct{}{}
		<-release
		return standin.Reply{Text: finished.text(1)}
	})
	go func() { defer close(got); got <- ask() }()
	func() {
		defer close(release)
		select {
		case <-asked:
			f()
		case s := <-got:
			d.Fatalf("the assessor was not asked: %+v", s)
		}
	}()
	return <-got
}

// shown returns what the assessor was sent for this desk, call by call.
func (d *desk) shown() (bodies []string) {
	for _, r := range d.model.Requests() {
		if bytes.Contains(r.Body, []byte(d.goal)) {
			bodies = append(bodies, string(r.Body))
		}
	}
	return bodies
}

// said is what a hook told the assistant, and its user.
type said struct{ tell, notice string }

// event sends a payload of the desk's harness. Cursor has another name for the event.
func (d *desk) event(name, cursors string, fields object) said {
	d.Helper()
	payload := object{"hook_event_name": name, "session_id": d.session, "cwd": d.repo}
	if d.harness == "cursor" {
		payload = object{"hook_event_name": cursors, "conversation_id": d.session, "workspace_roots": []string{d.repo}, "cursor_version": "3", "generation_id": rand.Text()}
	}
	maps.Copy(payload, fields)
	data, _ := json.Marshal(payload)
	cmd := d.command("hook", d.harness)
	cmd.Stdin = bytes.NewReader(data)
	var reply struct {
		Reason   string `json:"reason"`
		FollowUp string `json:"followup_message"`
		Context  string `json:"additional_context"`
		Notice   string `json:"systemMessage"`
		Specific struct {
			Context string `json:"additionalContext"`
		} `json:"hookSpecificOutput"`
	}
	if result := rig.Run(d, cmd).Exits(0); result.Stdout != "" {
		result.JSON(&reply)
	}
	return said{cmp.Or(reply.Reason, reply.FollowUp, reply.Context, reply.Specific.Context), reply.Notice}
}

func (d *desk) prompt(text string) said {
	d.Helper()
	return d.event("UserPromptSubmit", "beforeSubmitPrompt", object{"prompt": text})
}

func (d *desk) shell(command, output string) said {
	d.Helper()
	fields := object{"tool_name": "Bash", "tool_use_id": rand.Text(), "tool_input": object{"command": command}}
	switch d.harness {
	case "claude":
		fields["tool_response"] = object{"stdout": output, "stderr": ""}
	case "codex":
		fields["tool_response"] = output
	default:
		text, _ := json.Marshal(object{"output": output, "exitCode": 0})
		fields["tool_name"], fields["tool_output"] = "Shell", string(text)
	}
	return d.event("PostToolUse", "postToolUse", fields)
}

func (d *desk) settle() said {
	d.Helper()
	if d.harness == "cursor" {
		d.event("", "afterAgentResponse", object{"text": private + "last words"})
		return d.event("", "stop", object{"status": "completed"})
	}
	return d.event("Stop", "", object{"last_assistant_message": private + "last words"})
}

func (d *desk) status() (s foreman.Status) {
	d.Helper()
	d.code("foreman", "status", "--json").Exits(0).JSON(&s)
	return s
}

func (d *desk) onPlane() (w record.Watch) {
	d.Helper()
	if err := d.home.As("admin").Client().Get(d.Context(), record.KindWatch, d.name, &w); err != nil {
		d.Fatal(err)
	}
	return w
}

// is checks the latest step, and whether the watch has ended. The plane must agree.
func (d *desk) is(step string, ended bool) foreman.Status {
	d.Helper()
	s, w := d.status(), d.onPlane()
	if s.Step != step || (s.Ended != 0) != ended || w.Step != step || (w.State != record.Active) != ended {
		d.Fatalf("want %q, ended: %t; got %+v\nand on the plane %+v", step, ended, s, w)
	}
	return s
}

func (d *desk) says(text string, wants ...string) {
	d.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			d.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// silent checks that the assistant was told nothing.
func (d *desk) silent(s said) said {
	d.Helper()
	if s.tell != "" {
		d.Errorf("the assistant was told %q", s.tell)
	}
	return s
}

// lacks checks that no file in a folder has any of some texts.
func lacks(t *testing.T, dir string, texts ...string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		for _, text := range texts {
			if bytes.Contains(data, []byte(text)) {
				t.Errorf("%s has %q", path, text)
			}
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
