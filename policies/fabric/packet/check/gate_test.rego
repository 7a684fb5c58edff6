package fabric.packet.check_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_alone(fixture.runner, {
	"request": {"packet": "req-0", "evidence": {"digest": fixture.digest("tests")}},
	"records": {"packet": fixture.packet("governed", fixture.checkout, ["lint"])},
	"evidence": {"check": [object.union(
		object.remove(fixture.pass("tests"), {"admission"}),
		{"admission": fixture.absent(fixture.digest("tests"))},
	)]},
})

added := {"packet": fixture.packet("governed", fixture.checkout, ["lint", "tests"])}

bot := fixture.principal("bot", "service")

cases := fixture.once({
	"a pass": {"unmet": [], "expect": added},
	"a failure, over a pass": {
		"unmet": [], "records.packet.checks.tests": fixture.digest("older"),
		"evidence.check.0.predicate.passed": false, "expect": added,
	},
	"of another revision": {"unmet": ["result"], "evidence.check.0.predicate.checkout": fixture.edited},
	"a check that the profile lacks": {"unmet": ["packet"], "evidence.check.0.predicate.check": "vibes"},
	"another packet": {"unmet": ["packet"], "request.packet": "req-9"},
	"never opened": {"unmet": ["packet", "record"], "records.packet": fixture.absent("req-0")},
	"another signed it": {"unmet": ["signer"], "principal.id": "other"},
	"by a role that is not trusted": {"unmet": ["signer"], "principal": bot, "evidence.check.0.signer": bot},
	"with a key that was rotated": {"unmet": ["signer"], "evidence.check.0.key.state": "rotated"},
	"a second time": {"unmet": ["result"], "evidence.check.0": fixture.pass("tests")},
	"for another packet": {"unmet": ["result"], "evidence.check.0.predicate.packet": "req-9"},
	"of another repository": {"unmet": ["result"], "evidence.check.0.predicate.checkout.repository": "site"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("packet.check", allowed, case)
}
