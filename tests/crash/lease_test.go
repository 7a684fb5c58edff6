package crash

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// shortLimit is waited out for real, and must still be enough for a starved agent to copy a small file.
const shortLimit api.Seconds = 4

// An agent that outlives its lease publishes nothing more. Whichever side of publishing
// it was on, only it knows, so the target stays locked until it can say.
func TestCuttingAnAgentOffPastItsLease(t *testing.T) {
	t.Parallel()
	for step, outcome := range map[worker.Step]record.State{worker.StepPerformed: record.Failed, worker.StepPublished: record.Succeeded} {
		t.Run(string(step), func(t *testing.T) {
			t.Parallel()
			w, s := hurriedWorld(t)
			id := w.hold(api.Submit{Calls: []api.Call{{Capability: "file.copy", Arguments: api.JSON(`{"source":"in:badge.png","dest":"out:a.png"}`)}}})
			next := w.hold(resize("A.PNG"))
			release := s.runTo(step, id)
			w.proxy.cut()
			w.ends(id, record.Unknown)

			w.approve(next)
			if said := w.Fabric("get", "operation", next).Exits(0).Stdout; !strings.Contains(said, "locked by "+id) {
				t.Errorf("the second write does not say what it waits for:\n%s", said)
			}
			// The agent is heard from again, with room for work and still no receipt.
			w.proxy.connect(w.plane)
			if d := w.first(api.Start{}, next); d.Verdict != api.Deny {
				t.Fatalf("the second write was started on a locked target: %+v", d)
			}
			s.performed("A.PNG", 0)
			if published := w.content("a.png") != ""; published != (outcome == record.Succeeded) {
				t.Errorf("at %s, published is %t", step, published)
			}

			release()
			s.await(reached(worker.StepSent, id), 1)
			op := w.ends(id, outcome)
			// Where letter case is ignored, the second write may now find its target taken.
			if state := w.outcome(next).State; state == record.Unknown || outcome == record.Failed && state != record.Succeeded {
				t.Errorf("the second write is %s", state)
			}
			if outcome == record.Succeeded {
				w.wrote(id, "a.png")
			} else if w.content("a.png") == op.Result.Read["in:badge.png"] || !strings.Contains(op.Result.Cause, "its lease ran out") {
				t.Errorf("past its lease, the write left %q and ended with %q", w.content("a.png"), op.Result.Cause)
			}
			w.tidy()
			s.performed("a.png", 1)
			w.verify().went(id, lost+" "+string(outcome))
		})
	}
}

// first waits for the first decision of an action on a record.
func (w *world) first(action api.Action, id string) api.Decision {
	w.Helper()
	for d, err := range w.client("admin").Events(w.ctx, 0) {
		w.must(err)
		if d.Action == action.Action() && path.Base(d.Resource) == id && d.Failure == "" {
			return d
		}
	}
	panic("the events end only with an error")
}

// hurriedWorld has the quickstart's folders and people, on a new plane where a lease of
// file.copy lasts seconds. Its agent is behind the proxy.
func hurriedWorld(t *testing.T) (*world, *workstation) {
	w := unserved(t, "sqlite")
	base := t.TempDir()
	w.Dir = filepath.Join(base, "home")
	write := func(name string, data []byte) { w.must(os.WriteFile(name, data, 0o600)) }

	policy := filepath.Join(base, "policy")
	w.Fabric("policy", "export", policy).Exits(0)
	data, err := os.ReadFile(filepath.Join(policy, "data.yaml"))
	w.must(err)
	write(filepath.Join(policy, "data.yaml"), regexp.MustCompile(`grace: \d+`).ReplaceAll(data, []byte("grace: 2")))
	w.found(policy)
	write(filepath.Join(w.Dir, "trust.json"), []byte(w.Fabric("audit", "trust", "--json").Exits(0).Stdout))
	s := w.workstation(w.proxy.URL)
	w.first(api.ReportHealth{}, "workstation")

	contract, _ := contracts.Find("file.copy")
	contract.TimeLimit = shortLimit
	w.decide(w.client("admin"), api.AddCapability{Contract: contract}, api.Allow)
	w.Pilot("file.copy")
	w.Pilot("image.resize")
	return w, s
}

// found makes and serves a plane under a policy, and has everyone join it.
func (w *world) found(policy string) {
	w.Helper()
	type invited struct {
		Invitation string `json:"invitation"`
	}
	var founded struct {
		Invitations []invited `json:"invitations"`
	}
	w.Fabric("init", "--policy", policy, "--json").Exits(0).JSON(&founded)
	w.serve()
	for _, founder := range founded.Invitations {
		w.Fabric("join", w.plane.URL, founder.Invitation).Exits(0)
	}
	invite := func(name, role string) string {
		var i invited
		w.Fabric("invite", name, "--role", role, "--json").Exits(0).JSON(&i)
		return i.Invitation
	}
	for _, role := range []string{"reviewer", "operator", "auditor"} {
		w.Fabric("join", w.plane.URL, invite(role, role)).Exits(0)
	}
	rig.Run(w, rig.Command(w.ctx, "fabric-agent", "--home", w.AgentHome(), "enroll", w.plane.URL, invite("workstation", "agent"),
		"--root", "in="+w.In+":ro", "--root", "out="+w.Out)).Exits(0)
}
