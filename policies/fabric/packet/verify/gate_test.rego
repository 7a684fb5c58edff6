package fabric.packet.verify_test

import data.lib.check
import data.lib.fixture

allowed := by(fixture.rae)

by(who) := fixture.asks_alone(who, {
	"request": {"packet": "req-0", "evidence": {"digest": fixture.digest("verification")}},
	"records": {"packet": fixture.tested},
	"evidence": {
		"check": [fixture.pass("tests")],
		"verification": [fixture.signed("verification", who, fixture.verification)],
	},
})

cases := fixture.once({
	"a reviewer": {
		"unmet": [],
		"expect": {"packet": object.union(fixture.tested, {"verification": fixture.digest("verification")})},
	},
	"as it was before": {"unmet": ["exact"], "records.packet.digest": fixture.digest("later")},
	"for another packet": {"unmet": ["exact"], "evidence.verification.0.predicate.packet": "req-9"},
	"another signed it": {"unmet": ["exact"], "principal": fixture.bob},
	"with a key that was rotated": {"unmet": ["exact"], "evidence.verification.0.key.state": "rotated"},
	"never opened": {"unmet": ["exact", "record"], "records.packet": fixture.absent("req-0"), "evidence.check": []},
	"a check is missing": {"unmet": ["complete"], "evidence.check": check.gone, "records.packet.checks": {}},
	"a check failed": {"unmet": ["complete"], "evidence.check.0.predicate.passed": false},
	"its author's sponsor": {"unmet": ["independent"], "from": by(fixture.ann)},
	"its author's sponsor, who is alone": {"unmet": ["independent"], "profile": "solo", "from": by(fixture.ann)},
	"whoever ran a check": {"unmet": ["independent"], "from": by(fixture.runner)},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("packet.verify", allowed, case)
}

test_names_the_blockers if {
	asked := json.patch(allowed, check.patch({"records.packet.profile": "governed"}))
	check.ask("packet.verify", "detail", asked, "team").complete == "build missing, lint missing"
}
