package fabric.agent.report_test

import data.lib.check
import data.lib.fixture

reports(health) := fixture.asks(fixture.station, {
	"request": {"evidence": {"digest": fixture.digest("report")}},
	"records": {"agent": fixture.agent},
	"evidence": {"report": [fixture.signed("report", fixture.station, {"health": health})]},
	"writes": {"agent": object.union(fixture.agent, health)},
})

allowed := reports(fixture.health)

offers(names) := reports(object.union(fixture.health, {"roots": [root(name) | some name in names]}))

root(name) := {"name": name, "writable": true, "shared": false}

many := [sprintf("r%d", [n]) | some n in numbers.range(0, data.limits.roots)]

cases := {
	"its own health": {"unmet": []},
	"for the first time": {"unmet": [], "records.agent": fixture.absent("station"), "writes.agent.version": 0},
	"another's record": {"unmet": ["signed"], "both.agent.id": "laptop"},
	"another's signature": {"unmet": ["signed"], "evidence.report.0.signer.id": "laptop"},
	"a revoked key": {"unmet": ["signed"], "evidence.report.0.key.state": "revoked"},
	"more than was signed": {"unmet": ["signed"], "writes.agent.roots.0.writable": true},
	"one name twice": {"unmet": ["roots"], "from": offers(["art", "art"])},
	"a name with a colon": {"unmet": ["roots"], "from": offers(["laptop:art"])},
	"too many roots": {"unmet": ["roots"], "from": offers(many)},
}

test_gate[name] if {
	some name, case in cases
	check.passes("agent.report", allowed, case)
}

planes_word := [
	["*", "/writes/agent/digest=*", "Rego has no RFC 8785; only what the plane observes is compared with it"],
]
