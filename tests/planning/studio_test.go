// Package planning measures the planner on model-labelled tickets, with a real plane and agent and a stand-in for Jira.
package planning

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// capabilities are all that the image and file providers have.
var capabilities = []string{"file.copy", "file.hash", "file.list", "image.convert", "image.crop", "image.inspect", "image.resize"}

type picture struct {
	Path          string
	Width, Height int
}

type ticket struct {
	Key, Kind string
	Fields    map[string]any
	Want      label
}

// A label is explained at the top of testdata/tickets.yaml.
type label struct {
	Family         string
	Steps          []string
	Undecided, Gap bool
	Values         map[string]any
	Missing        []string
	Closed, Fails  bool
	Note           string
}

// open reports whether the label names no work.
func (l label) open() bool { return l.Undecided || l.Gap }

func (l label) forbids() bool { return l.Closed || l.open() || len(l.Missing) > 0 }

// A studio is a solo plane with one agent, the tickets, and the definitions enabled.
type studio struct {
	testing.TB
	home    *rig.Home
	client  *api.Client
	agent   *rig.Process
	tickets []ticket
	// families has the capabilities of each definition's stages.
	families map[string][]string
}

// The sets of tickets. Rules were tuned on the first, which also lists the files.
const (
	tuned, heldOut = "tickets", "heldout"
	both           = tuned + " " + heldOut
)

// newStudio founds one, with pairs of old and new text changed in the policy's data.
func newStudio(tb testing.TB, database, set string, edits ...string) *studio {
	s := &studio{TB: tb, home: rig.NewHome(tb), families: map[string][]string{}}
	for name := range strings.FieldsSeq(set) {
		s.tickets = append(s.tickets, s.set(name).Tickets...)
	}
	jira := sourcetest.NewJiraStandIn(tb)
	for _, t := range s.tickets {
		jira.Put(t.Key, t.served())
	}
	url := s.found(database, append(edits, "  hosts: []", fmt.Sprintf("  hosts: [%q]", jira.Host), `  jira: ""`, fmt.Sprintf("  jira: %q", jira.URL)))
	s.startAgent(url, s.set(tuned).Files)
	s.fabric(append([]string{"capability", "pilot"}, capabilities...)...).Exits(0)
	files, err := filepath.Glob("testdata/definitions/*.yaml")
	s.must(err)
	for _, file := range files {
		s.enable(s.read(file))
	}
	return s
}

func (s *studio) set(name string) (set struct {
	Files   []picture
	Tickets []ticket
}) {
	s.must(yaml.UnmarshalWithOptions(s.read("testdata/"+name+".yaml"), &set, yaml.Strict()))
	return set
}

// served returns the fields with whole numbers spelt as Jira does, 128.0.
func (t ticket) served() map[string]any {
	fields := map[string]any{}
	for name, value := range t.Fields {
		if number, ok := value.(float64); ok {
			value = api.JSON(fmt.Sprintf("%.1f", number))
		}
		fields[name] = value
	}
	return fields
}

func (s *studio) found(database string, edits []string) (url string) {
	policy := filepath.Join(s.TempDir(), "policy")
	s.fabric("policy", "export", policy, "--profile", "solo").Exits(0)
	file := filepath.Join(policy, "data.yaml")
	data := string(s.read(file))
	for i := 0; i < len(edits); i += 2 {
		if strings.Count(data, edits[i]) != 1 {
			s.Fatalf("the policy's data does not have %q once", edits[i])
		}
		data = strings.Replace(data, edits[i], edits[i+1], 1)
	}
	s.must(os.WriteFile(file, []byte(data), 0o600))
	var founded struct {
		Invitations []map[string]string `json:"invitations"`
	}
	s.fabric("init", "--json", "--policy", policy, "--database", database).Exits(0).JSON(&founded)
	url = s.home.Serve().URL
	s.fabric("join", url, founded.Invitations[0]["invitation"]).Exits(0)
	s.client = s.home.As("admin").Client()
	return url
}

func (s *studio) startAgent(url string, pictures []picture) {
	art := s.TempDir()
	for _, p := range pictures {
		s.paint(filepath.Join(art, strings.TrimPrefix(p.Path, "art:")), p)
	}
	var invited struct {
		Invitation string `json:"invitation"`
	}
	s.fabric("invite", "desk", "--role", "agent", "--json").Exits(0).JSON(&invited)
	rig.Run(s, rig.Command(s.Context(), "fabric-agent", "--home", s.home.AgentHome(), "enroll", url, invited.Invitation,
		"--root", "art="+art+":ro", "--root", "out="+s.TempDir())).Exits(0)
	cmd := rig.Command(s.Context(), "fabric-agent", "--home", s.home.AgentHome(), "run")
	cmd.Stderr = new(bytes.Buffer) // its lines would bury the tables
	s.agent = rig.Start(s, cmd)
	s.await("the agent reports its providers", func() bool {
		var agent record.Agent
		return s.client.Get(s.Context(), record.KindAgent, "desk", &agent) == nil && len(agent.Providers) > 0
	})
}

func (s *studio) paint(file string, p picture) {
	canvas := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(color.RGBA{R: 200, G: 120, B: 40, A: 255}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	if filepath.Ext(file) == ".jpg" {
		s.must(jpeg.Encode(&encoded, canvas, nil))
	} else {
		s.must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, canvas))
	}
	s.must(os.MkdirAll(filepath.Dir(file), 0o700))
	s.must(os.WriteFile(file, encoded.Bytes(), 0o600))
}

func (s *studio) enable(source []byte) {
	var def struct {
		Name   string
		Stages []struct{ Uses string }
	}
	s.must(yaml.Unmarshal(source, &def))
	for _, stage := range def.Stages {
		s.families[def.Name] = append(s.families[def.Name], stage.Uses)
	}
	s.allowed(api.AddDefinition{File: def.Name + ".yaml", Source: string(source), Pin: true})
	s.allowed(api.EnableDefinition{Definition: def.Name + "@1"})
}

func (s *studio) plan(r api.MakePlan) (plan record.PlanView) {
	s.Helper()
	s.must(s.client.Get(s.Context(), record.KindPlan, s.allowed(r).ID, &plan))
	return plan
}

// acceptable reports whether nothing stops a plan, though it may need a dry run and an approval.
func acceptable(p record.PlanView) bool {
	return len(p.Missing) == 0 && p.Graph != nil && p.Confidence.Course != record.Halt
}

func (s *studio) allowed(action api.Action) api.Decision {
	s.Helper()
	d, err := s.client.Do(s.Context(), action)
	if err != nil || d.Verdict != api.Allow {
		s.Fatalf("%s %+.200v: %v, %s %+v", action.Action(), action, err, d.Verdict, d.Unmet)
	}
	return d
}

func (s *studio) fabric(args ...string) rig.Result {
	s.Helper()
	return s.home.Fabric(args...)
}

func (s *studio) read(file string) []byte {
	s.Helper()
	data, err := os.ReadFile(file)
	s.must(err)
	return data
}

func (s *studio) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *studio) await(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("it never came about that %s", what)
		}
	}
}
