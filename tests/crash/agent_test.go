package crash

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// The write replaces a file, so that a kill can strand the old content as well as the new.
// What is tested is the agent's journal, which is the same on either store.
func TestKillingTheAgentAtEachStep(t *testing.T) {
	t.Parallel()
	const target = "sunset.png" // which the quickstart wrote
	type consequence struct {
		// At the kill.
		untidy, replaced bool
		// In the end.
		effects int
		states  string
	}
	consequences := map[worker.Step]consequence{
		worker.StepOffered:   {effects: 1, states: reoffered},
		worker.StepStarted:   {effects: 0, states: lost + " failed"},
		worker.StepPerformed: {untidy: true, effects: 1, states: lost + " failed"},
		worker.StepPublished: {untidy: true, replaced: true, effects: 1, states: lost + " succeeded"},
		worker.StepSealed:    {replaced: true, effects: 1, states: straight},
		worker.StepSent:      {replaced: true, effects: 1, states: straight},
	}
	for _, step := range worker.Steps {
		t.Run(string(step), func(t *testing.T) {
			t.Parallel()
			want, w := consequences[step], newWorld(t, "sqlite")
			s, old := w.workstation(""), w.content(target)
			id := w.hold(resize(target))
			s.runTo(step, id)
			s.Kill()

			atKill, err := os.Stat(filepath.Join(w.Out, target))
			w.must(err)
			if replaced, left := w.content(target) != old, w.temporaries(); replaced != want.replaced || (left != nil) != want.untidy {
				t.Fatalf("at the kill, replaced is %t and the temporary files are %v; want %+v", replaced, left, want)
			}
			sent := s.count(reached(worker.StepSent, id))
			s.start()
			s.await(reached(worker.StepSent, id), sent+1)

			unknown := w.outcome(id).State == record.Unknown
			if !unknown {
				w.wrote(id, target)
			}
			w.tidy()
			s.performed(target, want.effects)
			now, err := os.Stat(filepath.Join(w.Out, target))
			w.must(err)
			if step != worker.StepOffered && !os.SameFile(atKill, now) {
				t.Error("the target was replaced after the restart")
			}
			if unknown {
				w.settle(id, target)
				s.performed(target, want.effects+1)
			}
			w.verify().went(id, want.states)
		})
	}
}

// settle shows that an unknown write holds up the next one to its target, until a person
// has looked and said what became of it.
func (w *world) settle(id, target string) {
	w.Helper()
	if waits := w.waitsFor(id); !strings.Contains(waits, "fabric settle "+id) {
		w.Errorf("the unknown write waits for %q", waits)
	}
	next := w.hold(resize(target))
	w.approve(next)
	if waits := w.waitsFor(next); !strings.Contains(waits, "locked by "+id) {
		w.Errorf("the next write waits for %q", waits)
	}

	w.Pilot("file.hash")
	look := api.Submit{Calls: []api.Call{{Capability: "file.hash", Arguments: fmt.Appendf(nil, `{"source":"out:%s"}`, target)}}}
	inspection, outcome, path := w.decide(w.client("operator"), look, api.Allow).ID, "failed", api.Path("out:"+target)
	if w.outcome(inspection).Result.Read[path] == w.outcome(w.works(target)).Result.Wrote[path] {
		outcome = "succeeded"
	}
	w.Fabric("--as", "operator", "settle", id, outcome, "--inspection", inspection).Exits(0)
	w.wrote(next, target)
}
