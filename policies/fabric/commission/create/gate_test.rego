package fabric.commission.create_test

import data.lib.check
import data.lib.fixture

creates(fields) := fixture.decides(fixture.ann, {
	"request": {"commission": object.union(fixture.nightly_scope, fields), "seal": {"digest": fixture.digest("charter")}},
	"records": {"commission": fixture.absent("nightly"), "graph": fixture.thumbs, "capabilities": [fixture.pinned]},
	"evidence": {"charter": [fixture.plane_seal("charter", {"commission": object.union(fixture.nightly_scope, fields)})]},
})

following(fields) := object.union(creates(object.union(fields, {"procedure": fixture.sop_address})), {
	"records": {"procedure": fixture.sop},
	"evidence": {"observation": [fixture.sop_seen]},
})

granted(fields) := fixture.lean(fixture.approved(following(fields), fixture.bob, {
	"thumbs@1": fixture.thumbs.digest,
	fixture.sop_address: fixture.sop.digest,
}))

allowed := granted({})

unwritten := fixture.lean(fixture.approved(creates({}), fixture.bob, {"thumbs@1": fixture.thumbs.digest}))

cases := {
	"approved": {"unmet": [], "expect": {"commission": {
		"id": "nightly", "version": 0, "state": "active", "seal": fixture.digest("charter"), "requester": "ann",
		"graph": fixture.pin(fixture.thumbs), "procedure": fixture.pin(fixture.sop),
		"runs": 10, "used": 0, "expires": fixture.at(fixture.day), "triggered": false,
		"slot": fixture.at(0), "scheduled": "",
		"epoch": 3, "causes": [], "since": fixture.at(0),
		"rests": sort([fixture.digest(name) | some name in ["charter", "observation", "approval"]]),
	}}},
	"with a schedule": {"unmet": [], "from": granted({"schedule": "@every 1h"}), "expect": {"commission.triggered": true}},
	"in place of a revoked one": {
		"unmet": [], "records.commission": object.union(fixture.nightly, {"state": "revoked"}),
		"expect": {"commission.state": "active", "commission.used": 0, "commission.scheduled": ""},
	},
	"in place of a suspended one": {
		"unmet": ["name"],
		"records.commission": {"id": "nightly", "version": 35, "state": "suspended"},
	},
	"an unpublished graph": {"unmet": ["graph"], "records.graph.state": "certified"},
	"an unchecked graph": {"unmet": ["graph"], "records.graph.epoch": 2},
	"no such graph": {"unmet": ["graph"], "from": following({}), "records.graph": fixture.absent("thumbs@1")},
	"a pilot": {"unmet": ["capabilities"], "records.capabilities.0.state": "pilot"},
	"too many runs": {"unmet": ["limits"], "from": granted({"runs": fixture.shipped.limits.commission.runs + 1})},
	"for too long": {
		"unmet": ["limits"],
		"from": granted({"expires": fixture.at(fixture.shipped.limits.commission.lifetime + 1)}),
	},
	"over already": {"unmet": ["limits"], "from": granted({"expires": fixture.at(0)})},
	"a query, and no Jira": {"unmet": ["query"], "from": granted({"query": "project = ART"})},
	"no procedure": {
		"unmet": ["procedure"], "solo": [], "from": unwritten,
		"expect": {"commission.procedure": check.gone},
	},
	"a procedure at a URL": {"unmet": ["procedure"], "solo": [], "evidence.observation.0.predicate.kind": "url"},
	"an unreachable procedure": {
		"unmet": ["procedure"],
		"records.procedure.state": "unreachable", "evidence.observation.0.predicate.problem": "it answered 404",
	},
	"another page": {"unmet": ["procedure"], "evidence.observation.0.predicate.source": "https://wiki.example/8"},
	"approved for other text": {
		"unmet": ["approval"],
		"records.procedure.digest": fixture.digest("x"), "evidence.observation.0.predicate.digest": fixture.digest("x"),
	},
	"before its approval": {"unmet": ["approval"], "from": following({})},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "principal.person": "bob"},
	"a wider charter": {"unmet": ["record"], "evidence.charter.0.predicate.commission.write": ["out:."]},
}

test_gate[name] if {
	some name, case in cases
	check.passes("commission.create", allowed, case)
}
