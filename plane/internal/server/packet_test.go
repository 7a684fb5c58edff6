package server_test

import (
	"crypto/rand"
	"fmt"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A packet is one that coder has opened.
type packet struct {
	*world
	id string
}

func (p packet) result(by, check, state string, passed bool) api.CheckPacket {
	return api.CheckPacket{Packet: p.id, Sealed: p.seal(by, record.CheckResult{
		Scope: p.scope(), Packet: p.id, Check: check, Checkout: checkout(state), Command: api.DigestOf(nil), Passed: passed, Salt: rand.Text(),
	})}
}

func (p packet) sign(by string, digest api.Digest) (api.Decision, error) {
	return p.do(by, api.VerifyPacket{Packet: p.id, Sealed: p.seal(by, record.Verification{Scope: p.scope(), Packet: p.id, Digest: digest, Salt: rand.Text()})})
}

// stands judges it on a checkout, and returns its digest.
func (p packet) stands(state, want string) api.Digest {
	p.Helper()
	var s api.PacketStatus
	must(0, api.Unmarshal(p.allowed(p.do("coder", api.JudgePacket{Packet: p.id, Checkout: new(checkout(state))})).Output, &s))
	if got := fmt.Sprint(s.Statuses[len(s.Statuses)-1], " ", s.Blockers); got != want {
		p.Fatalf("got %s, want %s", got, want)
	}
	return s.Digest
}

func TestPacket(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("coder", "assistant")
	w.add("other", "assistant")
	w.add("ci", "attestor")
	w.add("bot", "service")
	w.denied("profile")(w.do("coder", api.RecordPacket{Profile: "easy", Checkout: checkout("1")}))
	p := packet{w, w.allowed(w.do("coder", api.RecordPacket{Profile: "governed", Checkout: checkout("1")})).ID}
	w.denied("packet")(w.do("coder", api.RecordPacket{Packet: p.id, Profile: "tracked", Checkout: checkout("1")}))
	w.denied("packet")(w.do("other", api.RecordPacket{Packet: p.id, Profile: "governed", Checkout: checkout("2")}))
	w.denied("permitted")(w.do("other", api.JudgePacket{Packet: p.id}))
	bare := p.stands("1", "Fabric Recorded [{build missing} {lint missing} {tests missing}]")
	w.denied("complete")(p.sign(w.second, bare))

	w.denied("permitted")(w.do("coder", p.result("coder", "tests", "1", true)))
	w.denied("signer")(w.do("bot", p.result("bot", "tests", "1", true)))
	w.denied("signer")(w.do("ci", p.result("coder", "tests", "1", true)))
	w.denied("packet")(w.do("ci", p.result("ci", "vibes", "1", true)))
	pass := p.result("ci", "tests", "1", true)
	for _, result := range []api.CheckPacket{p.result("ci", "build", "1", true), pass, p.result("ci", "tests", "1", false)} {
		w.allowed(w.do("ci", result))
	}
	w.denied("result")(w.do("ci", pass))
	w.denied("result")(w.do("ci", p.result("ci", "build", "0", false)))
	p.stands("1", "Fabric Recorded [{lint missing} {tests failed}]")
	lint := p.result("ci", "lint", "1", true)
	w.allowed(w.do("ci", lint))
	w.allowed(w.do("ci", p.result("ci", "tests", "1", true)))
	complete := p.stands("1", "Evidence Complete [{verification missing}]")

	if _, err := w.misled(w.second, "shop", "site").Packet(t.Context(), p.id); err == nil {
		t.Error("a verifier was shown another packet than its digest covers")
	}
	w.denied("permitted")(p.sign("coder", complete))
	w.denied("independent")(p.sign("admin", complete)) // the sponsor
	w.denied("permitted")(p.sign("ci", complete))
	w.denied("exact")(p.sign(w.second, bare))
	w.allowed(p.sign(w.second, complete))
	p.stands("1", "Fabric Verified []")

	p.stands("2", "Fabric Recorded [{revision stale}]")
	w.allowed(w.do("coder", api.RecordPacket{Packet: p.id, Profile: "governed", Checkout: checkout("2")}))
	p.stands("2", "Fabric Recorded [{build stale} {lint stale} {tests stale}]")
	w.allowed(w.do("coder", api.RecordPacket{Packet: p.id, Profile: "governed", Checkout: checkout("1")}))
	p.stands("1", "Fabric Verified []")
	w.allowed(w.do("ci", p.result("ci", "build", "1", true)))
	p.stands("1", "Evidence Complete [{verification stale}]")
	w.grant(api.RevokeEvidence{Evidence: lint.Evidence.Digest, Reason: "a broken runner"})
	p.stands("1", "Fabric Recorded [{lint revoked}]")
	w.pass(8 * 24 * time.Hour)
	p.stands("1", "Fabric Recorded [{build stale} {lint revoked} {tests stale}]")
}
