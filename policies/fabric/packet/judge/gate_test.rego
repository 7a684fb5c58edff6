package fabric.packet.judge_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.coder, {
	"request": {"packet": "req-0", "checkout": fixture.checkout},
	"records": {"packet": object.union(fixture.tested, {"verification": fixture.digest("verification")})},
	"evidence": {
		"check": [fixture.pass("tests")],
		"verification": [fixture.admitted("verification", fixture.rae, fixture.verification)],
	},
})

cases := fixture.once({
	"a packet": {"unmet": []},
	"another packet": {"unmet": ["packet"], "request.packet": "req-9"},
	"never opened": {"unmet": ["packet"], "records.packet": fixture.absent("req-0")},
})

statuses := ["Fabric Recorded", "Evidence Complete", "Fabric Verified"]

week := 7 * fixture.day

governed := {
	"records.packet": fixture.packet("governed", fixture.checkout, ["build", "lint", "tests"]),
	"evidence": {"check": [fixture.pass("build"), fixture.pass("lint"), fixture.pass("tests")]},
}

revoked_from(index) := object.union(fixture.key("runner", "runner"), {"state": "revoked", "void_from": index})

# How many statuses it has, its blockers as CHECK CAUSE, and the patch.
rows := {
	"verified": [3, [], {}],
	"on the checkout that it has": [3, [], {"request.checkout": check.gone}],
	"a result of almost a week ago": [3, [], {"evidence.check.0.admission.admitted": fixture.at(1 - week)}],
	"a key that was revoked afterwards": [3, [], {"evidence.check.0.key": revoked_from(20)}],
	"not verified": [2, ["verification missing"], {"records.packet.verification": check.gone}],
	"verified as it was before": [2, ["verification stale"], {"records.packet.digest": fixture.digest("later")}],
	"a revoked verification": [2, ["verification revoked"], {"evidence.verification.0.admission.state": "revoked"}],
	"three checks pass": [2, ["verification missing"], governed],
	"no result": [1, ["tests missing"], {"records.packet.checks": {}}],
	"a pass that is not the latest": [1, ["tests missing"], {"records.packet.checks.tests": fixture.digest("later")}],
	"a failure": [1, ["tests failed"], {"evidence.check.0.predicate.passed": false}],
	"another check's pass": [1, ["tests failed"], {"evidence.check.0.predicate.check": "lint"}],
	"another packet's pass": [1, ["tests failed"], {"evidence.check.0.predicate.packet": "req-9"}],
	"a pass of another revision": [1, ["tests stale"], {"evidence.check.0.predicate.checkout": fixture.edited}],
	"a pass of a week ago": [1, ["tests stale"], {"evidence.check.0.admission.admitted": fixture.at(0 - week)}],
	"a revoked pass": [1, ["tests revoked"], {"evidence.check.0.admission.state": "revoked"}],
	"a key whose revocation reaches it": [1, ["tests revoked"], {"evidence.check.0.key": revoked_from(19)}],
	"the checkout has changed": [1, ["revision stale"], {"request.checkout": fixture.edited}],
	"a profile that is gone": [1, ["profile missing"], {"records.packet.profile": "easy"}],
	"each blocker, in order": [1, ["revision stale", "build failed", "tests stale"], object.union(governed, {
		"request.checkout": fixture.edited, "evidence.check.0.predicate.passed": false,
		"evidence.check.2.predicate.checkout": fixture.edited,
	})],
}

# Each of these lacks one thing for a status, which no spoilt field may make up for.
near_misses[name] := {"input": json.patch(allowed, check.patch(patch)), "never": statuses[n]} if {
	some name, [n, blockers, patch] in rows
	count(blockers) == 1
	name != "three checks pass"
}

legitimate_output := [["the checkout has changed", "/request/checkout removed", "it is then judged as it was recorded"]]

test_gate[name] if {
	some name, case in cases
	check.passes("packet.judge", allowed, case)
}

test_statuses[name] if {
	some name, [n, blockers, patch] in rows
	asked := json.patch(allowed, check.patch(patch))
	check.shows("output", check.ask("packet.judge", "output", asked, "team"), {
		"statuses": array.slice(statuses, 0, n), "digest": asked.records.packet.digest, "receipt": 69,
		"blockers": [{"check": what, "cause": cause} | some b in blockers; [what, cause] := split(b, " ")],
	})
}

test_a_denial_has_no_statuses if {
	asked := json.patch(allowed, check.patch(cases["another packet"]))
	not check.ask("packet.judge", "output", asked, "team")
}

test_a_profile_without_checks_completes_nothing if {
	empty := json.patch(fixture.shipped, [{"op": "add", "path": "coding/packets/profiles/tracked/checks", "value": []}])
	output := check.ask("packet.judge", "output", allowed, "team") with fixture.shipped as empty
	output.statuses == ["Fabric Recorded"]
}
