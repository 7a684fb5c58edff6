package worker_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

func TestAnOfferThatCannotBeProvedNeverRuns(t *testing.T) {
	type forgery = planetest.Forgery
	stranger, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		t.Fatal(err)
	}
	swap := func(data []byte, from, to string) []byte { return bytes.ReplaceAll(data, []byte(from), []byte(to)) }
	for name, test := range map[string]struct {
		forgery
		logs string
	}{
		"sealed but not in the log": {forgery{Unlogged: true}, "is not in the log"},
		"no proof":                  {forgery{Offer: func(o *api.Offer) { o.Inclusion = nil }}, "is not in the log"},
		"another index":             {forgery{Entry: func(e *api.Entry) { e.Index-- }}, "is not in the log"},
		"no seal":                   {forgery{Offer: func(o *api.Offer) { o.Seal = nil }}, "not sealed by the plane"},
		"a stranger's seal":         {forgery{SealKey: stranger}, "not sealed by the plane"},
		"another workspace":         {forgery{Dispatch: func(d *record.Dispatch) { d.Workspace = "other" }}, "another workspace"},
		"sealed for another agent":  {forgery{Dispatch: func(d *record.Dispatch) { d.Agent = "other" }}, "another agent"},
		"an old nonce":              {forgery{Dispatch: func(d *record.Dispatch) { d.Nonce = "0123456789abcdef" }}, "another poll"},
		"another operation":         {forgery{Dispatch: func(d *record.Dispatch) { d.Operation = "other" }}, "does not start"},
		"another fence":             {forgery{Dispatch: func(d *record.Dispatch) { d.Fence++ }}, "does not start"},
		"another entry":             {forgery{Offer: func(o *api.Offer) { o.Entry = append(o.Entry, ' ') }}, "another entry"},
		"a denial":                  {forgery{Entry: func(e *api.Entry) { e.Verdict = api.Deny }}, "does not allow"},
		"another action":            {forgery{Entry: func(e *api.Entry) { e.Action = "operation.submit" }}, "does not allow"},
		"another agent's start":     {forgery{Entry: func(e *api.Entry) { e.Principal = "other" }}, "does not allow"},
		"only proposed":             {forgery{Entry: func(e *api.Entry) { e.Proposed, e.Writes = e.Writes, nil }}, "does not start"},
		"not running":               {forgery{Record: func(o *record.Operation) { o.State = record.Queued }}, "does not start"},
		"another agent's record":    {forgery{Record: func(o *record.Operation) { o.Agent = "other" }}, "does not start"},
		"changed arguments":         {forgery{Offer: func(o *api.Offer) { o.Request = swap(o.Request, "b.txt", "c.txt") }}, "its request"},
		"changed contract":          {forgery{Offer: func(o *api.Offer) { o.Contracts[0] = swap(o.Contracts[0], "3600", "3601") }}, "its contracts"},
		"no contract":               {forgery{Offer: func(o *api.Offer) { o.Contracts = nil }}, "its contracts"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.start()
			op := copying("in:a.txt", "out:b.txt")
			op.Forgery = test.forgery
			r.do(op, record.OutcomeNotStarted, "")
			r.logs(test.logs)
			r.performed(0)
			r.outHolds(nil)

			r.do(copying("in:a.txt", "out:b.txt"), record.OutcomeSucceeded, "")
		})
	}
}

func TestTheWorkstationRefusesWhatTheLogAllows(t *testing.T) {
	for name, test := range map[string]struct {
		dest   string
		record func(*record.Operation)
		cause  string
	}{
		"an unlocked target": {"out:b.txt", func(o *record.Operation) { o.Targets = nil }, "disagree on the paths"},
		"an unlisted source": {"out:b.txt", func(o *record.Operation) { o.Sources = nil }, "disagree on the paths"},
		"another provider":   {"out:b.txt", func(o *record.Operation) { o.Provider = "image" }, "disagree on the capability"},
		"an unknown mode":    {"out:b.txt", func(o *record.Operation) { o.Mode = "other" }, "disagree on the mode"},
		"a write as a read":  {"out:b.txt", func(o *record.Operation) { o.Effect = api.EffectRead }, "may only read"},
		"a read-only root":   {"in:b.txt", nil, "read-only"},
		"an unknown root":    {"art:b.txt", nil, "no root art"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.start()
			op := copying("in:a.txt", test.dest)
			op.Record = test.record
			r.do(op, record.OutcomeFailed, test.cause)
			r.performed(0)
			r.outHolds(nil)
		})
	}
}

func TestARewrittenLogStopsAllWork(t *testing.T) {
	for name, others := range map[string]int{"rolled back": 0, "forked": 20} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			stop := r.start()
			r.do(hashing(), record.OutcomeSucceeded, "")
			stop() // so that only the journal remembers the log

			r.plane.Rewrite(others)
			r.plane.Queue(copying("in:a.txt", "out:b.txt"))
			r.plane.Change(func(s *planetest.State) { s.Polls = nil })
			r.start()
			r.logs("RUNNING NOTHING: the log was rewritten or rolled back")
			r.plane.Await("a busy poll", func(s *planetest.State) bool { return len(s.Polls) > 1 && s.Polls[len(s.Polls)-1].Busy })
			r.performed(1)
			r.outHolds(nil)
			r.diagnoses("log", "rewritten")
		})
	}
}

// diagnoses checks that the doctor finds one problem.
func (r *rig) diagnoses(name, detail string) {
	r.Helper()
	problems := slices.DeleteFunc(worker.Doctor(r.Context(), r.home, r.options), func(f worker.Finding) bool { return f.OK })
	if len(problems) != 1 || problems[0].Name != name || !strings.Contains(problems[0].Detail, detail) {
		r.Errorf("the doctor found %+v, want %s: %s", problems, name, detail)
	}
}
