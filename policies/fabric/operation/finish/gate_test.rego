package fabric.operation.finish_test

import data.lib.check
import data.lib.fixture

ends(op, receipt, state) := fixture.asks(fixture.station, {
	"request": {"operation": op.id, "evidence": {"digest": fixture.digest("receipt")}},
	"records": {"operation": op, "roots": [fixture.locked | some _ in op.locked]},
	"evidence": {"receipt": [object.union(
		fixture.signed("receipt", fixture.station, receipt),
		{"subjects": receipt.wrote},
	)]},
	"writes": {
		"operation": object.union(op, {"state": state, "locked": [], "receipt": fixture.digest("receipt")}),
		"roots": [fixture.unlocked | some _ in op.locked],
	},
})

allowed := ends(fixture.running, fixture.receipt, "succeeded")

bare(outcome) := {"operation": "op-1", "fence": 1, "agent": "station", "outcome": outcome, "wrote": {}, "checks": []}

write(outcome, state) := ends(fixture.running, bare(outcome), state)

lost := object.union(write("unknown", "unknown"), {"writes": {"operation": {"locked": ["station:out"]}, "roots": []}})

requeued(outcome) := json.remove(write(outcome, "queued"), ["writes/operation/receipt"])

read := ends(
	object.union(fixture.running, fixture.read),
	object.union(bare("succeeded"), {
		"mode": "live", "request": fixture.running.request,
		"contracts": [fixture.inspect.digest], "checks": fixture.receipt.checks,
	}),
	"succeeded",
)

# A smoke of a pilot, whose failing is as before and then as after.
smoke(outcome, state, [before, after]) := object.union(
	ends(object.union(fixture.running, fixture.smoke), object.union(fixture.smoke_receipt, {"outcome": outcome}), state),
	{
		"records": {"capability": object.union(fixture.resize, {"failing": before, "smoke": earlier})},
		"writes": {"capability": object.union(fixture.resize, {"failing": after, "smoke": {"outcome": outcome}})},
	},
)

earlier := {"receipt": fixture.digest("earlier")}

mended := smoke("succeeded", "succeeded", [true, false])

broken := smoke("failed", "failed", [false, true])

cases := {
	"a write": {"unmet": []},
	"a late receipt": {"unmet": [], "records.operation.state": "unknown"},
	"a read": {"unmet": [], "from": read},
	"a failure": {"unmet": [], "from": write("failed", "failed")},
	"a failure called a success": {"unmet": ["record"], "from": write("failed", "succeeded")},
	"not started, and offered again": {"unmet": [], "from": requeued("not_started")},
	"not started, and asked to stop": {
		"unmet": [], "from": write("not_started", "cancelled"),
		"both.operation.stop": true,
	},
	"unknown, and still locked": {"unmet": [], "from": lost},
	"unknown, and unlocked": {"unmet": ["record"], "from": write("unknown", "unknown")},
	"unknown, and offered again": {"unmet": ["record"], "from": requeued("unknown")},
	"finished before": {"unmet": ["lease"], "records.operation.state": "succeeded"},
	"an earlier lease": {"unmet": ["lease"], "both.operation.fence": 2},
	"another operation's receipt": {"unmet": ["lease"], "evidence.receipt.0.predicate.operation": "op-9"},
	"another operation": {"unmet": ["lease"], "request.operation": "op-9"},
	"another agent signed": {"unmet": ["signed"], "evidence.receipt.0.signer.id": "laptop"},
	"another agent's operation": {"unmet": ["signed"], "both.operation.agent": "laptop"},
	"a revoked key": {"unmet": ["signed"], "evidence.receipt.0.key.state": "revoked"},
	"other arguments": {"unmet": ["success"], "evidence.receipt.0.predicate.request": fixture.digest("x")},
	"another contract": {"unmet": ["success"], "evidence.receipt.0.predicate.contracts": [fixture.digest("x")]},
	"only a dry run": {"unmet": ["success"], "evidence.receipt.0.predicate.mode": "dry_run"},
	"another file": {"unmet": ["success"], "both.operation.targets.0.path": "out:b.png"},
	"a file that is no subject": {"unmet": ["success"], "evidence.receipt.0.subjects": {}},
	"a write that was not read back": {"unmet": ["success"], "evidence.receipt.0.predicate.checks": []},
	"a failed check": {"unmet": ["success"], "evidence.receipt.0.predicate.checks.0.passed": false},
	"a read's failed check": {"unmet": ["success"], "from": read, "evidence.receipt.0.predicate.checks.0.passed": false},
	"another's lock goes too": {"unmet": ["record"], "writes.roots.0.locks": []},
	"a smoke passes": {"unmet": [], "from": mended},
	"a smoke fails": {"unmet": [], "from": broken},
	"a skip changes nothing": {"unmet": [], "from": smoke("skipped", "failed", [true, true])},
	"a skip mends": {"unmet": ["record"], "from": smoke("skipped", "failed", [true, false])},
	"a smoke with no checks mends": {"unmet": ["record"], "from": mended, "evidence.receipt.0.predicate.checks": []},
	"a candidate's smoke with no checks": {
		"unmet": [], "from": mended,
		"evidence.receipt.0.predicate.checks": [], "both.capability.state": "candidate",
	},
	"a failed smoke is left out": {"unmet": ["record"], "from": broken, "writes.capability": check.gone},
	"a smoke of an earlier contract": {
		"unmet": [], "from": broken,
		"records.capability.digest": fixture.digest("x"), "writes.capability": check.gone,
	},
	"it counts for the new one": {"unmet": ["record"], "from": mended, "both.capability.digest": fixture.digest("x")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.finish", allowed, case)
}

legitimate := [
	["another's lock goes too", "/records/roots/0/locks/0 removed", "there was then no other lock"],
	["a read's failed check", "/evidence/receipt/0/predicate/checks/0 removed", "a read need have no checks"],
	["it counts for the new one", "/writes/capability removed", "it then counts for nothing, as it should"],
]
