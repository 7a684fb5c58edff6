package fabric.policy.activate_test

import data.lib.check
import data.lib.fixture

draft := fixture.digest("draft")

in_force := {
	"id": fixture.workspace.bundle, "version": 1, "state": "active",
	"since": fixture.at(-99), "requester": "plane",
}

preview := {
	"bundle": draft, "base": in_force.id, "time": fixture.at(-60), "overruns": [], "lock_out": "", "unrecoverable": "",
	"tests": {"passed": 3, "unchanged": 0, "failed": 0, "failures": []},
}

asked := fixture.asks_gate(fixture.ann, {
	"request": {"bundle": {"digest": draft}, "seal": {"digest": fixture.digest("preview")}},
	"records": {"policy": fixture.absent(draft), "previous": in_force},
	"evidence": {"preview": [fixture.signed("preview", fixture.plane, preview)]},
})

subjects := {"bundle": draft, "replaces": in_force.id, "preview": fixture.digest("preview")}

allowed := fixture.approved(asked, fixture.bob, subjects)

failing := object.union(preview.tests, {"failed": 1, "failures": ["a_test.rego:3: test_a"]})

seen(field, value) := {concat(".", ["evidence.preview.0.predicate", field]): value}

cases := {
	"approved": {"unmet": [], "expect": {
		"workspace.bundle": draft, "workspace.epoch": 4, "workspace.activated": 4,
		"previous.state": "retired", "policy.state": "active", "policy.previous": in_force.id,
	}},
	"a rollback": {"unmet": [], "records.policy": object.union(in_force, {"id": draft, "state": "retired"})},
	"not yet approved": {"unmet": ["approval"], "from": asked},
	"by the requester": {"unmet": ["approval"], "solo": [], "from": fixture.approved(asked, fixture.ann, subjects)},
	"by a reviewer": {"unmet": ["approval"], "from": fixture.approved(asked, fixture.rae, subjects)},
	"on another preview": {
		"unmet": ["approval"],
		"from": fixture.approved(asked, fixture.bob, object.union(subjects, {"preview": fixture.digest("x")})),
	},
	"the bundle in force": {"unmet": ["change"], "request.bundle.digest": in_force.id},
	"another bundle's preview": object.union({"unmet": ["preview"]}, seen("bundle", fixture.digest("x"))),
	"an old preview": object.union({"unmet": ["preview"]}, seen("time", fixture.at(-4 * fixture.day))),
	"overtaken by another activation": {
		"unmet": ["preview"],
		"records.workspace.bundle": fixture.digest("x"), "records.previous.id": fixture.digest("x"),
	},
	"a preview that an admin signed": {
		"unmet": ["preview", "tests", "in_time", "way_back", "recovery", "approval"],
		"evidence.preview.0.signer": fixture.ann,
	},
	"a failing test": object.union({"unmet": ["tests"]}, seen("tests", failing)),
	"tests that were not run": object.union({"unmet": ["tests"]}, seen("tests", check.gone)),
	"no tests": object.union({"unmet": ["tests"]}, seen("tests.passed", 0)),
	"a gate that loops": object.union({"unmet": ["in_time"]}, seen("overruns", ["operation.submit"])),
	"a lock-out": object.union({"unmet": ["way_back"]}, seen("lock_out", "nobody may ask")),
	"no recovery": object.union({"unmet": ["recovery"]}, seen("unrecoverable", "it would be denied")),
	"another bundle's record": {"unmet": ["record"], "records.policy.id": fixture.digest("x")},
	"no recall": {
		"unmet": ["record"],
		"from": check.proposed("policy.activate", allowed, "team"), "writes.workspace.epoch": 3,
	},
}

test_gate[name] if {
	some name, case in cases
	check.passes("policy.activate", allowed, case)
}
