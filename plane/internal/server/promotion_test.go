package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func (w *world) blockers() (ids []string) {
	var ready record.Readiness
	must(0, w.as("auditor").Readiness(w.Context(), record.KindCapability, "file.copy", &ready))
	for _, line := range ready.Blockers {
		ids = append(ids, line.ID)
	}
	return ids
}

// lacks checks that a promotion is denied for exactly these lines, and that the readiness says the same.
func (w *world) lacks(want ...string) {
	w.Helper()
	var got []string
	d, err := w.do("admin", api.PromoteCapability{Name: "file.copy"})
	for _, line := range w.want(api.Deny, d, err).Unmet {
		if line.WaitsFor == nil {
			got = append(got, line.ID)
		}
	}
	if !slices.Equal(got, want) || !slices.Equal(w.blockers(), want) {
		w.Fatalf("denied for %v with the blockers %v, want %v: %+v", got, w.blockers(), want, d.Unmet)
	}
}

func TestPromotionOnRealCases(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("rae", "reviewer")
	a := w.station("a", "in")
	a.pilot("file.copy")
	for i := range 19 {
		a.accept(fmt.Sprint("ART-", i))
	}
	w.denied("independent")(w.review("admin"))
	w.allowed(w.review("rae"))
	w.lacks("cases")

	a.accept(" art-018")
	w.lacks("review", "tickets")
	w.denied("ticket")(w.judge(a.attempt("", record.Succeeded), record.Judging{Accepted: true}))
	w.allowed(w.judge(a.attempt("ART-19", record.Succeeded), record.Judging{Accepted: true, Manual: true}))
	w.allowed(w.review("rae"))
	w.lacks("tickets")

	// Failures count though nobody judges them.
	a.accept("ART-20")
	w.allowed(w.review("rae"))
	a.before(failing("cases/"))
	w.denied("pilot")(w.judge(a.attempt("ART-21", record.Failed), record.Judging{Accepted: true}))
	a.attempt("ART-22", record.Failed)
	w.lacks("success")
	a.before(failing("nothing"))
	for range 15 {
		a.attempt("", record.Succeeded)
	}

	lie := w.allowed(w.judge(a.attempt("ART-23", record.Succeeded), record.Judging{Fault: "false_completion"}))
	w.lacks("faults")
	w.grant(api.RevokeEvidence{Evidence: get[record.Case](w, strings.TrimPrefix(lie.Resource, "case/")).Judgment})

	w.pass(25 * time.Hour)
	w.until("the recheck", func() bool { return slices.Equal(w.blockers(), []string{"smoke"}) })
	w.lacks("smoke")
	a.smoke("file.copy", record.Succeeded)

	// The approval is of one report.
	held := w.held(w.do("admin", api.PromoteCapability{Name: "file.copy"}))
	a.attempt("", record.Succeeded)
	w.held(w.approve("admin2", held.Request))
	w.allowed(w.approve("admin2", held.Request))

	// In production a person's own write needs no approval, and an assistant's does.
	w.add("helper", "assistant")
	a.write("in:a", "art")
	w.operation(w.allowed(w.do("admin", copying("in:b"))).ID, record.Succeeded)
	w.held(w.do("helper", copying("in:c")))
	a.write("in:a", "new")
	w.operation(w.allowed(w.do("admin", copying("in:b"))).ID, record.Failed)
	again := copying("in:b")
	again.Overwrite = true
	w.operation(w.allowed(w.do("admin", again)).ID, record.Succeeded)
	a.has("in:b", "new")
}

// The largest promotion that the policy's limits allow must fit in one entry.
func TestAFullCasebookFitsInAnEntry(t *testing.T) {
	w := newWorld(t, setup{})
	a := w.station("a", "in")
	a.pilot("file.copy")
	for i := range 34 {
		a.accept(fmt.Sprint("ART-", i))
	}
	w.allowed(w.review("admin2"))
	d := w.grant(api.PromoteCapability{Name: "file.copy"})
	entry := must(api.Marshal(must(w.as("auditor").Explain(t.Context(), d.Index)).Entry))
	// Each other signer would add its key and its principal.
	if spare := (api.MaxEntryBytes - len(entry)) / 400; spare < 40 {
		t.Errorf("the entry has %d bytes, which leaves room for only %d more signers", len(entry), spare)
	}
}

func TestAProviderThatFailsInTheDryRunIsNotHidden(t *testing.T) {
	w := newWorld(t, setup{files: edited("cases: 20", "cases: 1")})
	a := w.station("a", "in", "out")
	a.pilot("file.copy")
	a.accept("ART-1")
	w.allowed(w.review("admin2"))
	w.denied("plan")(w.do("admin", copying("out:x"))) // it has no source, which is not the provider's doing
	if blockers := w.blockers(); blockers != nil {
		t.Fatalf("it is blocked by %v", blockers)
	}

	a.write("in:a", "art")
	a.rehearsals.Store(true)
	a.before(failing("out:"))
	w.denied("plan")(w.do("admin", copying("out:x")))
	w.lacks("success")
	for range 4 {
		w.denied("plan")(w.do("admin", copying("out:x")))
	}
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "field")
}

func TestOverrulingACaseSuspendsWhatWasPromotedOnIt(t *testing.T) {
	w, _, _, _ := commissioned(t)
	line := get[record.Casebook](w, get[record.Capability](w, "file.copy").Track()).Cases[0]
	w.allowed(w.judge(get[record.Operation](w, line.Operation), record.Judging{}))
	w.denied("commission")(w.do("admin", startC))
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "overruled")
}
