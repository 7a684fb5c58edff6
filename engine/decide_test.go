package engine_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestAllow(t *testing.T) {
	t.Parallel()
	s := knock(t, load(t, plus(tiny, extra(`output := {"floors": {2, 1}}`))))
	entry := s.decide(api.Allow)
	equal(t, "writes", entry.Writes, s.Proposed)
	equal(t, "resource", entry.Resource, "door/front")
	equal(t, "bundle", entry.Bundle, s.bundle.Blob.Digest)
	equal(t, "reads", len(entry.Reads), len(s.Reads))
	equal(t, "output", string(entry.Output), `{"floors":[1,2]}`)
	equal(t, "a second decision", s.decide(api.Allow), entry)
}

func TestDeny(t *testing.T) {
	t.Parallel()
	s := knock(t, load(t, tiny))
	s.say("0000", false)
	entry := s.decide(api.Deny, "code")
	equal(t, "what replay is given", engine.Proposal(entry), s.Proposed)
	explained := s.bundle.Explain(entry, requestID)
	equal(t, "unmet", explained.Unmet, []api.Line{
		{ID: "code", Says: "the code is right", Detail: "it is wrong", Next: "ask for the code of front"},
	})
	equal(t, "met", []string{explained.Met[0].ID, explained.Met[1].ID}, []string{engine.UnmetPermitted, "guard"})

	s.say("0000", true) // no sign-off could mend the code
	s.decide(api.Deny, "code", "guard")
}

func TestHold(t *testing.T) {
	t.Parallel()
	s := knock(t, load(t, tiny))
	s.say("1234", true)
	entry := s.decide(api.Hold, "guard")
	request := s.held(entry)
	equal(t, "writes", len(entry.Writes), 1)
	equal(t, "the request", request, record.Request{
		State: record.Held, Action: "door.open", Resource: "door/front", Requester: "ann", Person: "ann", Digest: s.Digest,
		Subjects: map[string]string{"door": "front"}, WaitsFor: []string{"guard"}, Approvals: []api.Digest{}, Expires: now.Add(time.Hour),
	})
	equal(t, "the next step", s.bundle.Decision(entry, requestID).Unmet[0].Next, "fabric approve req-1")

	s.approve(request, "guard")
	entry = s.decide(api.Allow)
	equal(t, "its state", s.held(entry).State, record.Granted)
	equal(t, "the evidence admitted", entry.Writes[2].Key, api.Key{Kind: record.KindEvidence, ID: string(entry.Evidence[0])})
	equal(t, "what replay is given", engine.Proposal(entry), s.Proposed)

	s.say("0000", true) // an approval waives nothing else
	s.decide(api.Deny, "code")
}

func TestHeldAgainKeepsItsApprovalsAndExpiry(t *testing.T) {
	t.Parallel()
	s := knock(t, load(t, plus(tiny, extra(`requires["two"] := {"says": "two guards", "waits_for": "guard"}`))))
	s.approve(s.held(s.decide(api.Hold, "two")), "guard")
	s.Time = now.Add(time.Minute)
	again := s.held(s.decide(api.Hold, "two"))
	equal(t, "its state", again.State, record.Held)
	equal(t, "its approvals", again.Approvals, []api.Digest{s.Evidence[0].Digest()})
	equal(t, "its expiry", again.Expires, now.Add(time.Hour))
}

func TestOnlyANewApprovalHasARequestDecidedAgain(t *testing.T) {
	t.Parallel()
	b := load(t, tiny)
	for _, c := range []struct {
		state record.State
		blob  string
	}{
		{record.Granted, requestID}, {record.Rejected, requestID}, {record.Denied, requestID},
		{record.Expired, requestID}, {record.Held, requestID}, {record.Approved, "other arguments"},
	} {
		t.Run(string(c.state), func(t *testing.T) {
			s := knock(t, b)
			approvals := []api.Digest{s.cite("guard", origin, nil)}
			s.read(engine.SlotHold, record.KindRequest, requestID,
				record.Request{State: c.state, Digest: api.DigestOf([]byte(c.blob)), Approvals: approvals})
			s.decide(api.Deny, string(api.FailInput))
		})
	}
}

func TestCedarRefuses(t *testing.T) {
	t.Parallel()
	b := load(t, plus(tiny, engine.Files{"more.cedar": `@says("not temps") forbid (principal in Group::"temps", action, resource);`}))
	temp := person("ann", "staff")
	temp.Groups = []string{"temps"}
	for want, caller := range map[string]record.Principal{
		"nothing permits door.open to ann, whose roles are [guard]": person("ann", "guard"),
		"not temps (forbidden by more.cedar:1:1)":                   temp,
	} {
		s := knock(t, b)
		s.read(engine.SlotCaller, record.KindPrincipal, "ann", caller)
		equal(t, "the detail", s.decide(api.Deny, engine.UnmetPermitted).Unmet[0].Detail, want)
	}
}

func TestUnknownAction(t *testing.T) {
	t.Parallel()
	s := ask(t, load(t, tiny), "staff", "door.paint", struct{}{})
	entry := s.decide(api.Deny, engine.UnmetKnown)
	equal(t, "the next step", s.bundle.Decision(entry, requestID).Unmet[0].Next, "fabric policy upgrade")
}

func TestOneFileTightensAGate(t *testing.T) {
	t.Parallel()
	b := load(t, plus(tiny, extra(`requires["front"] := {"says": "it is the front door"}

met contains "front" if input.records.door.id == "front"`)))
	knock(t, b).decide(api.Allow)

	s := knock(t, b)
	s.unread("door")
	s.read("door", "door", "back", state("shut"))
	s.Proposed[0].ID = "back"
	s.decide(api.Deny, "front")
}

// secondAdmin is the example of a hold in docs/policy.md.
const secondAdmin = `package fabric.%s

import data.lib.approval

requires["second"] := {"says": "a second admin agrees", "next": "fabric approve {id}", "waits_for": "admin"}

met contains "second" if approval.given(1, ["admin"], %s)
`

func TestOneFileHoldsAnyAction(t *testing.T) {
	t.Parallel()
	files := must(engine.ReadFiles(policies.Default))(t)
	actions := load(t, files).Catalogue.Gated()
	for _, action := range actions {
		subjects := "{}"
		if slices.Contains([]string{"capability.pilot", "invitation.create", "operation.submit", "principal.update"}, action) {
			subjects = "subjects"
		}
		files["fabric/"+strings.ReplaceAll(action, ".", "/")+"/second.rego"] = fmt.Sprintf(secondAdmin, action, subjects)
	}
	b := load(t, files)
	for _, action := range actions {
		if !slices.ContainsFunc(b.Requirements(action), func(r engine.Requirement) bool { return r.ID == "second" }) {
			t.Errorf("%s was not tightened", action)
		}
	}

	revoke := func(approver string) *scene {
		s := ask(t, b, "admin", "token.revoke", api.RevokeToken{Token: "00ff"})
		s.read("token", record.KindToken, "00ff", record.Token{State: record.Active})
		s.write("token", record.KindToken, "00ff", record.Token{State: record.Revoked})
		s.approve(s.held(s.decide(api.Hold, "second")), approver)
		return s
	}
	revoke("admin").decide(api.Allow)
	revoke("reviewer").decide(api.Hold, "second")
}
