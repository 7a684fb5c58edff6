package server_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// booth is a team with an attested adapter, and file.copy in pilot on the workstation desk.
func booth(t *testing.T, s setup) (*world, *puppet) {
	w := newWorld(t, s)
	w.add("checker", "attestor")
	w.add("operator", "operator")
	w.add("reviewer", "reviewer")
	w.attestAdapter(goodBuild)
	return w, w.puppet("desk").pilot("file.copy")
}

func TestOnlyConsentStartsARecording(t *testing.T) {
	w, _ := booth(t, setup{})
	w.puppet("other")
	starting := func(signer string, edit func(*record.Consent)) api.StartRecording {
		consent := w.consent("desk", "ART-1")
		if edit != nil {
			edit(&consent)
		}
		return api.StartRecording{Sealed: w.seal(signer, consent)}
	}
	for _, name := range []string{"admin", "operator"} {
		w.denied("permitted")(w.do(name, starting("operator", nil)))
	}
	says(t, w.denied("consent")(w.do("desk", starting("operator", func(c *record.Consent) { delete(c.Accepted, "sensitive") }))).Detail, "sensitive")
	says(t, w.denied("consent")(w.do("other", starting("operator", nil))).Detail, "another workstation")
	w.denied("consent")(w.do("desk", starting("desk", nil)))
	w.denied("consent")(w.do("desk", starting("auditor", nil)))
	w.denied("consent")(w.do("desk", starting("operator", func(c *record.Consent) { c.At = c.At.Add(-time.Hour) })))
	w.denied("ticket")(w.do("desk", starting("operator", func(c *record.Consent) { c.Ticket = "" })))

	first := starting("operator", nil)
	id := w.allowed(w.do("desk", first)).ID
	w.denied("consent")(w.do("desk", first))
	if again := w.allowed(w.do("desk", starting("operator", nil))); again.Resource != "recording/"+id {
		t.Errorf("starting again made %s, beside %s", again.Resource, id)
	}
	w.denied("free")(w.do("other", api.StartRecording{Sealed: w.seal("operator", w.consent("other", "art-1"))}))
	w.denied("recording")(w.do("other", api.CancelRecording{Recording: id}))

	var state record.Recording
	w.refused(http.StatusForbidden, "permit")(api.Decision{}, w.as("other").RecordingState(w.Context(), id, &state))
	w.pass(3*time.Hour + time.Second)
	if r := await[record.Recording](w, record.KindRecording, id, record.Stopped); r.Drained {
		t.Error("it was stopped by the plane, and counts as drained")
	}

	next := w.record(w.consent("desk", "ART-2"))
	w.allowed(w.do("reviewer", api.StopWorkspace{}))
	await[record.Recording](w, record.KindRecording, next.id, record.Stopped)
	w.denied("unstopped")(w.do("desk", api.StartRecording{Sealed: w.seal("operator", w.consent("desk", "ART-3"))}))
	w.verify()
}

func TestWhatIsAppendedIsCheckedAgain(t *testing.T) {
	w, _ := booth(t, setup{})
	r := w.record(w.consent("desk", "ART-1"))
	first := r.segment(copied("a", "b"))
	r.add(copied("a", "b"))
	w.denied("sequence")(w.do("desk", first))
	w.denied("consented")(w.do("desk", r.segment(copied("a", "c", func(o *observe.Observation) { o.Application = "mail" }))))
	w.denied("consented")(w.do("desk", r.segment(observe.Reporting("editor", observe.Pictures, observe.Working, ""))))
	for cause, o := range map[string]observe.Observation{
		"never kept":     copied("a", "c", func(o *observe.Observation) { o.State = api.JSON(`{"a":{"Clip_board":"hunter2"}}`) }),
		"than one line":  copied("a", "c", func(o *observe.Observation) { o.Change.Arguments = api.JSON(`{"body":"hunter2\nx"}`) }),
		"gives no":       copied("a", "c", func(o *observe.Observation) { o.Source = observe.Operation }),
		"may have typed": {Application: "editor", Source: observe.Accessibility, Kind: observe.Focus, Subject: observe.Subject{Name: "hunter2"}},
		"no free text":   {Application: "editor", Source: observe.Accessibility, Kind: observe.Focus, State: api.JSON(`{"value":"hunter2"}`)},
	} {
		w.refused(http.StatusUnprocessableEntity, cause)(w.do("desk", r.segment(o)))
	}
	tampered := r.segment(copied("a", "c"))
	tampered.Observations[1] = api.JSON(strings.Replace(string(tampered.Observations[1]), `"copy"`, `"move"`, 1))
	w.refused(http.StatusUnprocessableEntity, "digest")(w.do("desk", tampered))

	// Someone else's stop leaves the workstation time to send what it saw before.
	w.allowed(w.do("reviewer", api.StopRecording{Recording: r.id}))
	if outages := r.view().Outages; len(outages) != 1 {
		t.Errorf("before it is drained, its outages are %v", outages)
	}
	r.add(copied("b", "c"))
	w.pass(time.Minute)
	w.denied("recording")(w.do("desk", r.segment(copied("c", "d"))))
	if v := r.stop().stop().view(); len(v.Steps) != 2 || len(v.Outages) != 0 || len(v.Handoffs) != 1 || w.stores("hunter2") {
		t.Errorf("it has %+v", v)
	}
	w.denied("recording")(w.do("desk", api.CancelRecording{Recording: r.id}))

	withdrawn := w.record(w.consent("desk", "ART-2"))
	w.allowed(w.do("operator", api.RevokeEvidence{Evidence: get[record.Recording](w, withdrawn.id).Consent}))
	w.denied("consent")(w.do("desk", withdrawn.segment(copied("a", "b"))))
}

func TestAGradeNeverRises(t *testing.T) {
	w, _ := booth(t, setup{})
	later := api.DigestOf([]byte("later"))
	fromLater := func(o *observe.Observation) { o.Change.Build = later }
	r := w.record(w.consent("desk", "ART-1")).add(copied("a", "b"), copied("a", "c", fromLater))
	attestation := w.attestAdapter(later)
	r.add(copied("a", "d", fromLater)).stop()
	again := w.seal("checker", record.AdapterBuild{Scope: w.scope(), Application: "file", Build: later})
	says(t, string(w.allowed(w.do("checker", api.AttestAdapter{Sealed: again})).Output), string(attestation))
	says(t, r.grades(), "[exact_provider_verified exact_provider_observed exact_provider_verified]")

	w.allowed(w.do("admin", api.RevokeEvidence{Evidence: attestation}))
	w.denied("unrevoked")(w.do("checker", api.AttestAdapter{Sealed: w.seal("checker", record.AdapterBuild{Scope: w.scope(), Application: "file", Build: later, Salt: rand.Text()})}))
	w.allowed(r.say(1, api.StepReview{Verdict: api.Revise, Verb: "hash"}))
	w.allowed(r.say(1, api.StepReview{Verdict: api.Restore}))
	says(t, r.confirmAll().grades(), "[exact_provider_observed exact_provider_observed exact_provider_observed]")
	says(t, r.view().Steps[2].Reasons[0], "revoked")
}

func TestDeletionErasesAndFreesTheTicket(t *testing.T) {
	eachStore(t, func(t *testing.T, s setup) {
		w, _ := booth(t, s)
		r := w.record(w.consent("desk", "ART-1")).add(copied("secret-source", "b")).stop()
		revision := api.StepReview{Verdict: api.Revise, Arguments: map[string]api.JSON{"note": text("secret-note")}}
		w.refused(http.StatusUnprocessableEntity, "takes no argument note")(r.say(1, revision))
		revision.Verb = "annotate"
		w.allowed(r.say(1, revision))
		says(t, r.analyse().Gaps[0].Says, "no capability file.annotate")
		content := get[record.Recording](w, r.id)
		var v record.TaskWorkspace
		for _, name := range []string{"auditor", "desk"} {
			w.refused(http.StatusForbidden, "permit")(api.Decision{}, w.as(name).TaskWorkspace(w.Context(), r.id, api.StepQuery{}, &v))
		}
		if s.database == "" && (!w.stores("secret-source") || !w.stores("secret-note")) {
			t.Fatal("the content was never stored")
		}
		w.denied("permitted")(w.do("reviewer", api.DeleteRecording{Recording: r.id}))
		erased := must(w.as("auditor").Explain(w.Context(), w.allowed(w.do("operator", api.DeleteRecording{Recording: r.id})).Index))
		says(t, fmt.Sprint(erased), fmt.Sprint([]api.Digest{content.Segments[0], content.Reviews, content.Analysis.Content}))
		w.allowed(w.do("operator", api.DeleteRecording{Recording: r.id}))
		if v = r.view(); v.Recording.State != record.Deleted || v.Recording.Ticket != "ART-1" || len(v.Steps) > 0 || w.stores("secret-") {
			t.Errorf("what is left is %+v", v)
		}

		next := w.record(w.consent("desk", "ART-1")).add(copied("secret-again", "b"))
		late := next.segment(copied("secret-late", "c"))
		for range 2 {
			w.allowed(w.do("desk", api.CancelRecording{Recording: next.id}))
		}
		w.denied("recording")(w.do("desk", late))
		// Deleting the first again leaves the ticket to whoever has it now.
		w.record(w.consent("desk", "ART-1"))
		w.allowed(w.do("operator", api.DeleteRecording{Recording: r.id}))
		w.denied("free")(w.do("desk", api.StartRecording{Sealed: w.seal("admin", w.consent("desk", "ART-1"))}))
		if report := w.verify(); report.Erased != 0 || w.stores("secret-") {
			t.Errorf("%d decisions no longer replay, or content is left", report.Erased)
		}
	})
}

func TestOperationsComeFromTheLog(t *testing.T) {
	w, desk := booth(t, setup{})
	work := func(person, ticket, dest string) string {
		submit := copying(dest)
		submit.Ticket = ticket
		id := w.allowed(w.approve("admin2", w.held(desk.ask(person, submit)).Request)).ID
		w.allowed(desk.finish(desk.take()))
		return id
	}
	work("operator", "ART-1", "out:before")
	w.pass(time.Second)
	r := w.record(w.consent("desk", "ART-1"))
	own := work("operator", "art-1", "out:b")
	work("operator", "ART-2", "out:other")
	work("admin", "ART-1", "out:theirs")
	r.stop()
	w.pass(time.Second)
	work("operator", "ART-1", "out:after")
	if steps := r.view().Steps; len(steps) != 1 || steps[0].Operation != own || steps[0].Grade != observe.Verified || steps[0].Verb.Value != "file.copy" {
		t.Fatalf("the steps are %+v", steps)
	}
	says(t, r.analyse().Source, `with: {source: "${inputs.source}", dest: "${inputs.dest}"}`)

	w.grant(must(w.as("admin").PlanErasure(w.Context(), api.AskErasure{Names: []string{own}, Reason: "asked"})).Erasures[0].Request)
	if v := r.view(); len(v.Steps) != 0 || len(v.Outages) != 1 {
		t.Errorf("after its erasure: %+v", v)
	}
}

func TestReviewAndGaps(t *testing.T) {
	w, desk := booth(t, setup{})
	consent := w.consent("desk", "ART-1")
	consent.Accepted[record.DisclosePictures] = goodBuild
	seen := observe.Observation{Application: "editor", Source: observe.Pictures, Kind: observe.Changed, Change: new(observe.Change), State: api.JSON(`{"frame":"2","changed":4,"area":"top"}`)}
	verb := func(verb string) func(*observe.Observation) {
		return func(o *observe.Observation) { o.Change.Verb = verb; delete(o.Change.Files, "dest") }
	}
	r := w.record(consent).add(sensed(observe.Focus), sensed(observe.Used), seen, copied("a", "b"), copied("a", "c", verb("hash")), copied("a", "d", verb("shred")))
	w.denied("stopped")(r.say(1, api.StepReview{Verdict: api.Confirm}))
	says(t, r.stop().grades(), "[context_only visual_observed exact_provider_verified exact_provider_verified exact_provider_verified]")

	// Whatever is said of the first two, they stay out of the graph.
	original := r.view().Steps[0]
	for number := range 2 {
		w.allowed(r.say(number+1, api.StepReview{Verdict: api.Revise, Verb: "copy", Arguments: map[string]api.JSON{"source": text("in:a"), "dest": text("out:z")}}))
	}
	revised := r.view().Steps[0]
	if revised.ID != original.ID || revised.Digest == original.Digest || revised.After.Digest != original.After.Digest ||
		revised.Original.Verb.Label != record.Missing || revised.Verb.Label != record.Deduced || revised.Grade != observe.ContextOnly {
		t.Errorf("revised, it is %+v", revised)
	}
	stale := api.ReviewRecording{Recording: r.id, Steps: []api.StepReview{{Step: original.Digest, Verdict: api.Confirm}}}
	w.refused(http.StatusConflict, "not a step")(w.do("operator", stale))
	stale.Steps[0].Step, stale.Assisted = revised.Digest, true
	w.denied("person")(w.do("operator", stale))

	c := r.analyse()
	if len(c.Steps) != 1 || c.Steps[0].Name != "copy_3" || c.Steps[0].Reviewed || len(c.Gaps) != 4 {
		t.Fatalf("the candidate is %+v", c)
	}
	unqualified, unknown := c.Gaps[2], c.Gaps[3]
	if unqualified.Need != nil || unknown.Need == nil || w.count("acquisition.open", api.Allow) != 0 {
		t.Errorf("the gaps are %+v, and nothing may have gone to the Toolsmith yet", c.Gaps)
	}
	acquisition := strings.TrimPrefix(w.allowed(w.do("operator", api.OpenAcquisition{Need: *unknown.Need})).Resource, "acquisition/")
	w.refused(http.StatusUnprocessableEntity, "not for the Toolsmith")(w.do("operator", api.ReviewRecording{Recording: r.id, Gaps: []api.Triage{{Gap: c.Gaps[0].Digest, Verdict: api.Send, Acquisition: acquisition}}}))
	w.allowed(w.do("reviewer", api.ReviewRecording{Recording: r.id, Gaps: []api.Triage{
		{Gap: c.Gaps[0].Digest, Verdict: api.Dismiss}, {Gap: unknown.Digest, Verdict: api.Send, Acquisition: acquisition},
	}}))
	desk.pilot("file.hash")
	if c = *r.view().Candidate; c.Stale || !c.Gaps[2].Ready {
		t.Errorf("after triage and a qualification: %+v", c)
	}
	if c = r.analyse(); len(c.Steps) != 2 || len(c.Gaps) != 3 || c.Gaps[2].Triage.Acquisition != acquisition {
		t.Errorf("analysed again: %+v", c)
	}
	w.allowed(w.do("operator", api.RegisterGraph{File: "g.yaml", Source: c.Source}))
	w.allowed(r.say(3, api.StepReview{Verdict: api.Exclude}))
	if c = *r.view().Candidate; c.Registered != record.Candidate || !c.Stale || r.analyse().Graph.Name != "learnt-art-1@2" {
		t.Errorf("registered and then reviewed: %+v", c)
	}
	w.verify()
}

func TestAnAnalysisIsCancelledOrRunsOutOfTime(t *testing.T) {
	// Under this policy none can succeed, so each stays running.
	w, _ := booth(t, setup{files: engine.Files{"fabric/analysis/end/never.rego": `package fabric.analysis.end

requires["never"] := {"says": "it failed", "next": "wait"}

met contains "never" if input.request.cause
`}})
	r := w.record(w.consent("desk", "ART-1")).add(copied("a", "b"))
	start := api.StartAnalysis{Recording: r.id}
	w.denied("stopped")(w.do("operator", start))
	r.stop()
	for _, action := range []api.Action{start, start, api.CancelAnalysis{Recording: r.id}, api.CancelAnalysis{Recording: r.id}} {
		w.allowed(w.do("operator", action))
	}
	if v := r.view(); v.Candidate != nil || v.Recording.Analysis.State != record.Cancelled || v.Recording.Analysis.Round != 1 {
		t.Errorf("cancelled, it is %+v", v.Recording.Analysis)
	}
	w.allowed(w.do("operator", start))
	w.pass(3 * time.Minute)
	w.restart()
	w.until("its deadline", func() bool { return r.view().Recording.Analysis.State != record.Running })
	if v := r.view(); v.Candidate != nil || !strings.Contains(v.Recording.Analysis.Cause, "deadline") || w.stores("Learnt from") {
		t.Errorf("late, it is %+v, or part of it was kept", v.Recording.Analysis)
	}
}
