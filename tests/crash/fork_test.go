package crash

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// A plane's home is copied, and both go on.
func TestAWitnessCatchesTwoHistories(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	w := &world{T: t, Home: rig.NewHome(t), ctx: ctx, database: "sqlite"}
	ash, birch := w.witness("ash"), w.witness("birch")
	w.foundWith(ash, birch)
	grow := func(c *api.Client) int64 { return w.decide(c, api.ExportAudit{}, api.Allow).Index }
	ask := func(c *api.Client) {
		_, err := c.Checkpoint(ctx)
		w.must(err)
	}

	// Decisions go on while a witness leaves the plane's question hanging.
	<-ash.hanging
	grow(w.client("admin"))
	both := w.save(w.Fabric("audit", "trust", "--policy-witnesses"))
	either := w.save(w.Fabric("audit", "trust", "--witness", ash.key, "--witness", birch.key, "--quorum", "1"))
	w.Fabric("audit", "trust", "--witness", ash.key, "--quorum", "2").Exits(2)
	ash.start(both)
	birch.start(w.save(w.Fabric("audit", "trust")))

	w.plane.Kill()
	twin := rig.NewHome(t)
	rig.Run(t, exec.CommandContext(ctx, rig.Need(t, "cp"), "-Rp", w.Dir, twin.Dir)).Exits(0)
	w.plane = w.Serve()
	twin.Serve()
	first, second := w.client("admin"), twin.As("admin").Client()
	// The two planes have one history so far, and the witnesses serve both.
	ask(second)
	common := w.save(w.Fabric("audit", "checkpoint"))

	// This export is fetched when the witnesses have gone past it.
	index := grow(first)
	grow(first)
	later := w.save(w.Fabric("audit", "checkpoint", "--json"))
	export := w.download(first, index)
	_, err := os.Stat(filepath.Join(export, api.ExportWitnessed))
	w.must(err)
	w.says(w.Fabric("audit", "verify", export, "--trust", both, "--since", common).Exits(0),
		"The witness ash cosigned", "The witness birch cosigned", "It has only grown since")
	w.says(w.Fabric("status").Exits(0), "ash cosigned", "birch cosigned")
	ash.run("status").Exits(0)

	// A witness remembers through a crash. One that is down is reported.
	ash.kill()
	ash.start(both)
	birch.kill()
	grow(second)
	ask(second)
	w.says(twin.Fabric("status").Exits(0), "ash has seen ANOTHER HISTORY", "more than this log has", "birch refuses", "502")
	grow(second)
	forked := filepath.Join(t.TempDir(), "forked")
	twin.Fabric("audit", "export", forked).Exits(0)
	w.says(twin.Fabric("doctor"), "ash has seen ANOTHER HISTORY", "are not this log's")

	// The second history is sound in itself, and has no witness.
	w.says(w.Fabric("audit", "verify", forked, "--trust", either, "--since", later).Exits(5),
		"0 of the trusted witnesses cosigned it, and 1 must; missing: ash, birch", "not those of the earlier checkpoint: the log has forked")
	var kept struct {
		Logs []struct {
			Fork []string `json:"fork"`
		} `json:"logs"`
	}
	ash.run("status", "--json").Exits(5).JSON(&kept)
	w.Fabric("audit", "verify", forked, "--trust", w.save(twin.Fabric("audit", "trust")), "--since", kept.Logs[0].Fork[1]).Exits(0)

	// The first goes on, with the witness that is left.
	last := filepath.Join(t.TempDir(), "last")
	w.Fabric("audit", "export", last).Exits(0)
	w.says(w.Fabric("audit", "verify", last, "--trust", either, "--since", export).Exits(0), "The witness ash cosigned")
	w.says(w.Fabric("audit", "verify", last, "--trust", both, "--since", kept.Logs[0].Fork[1]).Exits(5), "missing: birch.", "the log has forked")
	w.says(w.Fabric("audit", "verify", last, "--trust", both, "--since", both).Exits(2), "is not a checkpoint of")
}

// Each finds that the other has been to the witness first, with entries that it has yet to hear of.
func TestPlanesShareAWitness(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	w := &world{T: t, Home: rig.NewHome(t), ctx: ctx, database: rig.Database(t)}
	ash := w.witness("ash")
	ash.target.Store(down)
	w.foundWith(ash)
	ash.start(w.save(w.Fabric("audit", "trust")))
	trust := proof.TrustFile{Trust: w.As("admin").Trust, Witnesses: []string{ash.key}}
	var planes sync.WaitGroup
	for _, c := range []*api.Client{w.clientAt(w.plane.URL, "admin"), w.clientAt(w.Serve().URL, "admin")} {
		planes.Go(func() {
			for range 5 { // too few for one to use up the other's attempts
				_, askErr := c.Do(ctx, api.ExportAudit{})
				witnessed, getErr := c.Checkpoint(ctx)
				_, _, err := proof.OpenWitnessed(witnessed, trust)
				if err := cmp.Or(askErr, getErr, err); err != nil {
					t.Error(err)
				}
			}
		})
	}
	planes.Wait()
	ash.run("status").Exits(0)
}

// The plane is put back to when a write was running. The agent has seen more since, and its receipt says so.
func TestAReceiptFromAnotherHistory(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "sqlite")
	s := w.workstation("")
	id := w.hold(resize("a.png"))
	release := s.runTo(worker.StepPublished, id)
	restore := w.backUp()
	s.await(reached(worker.StepSent, w.works("b.png")), 1)
	w.says(w.Fabric("audit", "verify", w.exported(), "--trust", filepath.Join(w.Dir, "trust.json")).Exits(0), "Agents saw this history")
	if status := w.Fabric("status").Exits(0); strings.Contains(status.Stdout, "ANOTHER HISTORY") {
		w.Errorf("with one history, status says:\n%s", status.Stdout)
	}

	restore()
	s.await("RUNNING NOTHING", 1)
	release()
	w.wrote(id, "a.png")
	w.says(w.Fabric("status").Exits(0), "an agent has seen ANOTHER HISTORY")
	w.says(w.Fabric("audit", "verify", w.exported(), "--trust", filepath.Join(w.Dir, "trust.json")).Exits(5),
		w.outcome(id).Receipt.Hex()+": the receipt carries a checkpoint")
}
