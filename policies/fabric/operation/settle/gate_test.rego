package fabric.operation.settle_test

import data.lib.check
import data.lib.fixture

inspection := object.union_n([fixture.running, fixture.read, {
	"id": "op-2", "version": 30, "state": "succeeded",
	"sources": ["out:art"], "receipt": fixture.digest("receipt"),
}])

allowed := fixture.asks(fixture.oli, {
	"request": {"operation": "op-1", "inspection": "op-2", "outcome": "failed"},
	"records": {
		"operation": fixture.unknown, "roots": [fixture.locked], "inspection": inspection,
		"inspector": fixture.agent,
	},
	"evidence": {"receipt": [fixture.admitted("receipt", fixture.station, {"read": {}, "replaced": {}})]},
	"writes": {
		"operation": object.union(fixture.unknown, {"state": "failed", "locked": [], "settled_by": "oli"}),
		"roots": [fixture.unlocked],
	},
})

success := object.union(allowed, {"request": {"outcome": "succeeded"}, "writes": {"operation": {"state": "succeeded"}}})

shared := json.patch(allowed, check.patch({
	"both.operation.agent": "laptop",
	"both.roots.0.id": "*:out",
	"records.operation.locked": ["*:out"],
	"records.inspector.roots.1.shared": true,
}))

cases := {
	"a list of its folder": {"unmet": []},
	"a list of its root": {
		"unmet": [],
		"both.operation.targets.0.path": "out:A.png", "records.inspection.sources": ["out:."],
	},
	"a read of the file": {"unmet": [], "records.inspection.sources": ["out:art/A.png"]},
	"a dry run": {"unmet": [], "records.inspection.sources": [], "records.inspection.targets": fixture.queued.targets},
	"still running": {"unmet": ["unknown"], "records.operation.state": "running"},
	"no such operation": {"unmet": ["unknown"], "records.operation": fixture.absent("op-1"), "both.roots": []},
	"another operation": {"unmet": ["unknown"], "request.operation": "op-9"},
	"no such read": {"unmet": ["inspection"], "records.inspection": fixture.absent("op-2"), "evidence": {}},
	"another read": {"unmet": ["inspection"], "request.inspection": "op-9"},
	"a read begun earlier": {"unmet": ["inspection"], "records.inspection.deadline": fixture.at(-511)},
	"after the agent said unknown": {
		"unmet": [],
		"both.operation.deadline": fixture.at(600), "both.operation.receipt": fixture.digest("receipt"),
	},
	"on another agent that shares the root": {"unmet": [], "from": shared},
	"on another agent's own root": {"unmet": ["inspection"], "from": shared, "records.inspector.roots.1.shared": false},
	"a failed read": {"unmet": ["inspection"], "records.inspection.state": "failed"},
	"a read on another agent": {"unmet": ["inspection"], "records.inspection.agent": "laptop"},
	"a read of another folder": {"unmet": ["inspection"], "records.inspection.sources": ["out:."]},
	"a void receipt": {"unmet": ["inspection"], "evidence.receipt.0.key.state": "revoked"},
	"a success": {"unmet": [], "from": success, "evidence.receipt.0.predicate.read": fixture.receipt.wrote},
	"a success with no file": {"unmet": ["present"], "from": success},
	"to run again": {"unmet": ["present", "record"], "request.outcome": "queued", "writes.operation.state": "queued"},
	"another's lock goes too": {"unmet": ["record"], "writes.roots.0.locks": []},
	"another root": {"unmet": ["record"], "both.roots.0.id": "laptop:out"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.settle", allowed, case)
}

legitimate := [
	["another's lock goes too", "/records/roots/0/locks/0 removed", "there was then no other lock"],
]
