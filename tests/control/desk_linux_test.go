package control

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/control"
	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/sandbox"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A desk is a plane, and a workstation with a screen, a running agent and an attestor. in:a.txt holds "alpha".
type desk struct {
	*testing.T
	*rig.Home
	screen            *screen.Screen
	plane, running    *rig.Process
	shared, attesting string
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	d := &desk{T: t, screen: screen.Start(t), shared: t.TempDir(), attesting: t.TempDir()}
	d.Home, d.plane = rig.Team(t, "sqlite")
	d.must(os.WriteFile(filepath.Join(d.In, "a.txt"), []byte("alpha"), 0o666))
	d.configure(d.shared)
	var invited struct {
		Invitation string `json:"invitation"`
	}
	d.Fabric("invite", "checker", "--role", "attestor", "--json").Exits(0).JSON(&invited)
	d.attestor("enroll", d.plane.URL, invited.Invitation, "--sandbox", d.shared).Exits(0)
	d.running = d.Agent()
	d.offers("in", "out")
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) configure(sandbox string) {
	config := fmt.Sprintf("{providers: [file, desktop], sandbox: %q, roots: [{name: in, dir: %q, read_only: true}, {name: out, dir: %q}]}", sandbox, d.In, d.Out)
	d.must(os.WriteFile(filepath.Join(d.AgentHome(), "agent.yaml"), []byte(config), 0o600))
}

func (d *desk) attestor(args ...string) rig.Result {
	return rig.Run(d.T, rig.Command(d.Context(), "fabric-attestor", append([]string{"--home", d.attesting}, args...)...))
}

// agent returns a command of fabric-agent on the desk's screen.
func (d *desk) agent(args ...string) *exec.Cmd {
	cmd := rig.Command(d.Context(), "fabric-agent", append([]string{"--home", d.AgentHome()}, args...)...)
	cmd.Env = append(cmd.Env, d.screen.Env()...)
	return cmd
}

// offers waits until the plane has exactly these roots.
func (d *desk) offers(names ...string) {
	d.Helper()
	d.screen.Await(fmt.Sprint("the roots ", names), func() bool {
		return slices.EqualFunc(d.record().Roots, names, func(r record.RootOffer, name string) bool { return r.Name == name })
	})
}

func (d *desk) record() (agent record.AgentView) {
	_ = d.As("admin").Client().Get(d.Context(), record.KindAgent, "workstation", &agent) // there is none before its first report
	return agent
}

// sandbox has the attestor make one with a copy of in:a.txt.
func (d *desk) sandbox() string {
	var made sandbox.DisposalReport
	d.attestor("sandbox", filepath.Join(d.In, "a.txt"), "--agent", "workstation", "--json").Exits(0).JSON(&made)
	return made.Sandbox
}

func (d *desk) control(sandbox string) *exec.Cmd {
	return d.agent("control", sandbox, "--as", "admin", "--accept", "rehearsal,stop", "--json")
}

func (d *desk) refuses(cmd *exec.Cmd, code int, cause string) {
	d.Helper()
	if said := rig.Run(d.T, cmd).Exits(code).Stderr; !strings.Contains(said, cause) {
		d.Errorf("it said %q, want %q", said, cause)
	}
}

// A session is `fabric-agent control`, with the last that it said.
type session struct {
	*rig.Process
	control.Status
	d    *desk
	says *bufio.Reader
}

// take returns once a new sandbox is under live control.
func (d *desk) take() *session {
	d.Helper()
	cmd := d.control(d.sandbox())
	out, err := cmd.StdoutPipe()
	d.must(err)
	s := &session{Process: rig.Start(d.T, cmd), d: d, says: bufio.NewReader(out)}
	s.hear()
	if fence, ok := lock.Held(d.AgentHome()); !ok || fence != s.Fence || s.Root != record.RehearsalRoot(fence) {
		d.Fatalf("it said %+v, and the lock has %d, %v", s.Status, fence, ok)
	}
	d.offers("in", "out", s.Root)
	return s
}

func (s *session) hear() {
	s.d.Helper()
	defer time.AfterFunc(time.Minute, s.Kill).Stop()
	line, err := s.says.ReadBytes('\n')
	s.d.must(err)
	s.d.must(api.Unmarshal(line, &s.Status))
}

func (s *session) ends(how control.Ending, code int) {
	s.d.Helper()
	s.hear()
	if _, held := lock.Held(s.d.AgentHome()); held {
		s.d.Error("it says that it has ended, and holds the lock")
	}
	if _ = s.Wait(); s.Ended != how || s.ProcessState.ExitCode() != code {
		s.d.Fatalf("it exited %d with %+v; want %d and %s", s.ProcessState.ExitCode(), s.Status, code, how)
	}
}
