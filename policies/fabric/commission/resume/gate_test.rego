package fabric.commission.resume_test

import data.lib.check
import data.lib.fixture

asked := fixture.decides(fixture.ann, {
	"request": {"name": "nightly"},
	"records": {
		"commission": object.union(fixture.nightly, {"state": "suspended", "causes": ["graph"], "epoch": 2}),
		"graph": fixture.thumbs, "capabilities": [fixture.pinned],
	},
	"evidence": {"charter": [fixture.plane_seal("charter", {"commission": object.filter(
		fixture.nightly_scope,
		{"name", "graph", "agents", "runs", "expires"},
	)})]},
})

subjects := {"nightly": fixture.nightly.seal, "suspended": fixture.nightly.since}

allowed := fixture.lean(fixture.approved(asked, fixture.bob, subjects))

edited := fixture.lean(fixture.approved(
	object.union(asked, {
		"records": {
			"commission": {"procedure": {"name": fixture.sop.id, "digest": fixture.digest("old text")}},
			"procedure": fixture.sop,
		},
		"evidence": {"observation": [fixture.sop_seen]},
	}),
	fixture.bob,
	object.union(subjects, {fixture.sop_address: fixture.sop.digest}),
))

cases := {
	"against the policy": {"unmet": ["policy"], "records.commission.causes": ["policy"]},
	"unchecked since an activation": {"unmet": ["policy"], "records.workspace.activated": 4},
	"approved": {"unmet": [], "expect": {
		"commission.state": "active", "commission.causes": [], "commission.epoch": 3, "commission.used": 2,
		"commission.slot": fixture.at(0), "commission.procedure": check.gone,
	}},
	"under its new text": {"unmet": [], "from": edited, "expect": {
		"commission.procedure": fixture.pin(fixture.sop),
		"commission.rests": sort([fixture.digest(name) | some name in ["charter", "observation", "approval"]]),
	}},
	"a revoked one": {"unmet": ["state"], "records.commission.state": "revoked"},
	"an expired one": {"unmet": ["state"], "records.commission.expires": fixture.at(0)},
	"no such commission": {"unmet": ["state"], "from": asked, "records.commission": fixture.absent("nightly")},
	"a suspended graph": {"unmet": ["graph"], "records.graph.state": "suspended", "records.graph.causes": ["evidence"]},
	"an unchecked graph": {"unmet": ["graph"], "records.graph.epoch": 2},
	"a pilot": {"unmet": ["capabilities"], "records.capabilities.0.state": "pilot"},
	"a revoked charter": {"unmet": ["charter"], "evidence.charter.0.admission.state": "revoked"},
	"a lost procedure": {"unmet": ["procedure"], "from": edited, "records.procedure.state": "lost"},
	"read before it was suspended": {
		"unmet": ["procedure"], "from": edited,
		"evidence.observation.0.predicate.time": fixture.at(-1 - fixture.day),
	},
	"edited again since": {
		"unmet": ["approval"], "from": edited,
		"records.procedure.digest": fixture.digest("x"), "evidence.observation.0.predicate.digest": fixture.digest("x"),
	},
	"suspended again since": {"unmet": ["approval"], "records.commission.since": fixture.at(-1)},
	"before its approval": {"unmet": ["approval"], "from": asked},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "principal.person": "bob"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

legitimate := [["against the policy", "/records/commission/causes/0 removed", "that was the cause"]]

test_gate[name] if {
	some name, case in cases
	check.passes("commission.resume", allowed, case)
}
