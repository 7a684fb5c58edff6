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

many := [sprintf("r%d", [n]) | some n in numbers.range(0, fixture.shipped.limits.roots)]

# It reports these providers, and its builds are recorded so.
runs(offered, builds) := object.union(
	reports(object.union(fixture.health, {"providers": offered})),
	{"writes": {"agent": {"builds": builds}}},
)

provider(name, build) := {"name": name, "build": build, "healthy": true}

first := {"name": "1.0.0", "changed": false, "passed": []}

proved := {"name": "1.0.0", "changed": true, "passed": ["image.resize"]}

upgraded := runs([provider("image", "2.0.0")], {"image": {"name": "2.0.0", "changed": true}})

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
	"a root named handoff": {"unmet": ["roots"], "from": offers(["handoff"])},
	"a new provider": {"unmet": [], "from": runs([provider("file", "1.0.0")], {"file": first})},
	"the same build keeps its smokes": {"unmet": [], "both.agent.builds.image": proved},
	"a new build has none": {"unmet": [], "from": upgraded, "records.agent.builds.image": proved},
	"a new build as a first one": {"unmet": ["signed"], "from": upgraded, "writes.agent.builds.image.changed": false},
	"a provider that went away is remembered": {"unmet": [], "from": runs([], {})},
	"a provider that cannot work has no build": {
		"unmet": [],
		"from": runs([{"name": "image", "build": "", "healthy": false}], {}),
	},
	"one provider twice": {"unmet": ["roots"], "from": runs([provider("image", "1.0.0"), provider("image", "2.0.0")], {})},
	"a stop stays": {"unmet": [], "both.agent.stop": {"by": "oli", "at": fixture.at(-60)}},
	"a stop lifted": {"unmet": ["signed"], "records.agent.stop": {"by": "oli", "at": fixture.at(-60)}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("agent.report", allowed, case)
}

test_too_many_providers if {
	check.passes("agent.report", allowed, {"unmet": ["roots"]}) with fixture.shipped.limits.providers as 0
}

planes_word := [[
	"*", "/writes/agent/digest=*",
	"Rego has no RFC 8785; only what the plane observes is compared with it",
]]

legitimate := [["a new build as a first one", "/records/agent/builds/image removed", "it is then the first"]]
