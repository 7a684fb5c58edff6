package server_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
	"github.com/fabric-intelligence/fabric/attestors/evidence/evidencetest"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

func (w *world) plan(names ...any) []api.Erasure {
	w.Helper()
	ask := api.AskErasure{Reason: "a customer asked"}
	for _, name := range names {
		ask.Names = append(ask.Names, fmt.Sprint(name))
	}
	return must(w.as("admin").PlanErasure(w.Context(), ask)).Erasures
}

// erase has all that is named erased, and returns how many decisions no longer replay.
func (w *world) erase(names ...any) (covered int64) {
	w.Helper()
	for _, erasure := range w.plan(names...) {
		for _, c := range must(w.as("auditor").Explain(w.Context(), w.grant(erasure.Request).Index)).Entry.Covers {
			covered += c.Count
		}
	}
	return covered
}

// needed checks that an erasure is refused, and says for what.
func (w *world) needed(by string, name any) {
	w.Helper()
	plan := w.plan(name)
	says(w.T, w.denied("unused")(w.do("admin", plan[len(plan)-1].Request)).Detail, by)
}

// stores reports whether any file of the plane's has a text.
func (w *world) stores(text string) (found bool) {
	must(0, filepath.WalkDir(filepath.Join(string(w.home), "plane"), func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a folder has nothing
		found = found || bytes.Contains(data, []byte(text))
		return err
	}))
	return found
}

const copyOne = `inputs: {note: {type: string}}
nodes:
  copy: {uses: file.copy, with: {source: "in:a", dest: "out:${run.id}"}}
`

func TestErasure(t *testing.T) {
	eachStore(t, func(t *testing.T, s setup) {
		t.Parallel()
		s.begun = true
		sigstore := evidencetest.NewStandIn()
		s.files = engine.Files{"provenance/data.yaml": strings.Replace(signers, "[file.copy]", "[image.crop]", 1), evidence.RootFile: sigstore.Root()}
		w, a, _ := studio(t, s)
		ctx, auditor := t.Context(), w.as("auditor")
		a.write("in:a", "a")
		var covered int64

		// What live authority rests on stays.
		capability := get[record.Capability](w, "file.copy")
		w.needed("capability file.copy (production)", get[record.Casebook](w, capability.Track()).Cases[0].Operation)
		w.needed("capability file.copy (production)", get[record.Evidence](w, string(capability.Smoke.Receipt)).Version-1)
		if plan := must(w.as("admin").PlanErasure(ctx, api.AskErasure{Names: []string{"0", "1"}, Reason: "r"})); len(plan.Erasures) != 0 || len(plan.Kept) != 2 {
			t.Errorf("the plan for the first entries is %+v", plan)
		}
		w.denied("erasable")(w.do("admin", api.EraseContent{Decisions: []int64{0}, Reason: "r"}))
		w.denied("permitted")(w.do("auditor", api.EraseContent{Decisions: []int64{0}, Reason: "r"}))
		if _, err := auditor.PlanErasure(ctx, api.AskErasure{Names: []string{"0"}}); api.StatusOf(err) != http.StatusForbidden {
			t.Errorf("an auditor's plan: %v", err)
		}

		// A request that names a bundle or a contract takes neither with it.
		for _, digest := range []api.Digest{must(auditor.Status(ctx)).Bundle, capability.Digest} {
			named := w.want(api.Deny, must(w.do("admin", api.AddEvidence{Sealed: api.Sealed{Evidence: api.Blob{Digest: digest}}})), nil)
			r := w.plan(named.Index)[0].Request
			if slices.Contains(r.Blobs, digest) {
				t.Errorf("the plan erases %s", digest)
			}
			r.Blobs = slices.Sorted(slices.Values(append(r.Blobs, digest)))
			w.denied("content")(w.do("admin", r))
		}

		// A stop's reason goes once it is lifted.
		stop := w.grant(api.StopAgent{Agent: "a", Reason: "SECRET-REASON"})
		queued := w.grant(api.Submit{Calls: []api.Call{{Capability: "file.list", Arguments: api.JSON(`{"source":"in:private"}`)}}, Agent: "a"})
		w.needed("the stop on agent a", stop.Index)
		w.needed("operation "+queued.ID+" (queued)", queued.ID)
		a.write("in:private/SECRET-OUTPUT", "x")
		w.grant(api.ResumeAgent{Agent: "a"})
		listed := w.operation(queued.ID, record.Succeeded)

		// A write goes with its dry run, which is needed while the write is held.
		w.add("bot", "assistant")
		write := copying("out:copy")
		write.Agent = "a"
		held := w.held(w.as("bot").Submit(ctx, write))
		var asked api.Submit
		must(0, api.Unmarshal(must(auditor.Held(ctx, held.ID)).Asked.Body, &asked))
		w.needed("request "+held.ID+" (held)", asked.Plan)
		w.operation(w.allowed(w.approve("admin2", held.ID)).ID, record.Succeeded)

		// Another's denial goes alone, and is no part of the operation.
		denial := w.want(api.Deny, must(w.do("bot", api.Cancel{Operation: queued.ID})), nil).Index
		if plan := w.plan(denial); len(plan) != 1 || !slices.Equal(plan[0].Request.Decisions, []int64{denial}) {
			t.Errorf("the plan for the denial %d is %+v", denial, plan)
		}

		early := w.allowed(w.do("auditor", api.ProveOperation{Operation: held.ID}))
		overtaken := w.allowed(w.do("auditor", api.ExportAudit{}))
		if s.database == "" && (!w.stores("SECRET-REASON") || !w.stores("SECRET-OUTPUT")) {
			t.Fatal("the content was never in the plane's files")
		}
		// The stop; a submission and a receipt; and a hold, a submission and a receipt, with those of the dry run.
		if covered += w.erase(stop.Index, queued.ID, held.ID); covered != 1+2+5 {
			t.Errorf("%d decisions were erased", covered)
		}
		if w.stores("SECRET-REASON") || w.stores("SECRET-OUTPUT") {
			t.Error("the content is still in the plane's files")
		}
		if len(w.plan(stop.Index, queued.ID, held.ID, asked.Plan)) != 0 {
			t.Error("something is left")
		}
		for _, id := range []string{queued.ID, held.ID, asked.Plan} {
			if op := get[record.OperationView](w, id); !op.Erased || op.Calls != nil || op.Result != nil || op.Outputs != nil || op.State != record.Succeeded {
				t.Errorf("operation %s is %+v", id, op)
			}
		}
		if e := get[record.EvidenceView](w, string(listed.Receipt)); e.State != record.Erased || e.Bundle != nil {
			t.Errorf("the receipt is %+v", e)
		}
		if e := must(auditor.Explain(ctx, stop.Index)); !e.Erased || e.Reason != "" || !must(auditor.Held(ctx, held.ID)).Erased {
			t.Errorf("the stop is %+v", e)
		}
		w.finds("auditor", api.Query{Digest: listed.Receipt, Action: "content.*"}, "content.erase allow")
		w.denied("plan")(w.do("bot", asked)) // nothing rests on the dry run again

		// An export that was allowed before goes on to the erasure.
		report := must(replay.Verify(ctx, w.fetch(overtaken.Index), auditor.Identity.Trust, nil))
		if !report.OK || report.Erased != covered || report.Entries <= overtaken.Index+1 {
			t.Errorf("the overtaken export: %+v", report)
		}

		if s.database == "" {
			w.provesErased(held.ID, early.Index)
		}

		// Another tool's statement goes too, and never counts again. So does a file that was sent by mistake.
		statement := sigstore.Attest(ci, seal.About("file", api.DigestOf(nil)))
		added := w.allowed(w.as("admin").AddEvidence(ctx, statement))
		mistake := must(w.do("admin", api.AddEvidence{Sealed: api.Sealed{Evidence: api.NewBlob([]byte("SECRET-FILE"))}}))
		if w.erase(added.Index, mistake.Index) != 2 || w.stores("SECRET-FILE") || !must(auditor.Explain(ctx, mistake.Index)).Erased {
			t.Error("the statement or the file was not erased")
		}
		w.denied("signer")(w.as("admin").AddEvidence(ctx, statement))

		// A run goes with its inputs and its steps, once it is over, and cannot be started again.
		inputs := map[string]api.JSON{"note": text("SECRET-INPUT")}
		graph := w.publish(copyOne, map[string]api.JSON{"note": text("x")})
		charter := w.grant(w.commission("nightly", graph, nil))
		stalled, release := a.stall("out:")
		run := w.grant(api.StartRun{Commission: "nightly", Inputs: inputs})
		<-stalled
		w.needed("run "+run.ID+" (running)", run.ID)
		release()
		step := w.ended(run.ID, record.Succeeded).Steps[0].Operation
		w.needed("commission nightly (active)", charter.Index)
		w.erase(step)
		says(t, w.denied("evidence")(w.do("admin", api.ResumeRun{Run: run.ID})).Detail, "erased")
		w.grant(api.RevokeCommission{Name: "nightly"})
		w.erase(run.ID, charter.Index)
		if view := get[record.RunView](w, run.ID); !view.Erased || view.Given != nil || view.Steps[0].Cause != api.ErasedText || w.stores("SECRET-INPUT") {
			t.Errorf("the run is %+v", view)
		}
		if get[record.CommissionView](w, "nightly").Scope != nil {
			t.Error("the commission still shows its scope")
		}
		w.event(run.ID, func(p record.Progress) bool { return p.Node == "" && p.State == record.Succeeded })
		must(0, auditor.Impact(ctx, "a", 0, new(record.Impact)))
		if report := w.verify(); report.ErasedByAction["run.start"] != 1 || report.ErasedByAction["commission.create"] != 2 {
			t.Errorf("got %+v", report)
		}
	})
}

// fetch reads the export that a decision allowed to the auditor.
func (w *world) fetch(index int64) fstest.MapFS {
	body, export := must(w.as("auditor").Client.Export(w.Context(), index)), fstest.MapFS{}
	defer body.Close()
	for archive := tar.NewReader(body); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return export
		}
		data := must(io.ReadAll(archive))
		if earlier := export[must(header, err).Name]; earlier != nil && !strings.Contains(header.Name, "/") {
			data = append(earlier.Data, data...)
		}
		export[header.Name] = &fstest.MapFile{Data: data}
	}
}

// Writes are submitted on a dry run while the plane erases it. Either may win, and the log verifies.
func TestNothingComesToRestOnWhatIsErased(t *testing.T) {
	w := newWorld(t, setup{profile: "solo"})
	p := w.puppet("station").pilot("file.copy")
	for round := range 6 {
		write := copying(fmt.Sprint("out:", round))
		write.Agent, write.DryRun = p.name, true
		write.Plan = w.allowed(w.do("admin", write)).ID
		w.allowed(p.finish(p.take()))
		write.DryRun, write.Expect = false, map[api.Path]api.Digest{"in:a": api.DigestOf(nil)}
		erasure := must(w.as("admin").Held(t.Context(), w.held(w.do("admin", w.plan(write.Plan)[0].Request)).ID))

		var racing sync.WaitGroup
		var submitted api.Decision
		racing.Go(func() {
			for range round {
				must(w.as("admin").Status(t.Context()))
			}
			submitted = must(w.do("admin", write))
		})
		erased := must(w.as("admin").Approve(t.Context(), erasure))[0]
		if racing.Wait(); (erased.Verdict == api.Allow) != (submitted.Verdict == api.Deny) {
			t.Fatalf("the erasure is %+v, and the write %+v", erased, submitted)
		}
	}
}
