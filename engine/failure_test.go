package engine_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// Each case spoils a question that would be allowed.
func TestFailuresDeny(t *testing.T) {
	t.Parallel()
	const overflow = `forbid (principal, action, resource) when { 9223372036854775807 + 1 < 0 };`
	night := func(s *scene) { s.say("1234", true) }
	workspace := func(origin string, bundle api.Digest) record.Workspace {
		return record.Workspace{Trust: api.Trust{Origin: origin}, Bundle: bundle}
	}

	for _, c := range []struct {
		name    string
		changes engine.Files
		spoil   func(*scene)
		failure api.Failure
		detail  string
	}{
		{"a built-in errs", extra(`met contains "code" if to_number(input.request.note) > 0`), nil, api.FailRego, "extra.rego:3"},
		{"a built-in errs under not",
			extra("met contains \"code\" if not big\nbig if to_number(input.request.note) > 0"), nil, api.FailRego, "extra.rego:4"},
		{"a built-in errs in the output", extra(`output := to_number(input.request.note)`), nil, api.FailRego, "extra.rego:3"},
		{"rules conflict", extra("output := input.request.note\noutput := input.request.code"), nil, api.FailRego, "conflict"},
		{"a forbid errs", engine.Files{"more.cedar": overflow}, nil, api.FailCedar, "more.cedar:1"},
		{"a panic", nil, func(s *scene) { s.Reads = append(s.Reads, engine.Fact{As: "alarm"}) }, api.FailPanic, "panicked"},

		{"met is not a set",
			engine.Files{"fabric/door/open/gate.rego": "package fabric.door.open\nrequires.code.says := data.code\nmet := [\"code\"]"},
			nil, api.FailResult, "not a set"},
		{"a detail is not text", extra(`detail["guard"] := [input.request.note]`), night, api.FailResult, "detail"},
		{"the terms of a hold are wrong",
			engine.Files{"lib/hold/hold.rego": "package lib.hold\nterms := {\"lifetime\": input.request.note}"},
			night, api.FailResult, "terms"},

		{"the request is not an object", nil, func(s *scene) { s.Request.Body = s.json(secret) }, api.FailInput, "not a JSON object"},
		{"the request is cut short", nil, func(s *scene) { s.Request.Body = api.JSON(`{"note":"` + secret) }, api.FailInput, "not a JSON object"},
		{"a record is not an object", nil, func(s *scene) { s.read("door", "door", "front", secret) }, api.FailInput, "does not fit"},
		{"a record is of another kind", nil, func(s *scene) { s.read("alarm", "door", "back", nil) }, api.FailInput, "does not fit"},
		{"two records are in one slot", nil, func(s *scene) { s.read("door", "door", "back", nil) }, api.FailInput, "does not fit"},
		{"the caller is another", nil, func(s *scene) { s.Request.Principal = "bob" }, api.FailInput, "was not read"},
		{"the roster is not read", nil, func(s *scene) { s.unread(engine.SlotRoster) }, api.FailInput, "was not read"},
		{"the request's record is not read", nil, func(s *scene) { s.unread(engine.SlotHold) }, api.FailInput, "was not read"},
		{"there is no workspace", nil, func(s *scene) {
			s.read(engine.SlotWorkspace, record.KindWorkspace, api.Default, nil)
		}, api.FailInput, "does not exist"},
		{"the request is for another workspace", nil, func(s *scene) {
			s.read(engine.SlotWorkspace, record.KindWorkspace, api.Default, workspace("fabric.test/other", s.bundle.Blob.Digest))
		}, api.FailInput, "not this workspace's"},
		{"another bundle is in force", nil, func(s *scene) {
			s.read(engine.SlotWorkspace, record.KindWorkspace, api.Default, workspace(origin, api.DigestOf(nil)))
		}, api.FailInput, "not this workspace's"},

		{"evidence is unverified", nil, func(s *scene) { s.Evidence = []*engine.Evidence{{}} }, api.FailEvidence, "unverified"},
		{"evidence is for another workspace", nil, func(s *scene) { s.cite("guard", secret, nil) }, api.FailEvidence, "another workspace"},
		{"its signer is not read", nil, func(s *scene) {
			s.cite("guard", origin, nil)
			s.Reads = s.Reads[:len(s.Reads)-1]
		}, api.FailEvidence, "signer"},

		{"a move is not listed", nil, func(s *scene) { s.Proposed[0].Value = s.json(state("broken")) }, api.FailCatalogue, "shut → broken"},
		{"a record is made", nil, func(s *scene) { s.read("door", "door", "front", nil) }, api.FailCatalogue, "new → open"},
		{"a slot is not listed", nil, func(s *scene) {
			s.read("alarm", "alarm", "hall", state("on"))
			s.write("alarm", "alarm", "hall", state("off"))
		}, api.FailCatalogue, "write alarm"},
		{"a slot that the gate does not see is written", nil, func(s *scene) {
			s.write(engine.SlotCaller, record.KindPrincipal, "ann", person("ann", "guard"))
		}, api.FailCatalogue, "write caller"},
		{"the request's record is written", nil, func(s *scene) {
			s.write(engine.SlotHold, record.KindRequest, requestID, state("approved"))
		}, api.FailCatalogue, "only the engine"},
		{"a write was not read", nil, func(s *scene) { s.Proposed[0].ID = "back" }, api.FailCatalogue, "without being read"},
		{"a record is written twice", nil, func(s *scene) { s.write("door", "door", "front", state("open")) }, api.FailCatalogue, "twice"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := knock(t, load(t, plus(tiny, c.changes)))
			if c.spoil != nil {
				c.spoil(s)
			}
			s.failed(s.bundle.Decide(t.Context(), &s.Question), c.failure, c.detail)
		})
	}
}

func TestTimeOutDenies(t *testing.T) {
	t.Parallel()
	// It would take 64^6 steps.
	s := knock(t, load(t, plus(tiny, extra(`met contains "code" if {
	letters := split("`+strings.Repeat("a", 64)+`", "")
	some a in letters; some b in letters; some c in letters; some d in letters; some e in letters; some f in letters
	concat("", [a, b, c, d, e, f]) == input.request.note
}`))))
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	s.failed(s.bundle.Decide(ctx, &s.Question), api.FailTimeout, "ran out of time")
}

func (s *scene) failed(entry *api.Entry, failure api.Failure, detail string) {
	s.t.Helper()
	logged := string(s.json(entry))
	switch {
	case entry.Verdict != api.Deny || entry.Failure != failure || !strings.Contains(entry.Unmet[0].Detail, detail):
		s.t.Errorf("want a denial for %s that says %q; got %s", failure, detail, logged)
	case entry.Writes != nil || entry.Output != nil:
		s.t.Errorf("a failure has writes or an output: %s", logged)
	case strings.Contains(logged, secret):
		s.t.Errorf("the entry quotes the request: %s", logged)
	case s.bundle.Decision(entry, requestID).Unmet[0].Next == "":
		s.t.Error("the refusal has no next step")
	}
}
