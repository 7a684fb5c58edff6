package models

import (
	"bufio"
	"errors"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// The cases take turns on one plane and one Ollama. Each leaves no card, budget or source behind, and the mode local.
func TestModels(t *testing.T) {
	w := found(t)
	for _, c := range []struct {
		name string
		run  func(scene)
	}{
		{"the Python client calls tools on each back end", pythonCallsTools},
		{"the Python client uses Ollama", pythonUsesOllama},
		{"a long prompt is never cut", longPromptsAreNeverCut},
		{"an answer stops at the end of the context", answersStopAtTheContext},
		{"an unknown model", unknownModel},
		{"a schema reply at the token limit", schemaAtTheLimit},
		{"a card that claims too much", cardsThatClaimTooMuch},
		{"an empty string", emptyString},
		{"a model that forwards is not local", forwardingIsNotLocal},
		{"the runner dies within a stream", runnerDies},
		{"idle models are evicted", idleModelsAreEvicted},
		{"from discover to retire", fromDiscoverToRetire},
		{"pin, mark and bench change the rank", ranking},
		{"modes and budgets", modesAndBudgets},
		{"the environment sets the mode", environmentSetsTheMode},
		{"a plane dies within a call", planeDies},
		{"knowledge", knowledge},
		{"the Foreman", foremanWatches},
		{"every route replays", everyRouteReplays},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(scene{t, w}) })
	}
}

// A world is what the cases share. Its processes last as long as its owner.
type world struct {
	owner       *testing.T
	home        *rig.Home
	plane       *rig.Process
	token       string
	startOllama func() (*rig.Ollama, error)
}

// A scene is the world, for one case.
type scene struct {
	*testing.T
	*world
}

func found(t *testing.T) *world {
	w := &world{owner: t, home: rig.NewHome(t)}
	w.startOllama = sync.OnceValues(func() (*rig.Ollama, error) { return rig.ServeOllama(t) })
	s := scene{t, w}
	var printed struct {
		Invitations []map[string]string `json:"invitations"`
		Token       string              `json:"token"`
	}
	s.fabric("init", "--json", "--profile", "solo").Exits(0).JSON(&printed)
	s.serve()
	s.fabric("join", w.plane.URL, printed.Invitations[0]["invitation"]).Exits(0)
	s.fabric("token", "create", "app", "--json").Exits(0).JSON(&printed)
	w.token = printed.Token
	return w
}

func (s scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scene) ollama() *rig.Ollama {
	s.Helper()
	rig.NeedOllama(s)
	o, err := s.startOllama()
	s.must(err)
	return o
}

// command is one that cleanups can run too.
func (s scene) command(args ...string) *exec.Cmd {
	return rig.Command(s.owner.Context(), "fabric", append([]string{"--home", s.home.Dir}, args...)...)
}

func (s scene) fabric(args ...string) rig.Result {
	s.Helper()
	return rig.Run(s, s.command(args...))
}

func (s scene) piped(input string, args ...string) rig.Result {
	s.Helper()
	cmd := s.command(args...)
	cmd.Stdin = strings.NewReader(input)
	return rig.Run(s, cmd)
}

// serve kills the plane, if there is one, and starts another with some variables.
func (s scene) serve(env ...string) {
	s.Helper()
	if s.plane != nil {
		s.plane.Kill()
	}
	cmd := s.command("serve", "--json", "--listen", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, env...)
	stdout, err := cmd.StdoutPipe()
	s.must(err)
	s.plane = rig.Start(s.owner, cmd)
	var serving struct {
		URL string `json:"url"`
	}
	line, _ := bufio.NewReader(stdout).ReadBytes('\n')
	if err := json.Unmarshal(line, &serving); err != nil {
		s.Fatalf("the plane did not start: %v", err)
	}
	s.plane.URL = serving.URL
}

func (s scene) client() *api.Client { return s.home.As("admin").Client() }

// add adds cards for the length of the case.
func (s scene) add(cards ...api.ModelCard) {
	s.Helper()
	s.Cleanup(s.retireAll)
	for _, card := range cards {
		s.allowed(api.AddModel{Card: card})
	}
}

func (s scene) allowed(action api.Action) {
	s.Helper()
	d, err := s.client().Do(s.owner.Context(), action)
	if err != nil || d.Verdict != api.Allow {
		s.Fatalf("%s: %v, %+v", action.Action(), err, d)
	}
}

func (s scene) retireAll() {
	for _, m := range s.view().Models {
		s.allowed(api.RetireModel{Name: m.ID})
	}
}

func (s scene) view() (view record.ModelsView) {
	s.Helper()
	s.must(s.client().Models(s.owner.Context(), &view))
	return view
}

// says fails the case unless a text has each of some others.
func (s scene) says(text string, wants ...string) {
	s.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			s.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// refused fails the case unless an error is the gateway's, with a code and some texts. It returns the route, if there was one.
func (s scene) refused(err error, code string, wants ...string) *api.Served {
	s.Helper()
	e, ok := errors.AsType[*api.GatewayError](err)
	if !ok || e.Code != code {
		s.Fatalf("got %#v, want %s", err, code)
	}
	s.says(e.Message, wants...)
	return e.Fabric
}

func (s scene) await(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("it never came about that %s", what)
		}
	}
}

// ended returns a call's record, once that is settled.
func (s scene) ended(id string) (call record.Call) {
	s.Helper()
	s.await("the call is settled", func() bool {
		s.must(s.client().Get(s.Context(), record.KindCall, id, &call))
		return call.State == record.Settled
	})
	return call
}
