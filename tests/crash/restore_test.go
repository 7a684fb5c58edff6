package crash

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestARestoredPlaneContinues(t *testing.T) {
	tickets := []string{
		"a NUL \x00 and its spelling \\u0000",
		"caf\u00e9, cafe\u0301, 画像, \U0001F3A8, \u202eflipped, \u2028",
		"9007199254740993",
		"-18446744073709551617.000",
		"2026-03-29T01:30:00.123456789+01:00",
		"\\.\n\\N\t'; \r\n",
	}
	eachStore(t, func(w *world) {
		submit := func(ticket string) api.Decision {
			d, err := w.client("operator").DoOnce(w.ctx, api.DigestOf([]byte(ticket)).Hex(), rehearsal("a.png", ticket))
			w.must(err)
			return d
		}
		heard := map[string]api.Decision{}
		for _, ticket := range tickets {
			heard[ticket] = submit(ticket)
		}
		w.backUp()()

		w.Agent()
		for ticket, d := range heard {
			if got := w.ends(d.ID, record.Succeeded).Ticket; got != ticket {
				w.Errorf("the ticket %q came back as %q", ticket, got)
			}
			if again := submit(ticket); again.Index != d.Index {
				w.Errorf("decision %d was made again, as %d", d.Index, again.Index)
			}
		}
		w.verify().submitted(heard)
	})
}

// The copy is from before a write was approved, so the restored plane will allow it a second time.
func TestAnAgentNoticesAnOlderCopy(t *testing.T) {
	eachStore(t, func(w *world) {
		s := w.workstation("")
		id := w.hold(resize("a.png"))
		restore := w.backUp()
		s.runTo(worker.StepSent, id) // so the receipt is still in the journal, and will be sent again
		w.wrote(id, "a.png")
		s.Kill()
		w.must(os.Remove(filepath.Join(w.Out, "a.png")))
		seen, offers := w.entries(), s.count("reached "+string(worker.StepOffered))

		restore()
		w.approve(id)
		s.start()
		s.await("RUNNING NOTHING", 1)
		// A log that has grown back to its old length is still another log.
		for w.entries() <= seen {
			w.decide(w.client("operator"), rehearsal("b.png", ""), api.Allow)
		}
		s.await("are not those seen before", 1)

		doctor := rig.Run(w, rig.Command(w.ctx, "fabric-agent", "--home", w.AgentHome(), "doctor")).Exits(1)
		if !strings.Contains(doctor.Stdout, "rewritten or rolled back") {
			w.Errorf("doctor says:\n%s", doctor.Stdout)
		}
		// The log is true as far as it goes. Only the agent's receipt shows that there was more.
		s.await(reached(worker.StepSent, id), 2)
		dir := w.exported()
		w.says(w.Fabric("audit", "verify", dir, "--trust", filepath.Join(w.Dir, "trust.json")).Exits(5), "the log has forked")
		w.says(w.Fabric("status").Exits(0), "an agent has seen ANOTHER HISTORY")
		if n := w.load(dir).count(api.Start{}, api.Allow); n != 2 {
			w.Errorf("the restored log has %d starts, want the dry run's and the write's", n)
		}
		s.performed("a.png", 1)
		if n := s.count("reached "+string(worker.StepOffered)) - offers; n > 0 || w.content("a.png") != "" {
			w.Errorf("the agent took %d offers from the restored plane", n)
		}
	})
}
