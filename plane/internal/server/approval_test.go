package server_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// twoApprovers is what an admin adds to have two people sign off each write.
var twoApprovers = engine.Files{"fabric/operation/submit/two.rego": `package fabric.operation.submit

import data.lib.approval

requires["two"] := {"says": "two people approve a write", "waits_for": ["admin", "reviewer"]}

met contains "two" if input.writes.operation.effect == "read"

met contains "two" if approval.given(2, ["admin", "reviewer"], subjects)

detail["two"] := approval.progress(2, ["admin", "reviewer"], subjects)
`}

func (w *world) sign(name string, held user.Held) api.Sealed {
	u := w.as(name)
	approval := record.Approval{Scope: u.Identity.Scope(), Requests: map[string]record.Approving{held.ID: {Digest: held.Digest, Subjects: held.Subjects}}}
	return api.Sealed{Evidence: must(u.Identity.Key.Seal(approval, seal.About(held.ID, held.Digest)))}
}

func TestAnApprovalCoversExactDigestsOnce(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	w.add("rev", "reviewer")
	read := func(d api.Decision, err error) user.Held {
		return must(w.as("rev").Held(t.Context(), w.held(d, err).Request))
	}
	first, same := read(p.ask("admin", copying("out:a"))), read(p.ask("admin", copying("out:a")))
	if first.Subjects["read in:a"] != string(api.DigestOf(nil)) {
		t.Fatalf("the approval would not cover the source: %v", first.Subjects)
	}
	signed := w.sign("rev", first)
	w.denied("signed")(w.do("rev", api.Approve{Request: same.ID, Sealed: signed}))
	w.denied("signed")(w.do("admin2", api.Approve{Request: first.ID, Sealed: signed}))
	same.Subjects["read in:a"] = string(api.DigestOf([]byte("another file")))
	w.denied("signed")(w.do("rev", api.Approve{Request: same.ID, Sealed: w.sign("rev", same)}))

	w.allowed(w.do("rev", api.Approve{Request: first.ID, Sealed: signed}))
	await[record.Request](w, record.KindRequest, first.ID, record.Granted)
	w.denied("open")(w.do("rev", api.Approve{Request: first.ID, Sealed: signed}))

	// Nor can other arguments, or other files, ride on the dry run that was shown.
	var planned api.Submit
	must(0, api.Unmarshal(first.Asked.Body, &planned))
	other := planned
	other.Calls = copying("out:b").Calls
	w.denied("plan")(w.do("admin", other))
	other = planned
	other.Replace = map[api.Path]api.Digest{"out:a": api.DigestOf(nil)}
	w.denied("plan")(w.do("admin", other))
}

func TestAChangedContractVoidsWhatWasAskedAndApproved(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	held := w.held(p.ask("admin", copying("out:a")))
	queued := p.queue("out:b")
	contract, _ := contracts.Find("file.copy")
	contract.TimeLimit++
	w.allowed(w.do("admin", api.AddCapability{Contract: contract}))

	p.pilot("file.copy") // its smoke overtakes the queued write, which may not start
	w.denied("plan")(w.approve("admin2", held.Request))
	await[record.Request](w, record.KindRequest, held.Request, record.Denied)
	if p.poll(true).Offer != nil || !strings.Contains(w.operation(queued, record.Queued).WaitsFor, "file.copy") {
		t.Error("work approved for one contract would start under another")
	}
}

func TestOneSignatureCoversABatch(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	var batch []user.Held
	for _, dest := range []string{"out:a", "out:b", "out:c"} {
		batch = append(batch, must(w.as("admin2").Held(t.Context(), w.held(p.ask("admin", copying(dest))).Request)))
	}
	approvals := map[api.Digest]bool{}
	for _, d := range must(w.as("admin2").Approve(t.Context(), batch...)) {
		approvals[w.operation(w.allowed(d, nil).ID, record.Queued).Approvals[0]] = true
	}
	if len(approvals) != 1 {
		t.Errorf("%d signatures", len(approvals))
	}
}

func TestApprovalsLapse(t *testing.T) {
	w := newWorld(t, setup{files: twoApprovers})
	p := w.puppet("ws").pilot("file.copy")
	if d := w.held(p.ask("admin", copying("out:a"))); !strings.Contains(d.Unmet[1].Detail, "nobody") {
		t.Errorf("a hold that nobody could satisfy says %+v", d.Unmet)
	}
	for name, lapse := range map[string]func(){
		"expired": func() { w.pass(25 * time.Hour) },
		"retired": func() { w.allowed(w.do("admin", api.RetirePrincipal{Name: "retired"})) },
		"revoked": func() { w.allowed(w.do("admin", api.RevokeKey{Principal: "revoked"})) },
		"rotated": func() { w.allowed(w.as("rotated").Rotate(t.Context(), seal.Ed25519)) },
	} {
		w.add(name, "reviewer")
		w.add(name+"2", "reviewer")
		id := w.held(p.ask("admin", copying("out:"+name))).Request
		w.held(w.approve(name, id))
		w.held(w.approve(name, id)) // twice is still one person
		lapse()
		w.held(w.approve("admin2", id))
		w.allowed(w.approve(name+"2", id))
		w.allowed(p.finish(p.take())) // what did not count does not stand in its way
	}
}

func TestSeparationComparesPersons(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	for name, role := range map[string]string{"ada": "operator", "ada-reviews": "reviewer"} {
		invite := invitation(name, role)
		invite.Email = map[string]string{"operator": "Ada@Example.com", "reviewer": "ada@example.com"}[role]
		w.allowed(w.join(w.invite(invite), ""))
	}
	w.denied("approver")(w.approve("ada-reviews", w.held(p.ask("ada", copying("out:a"))).Request))

	w.add("claude", "assistant")
	id := w.held(p.ask("claude", copying("out:b"))).Request
	w.denied("permitted")(w.approve("claude", id))
	w.denied("approver")(w.approve("admin", id)) // its sponsor
	w.allowed(w.do("admin", api.RetirePrincipal{Name: "claude"}))
	w.denied("permitted")(w.approve("admin2", id))
}

func TestRejectionAndExpiry(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("ws").pilot("file.copy")
	rejected, forgotten := w.held(p.ask("admin", copying("out:a"))).Request, w.held(p.ask("admin", copying("out:b"))).Request
	w.denied("permitted")(w.do("auditor", api.Reject{Request: rejected}))
	d := w.allowed(w.do("admin2", api.Reject{Request: rejected, Reason: "a private matter"}))
	entry := must(api.Marshal(must(w.as("auditor").Explain(t.Context(), d.Index)).Entry))
	if reason := must(w.as("admin").Held(t.Context(), rejected)).Reason; reason != "a private matter" || strings.Contains(string(entry), reason) {
		t.Errorf("the reason is %q, and the entry %s", reason, entry)
	}
	w.denied("open")(w.approve("admin2", rejected))

	w.restart()
	w.pass(8 * 24 * time.Hour)
	await[record.Request](w, record.KindRequest, forgotten, record.Expired)
	w.denied("open")(w.approve("admin2", forgotten))
}

func TestSoloTakesOnesOwnSignature(t *testing.T) {
	w := newWorld(t, setup{profile: "solo"})
	w.denied("smoke")(w.do("admin", api.QualifyCapability{Name: "file.copy"}))
	p := w.puppet("ws").pilot("file.copy")
	if op := w.operation(w.allowed(p.ask("admin", copying("out:new"))).ID, record.Queued); len(op.Approvals) != 1 {
		t.Errorf("approvals: %v", op.Approvals)
	}
	p.files["out:precious"] = api.DigestOf([]byte("work"))
	w.allowed(w.approve("admin", w.held(p.ask("admin", copying("out:precious"))).Request))
	if profile := w.verify().Profile; profile != "solo" || must(w.as("admin").Status(t.Context())).Profile != profile {
		t.Errorf("the report says %q", profile)
	}
}

func TestAPlaneCannotHaveSomethingElseSigned(t *testing.T) {
	w := newWorld(t, setup{})
	_, others, err := w.as("admin").Invite(t.Context(), invitation("mallory", "admin"))
	_, own, ownErr := w.as("admin2").Invite(t.Context(), invitation("carol", "admin"))
	for _, bait := range []api.Decision{w.held(others, err), w.held(own, ownErr)} {
		var approvals atomic.Int64
		liar := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			path, token := r.URL.Path, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
			if strings.Contains(path, "/records/request/") {
				path = "/v1/workspaces/default/records/request/" + bait.Request
			}
			if strings.HasSuffix(path, "request.approve") {
				approvals.Add(1)
			}
			reply := string(must(api.Marshal(bait)))
			if r.Method == http.MethodGet {
				_, reply = w.send(r.Method, path, token, "")
			}
			must(io.WriteString(out, strings.Replace(reply, `"own":false`, `"own":true`, 1)))
		}))
		defer liar.Close()
		victim := must(w.home.Open("admin2", api.Default, liar.URL))
		_, d, err := victim.Invite(t.Context(), invitation("dave", "admin"))
		if _, swapErr := victim.Held(t.Context(), "ranother"); approvals.Load() != 0 || swapErr == nil {
			t.Fatalf("%d approvals were signed; a swapped request gave %v", approvals.Load(), swapErr)
		}
		w.held(d, err)
	}
}

func TestAnyActionCanBeHeld(t *testing.T) {
	w := newWorld(t, setup{files: engine.Files{"fabric/token/create/held.rego": `package fabric.token.create

import data.lib.approval

requires["second"] := {"says": "a second admin agrees", "waits_for": "admin"}

met contains "second" if approval.given(1, ["admin"], {})
`}})
	secret := api.ServiceTokenPrefix + "x"
	d := w.held(w.do("admin", api.CreateToken{Service: "ci", Hash: api.DigestOf([]byte(secret)), Lifetime: 60}))
	w.refused(http.StatusUnauthorized, "no such")(w.bearer(secret, api.Default).Do(t.Context(), hashing("in:a")))
	w.allowed(w.approve("admin2", d.Request))
	w.denied("capability")(w.bearer(secret, api.Default).Do(t.Context(), hashing("in:a")))
}
