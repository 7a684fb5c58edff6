package fabric.procedure.observe_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.plane, {
	"request": {
		"source": fixture.sop_address, "version": fixture.sop.version,
		"seal": {"digest": fixture.digest("observation")},
	},
	"records": {"procedure": object.union(fixture.sop, {"seal": fixture.digest("earlier")})},
	"evidence": {"observation": [fixture.sop_seen]},
})

silent := json.remove(allowed, ["evidence/observation/0/predicate/digest"])

first(asked) := json.patch(asked, check.patch({
	"request.version": 0,
	"records.procedure": fixture.absent(fixture.sop.id),
}))

# From a state that it has had for so many seconds to another, leaving this epoch.
moves(asked, [before, seconds], after, epoch) := {
	"unmet": [], "from": asked,
	"records.procedure.state": before, "records.procedure.since": fixture.at(0 - seconds),
	"expect": {
		"procedure.state": after, "procedure.digest": fixture.sop.digest, "workspace.epoch": epoch,
		"procedure.since": fixture.at({true: 0 - seconds, false: 0}[before == after]),
	},
}

grace := fixture.shipped.limits.drift.grace

cases := {
	"the first sight": {"unmet": [], "from": first(allowed), "expect": {
		"procedure": object.union(fixture.sop, {"version": 0, "since": fixture.at(0)}),
		"workspace": check.gone,
	}},
	"never seen": {
		"unmet": [], "from": first(silent),
		"expect": {"procedure.state": "unreachable", "procedure.digest": check.gone, "workspace": check.gone},
	},
	"other text": {
		"unmet": [], "records.procedure.digest": fixture.digest("old text"),
		"expect": {"procedure.digest": fixture.sop.digest, "workspace.epoch": 4},
	},
	"the same text": moves(allowed, ["reachable", 5], "reachable", check.gone),
	"no answer": moves(silent, ["reachable", grace], "unreachable", check.gone),
	"within the grace period": moves(silent, ["unreachable", grace - 1], "unreachable", check.gone),
	"past the grace period": moves(silent, ["unreachable", grace], "lost", 4),
	"still lost": moves(silent, ["lost", 5], "lost", check.gone),
	"back in time": moves(allowed, ["unreachable", 5], "reachable", check.gone),
	"back at last": moves(allowed, ["lost", 5], "reachable", 4),
	"a host that is not named": {"unmet": ["seen"], "evidence.observation.0.predicate.hosts": ["wiki.example"]},
	"an old fetch": {
		"unmet": ["seen"],
		"evidence.observation.0.predicate.time": fixture.at(0 - fixture.shipped.limits.drift.fetch),
	},
	"another address": {"unmet": ["seen"], "request.source": "https://wiki.example/8"},
	"another record": {"unmet": ["seen"], "records.procedure.id": "other"},
	"changed since": {"unmet": ["seen"], "request.version": 3},
	"not the plane's seal": {"unmet": ["seen", "record"], "evidence.observation.0.signer.type": "service"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("procedure.observe", allowed, case)
}

met_by(asked) := check.ask("procedure.observe", "met", asked, "team")

test_every_host_must_be_named if {
	asked := json.patch(allowed, check.patch({"evidence.observation.0.predicate.hosts": ["a.example", "b.example"]}))
	"seen" in met_by(asked) with fixture.shipped.sources.hosts as ["A.example", "b.example"]
	not "seen" in met_by(asked) with fixture.shipped.sources.hosts as ["a.example", "b.example:8443"]
}

legitimate := [[
	"a host that is not named", "/evidence/observation/0/predicate/hosts/0 removed",
	"a fetch that was refused goes to no host",
]]
