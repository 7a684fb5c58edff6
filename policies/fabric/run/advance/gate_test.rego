package fabric.run.advance_test

import data.lib.check
import data.lib.fixture

advances(node, outcome) := fixture.decides(fixture.plane, {
	"request": {"run": "run-1", "round": 0, "node": "next", "outcome": outcome, "last": -1},
	"records": {"run": fixture.attended_run, "graph": object.filter(fixture.thumbs, {"id", "version", "seal"})},
	"evidence": {"graph": [fixture.thumbs_sealed([object.union(plain, node)])]},
})

plain := {"name": "next", "kind": "join", "needs": ["ok"], "any": false, "when": [], "each": []}

allowed := object.union(advances({"kind": "call"}, "succeeded"), {
	"request": {"last": 0},
	"records": {
		"step": {"id": "run-1/next/0", "version": 41, "operation": "op-1"},
		"operation": {"id": "op-1", "version": 42, "state": "succeeded"},
	},
})

asking := object.union(advances({"kind": "approval", "asks": "Go?"}, "succeeded"), {"request": {"asks": "Go?"}})

approved := fixture.lean(fixture.approved(asking, fixture.rae, {
	"thumbs@1": fixture.thumbs.digest,
	"inputs": fixture.digest("inputs"),
}))

waits(seconds) := advances({"kind": "wait", "wait": seconds}, "succeeded")

# One branch was taken, and the other was not.
joins(first, outcome) := object.union(
	advances({"needs": ["ok", "other"], "any": first}, outcome),
	{"records": {"run": {"nodes": {"other": fixture.node_end("skipped")}}}},
)

# A replan has kept the call ok, and reopened the approval before it.
reopened := json.patch(allowed, check.patch({
	"records.run.plan": fixture.plan_pin,
	"evidence.graph.0.predicate.graph.nodes": [
		object.union(plain, {"kind": "call"}),
		{"name": "ok", "needs": ["asked"]}, {"name": "asked", "needs": []},
	],
}))

cases := object.union(review_cases, {
	"before an approval that a replan reopened": {"unmet": ["outcome"], "from": reopened},
	"after it": {"unmet": [], "from": reopened, "records.run.nodes.asked": fixture.node_end("succeeded")},
	"a call": {"unmet": [], "expect": {
		"run.nodes": {"ok": fixture.node_end("succeeded"), "next": {"state": "succeeded", "at": fixture.at(0)}},
		"run.failure": check.gone, "run.state": "running",
	}},
	"a call that is unknown": {"unmet": ["outcome"], "records.operation.state": "unknown"},
	"another step's operation": {"unmet": ["outcome"], "records.step.operation": "op-9"},
	"another node's step": {"unmet": ["outcome"], "records.step.id": "run-1/ok/0"},
	"a call that never ran": {"unmet": ["outcome"], "from": advances({"kind": "call"}, "succeeded")},
	"an empty list": {"unmet": [], "from": advances({"kind": "call", "each": ["inputs", "all"]}, "succeeded")},
	"before what it needs": {"unmet": ["outcome"], "records.run.nodes": {}},
	"after a failure": {"unmet": ["outcome"], "records.run.nodes.ok.state": "failed"},
	"ended before": {"unmet": ["outcome"], "records.run.nodes.next": fixture.node_end("failed")},
	"a failure": {
		"unmet": [], "from": advances({}, "failed"),
		"expect": {"run.failure": fixture.digest("req-1"), "run.nodes.next.state": "failed"},
	},
	"a second failure": {
		"unmet": [], "from": advances({}, "failed"), "records.run.failure": fixture.digest("first"),
		"expect": {"run.failure": fixture.digest("first")},
	},
	"a failure, once its graph is revoked": {
		"unmet": [], "from": advances({}, "failed"),
		"evidence.graph.0.admission.state": "revoked",
	},
	"a success called a failure": {"unmet": ["outcome"], "from": advances({}, "failed"), "request.node": "ok"},
	"a condition fails": {"unmet": [], "from": advances({"when": [{"operator": "=="}]}, "skipped")},
	"an approval is skipped": {"unmet": ["outcome"], "from": advances({"kind": "approval"}, "skipped")},
	"a join of any": {"unmet": [], "from": joins(true, "succeeded")},
	"a join of any is skipped": {"unmet": ["outcome"], "from": joins(true, "skipped")},
	"a join of none is skipped": {"unmet": [], "from": joins(true, "skipped"), "records.run.nodes.ok.state": "skipped"},
	"a join of all": {"unmet": ["outcome"], "from": joins(false, "succeeded")},
	"a join of all is skipped": {"unmet": [], "from": joins(false, "skipped")},
	"a check": {"unmet": [], "from": advances({"kind": "check"}, "succeeded")},
	"a check is skipped": {"unmet": ["outcome"], "from": advances({"kind": "check"}, "skipped")},
	"a wait": {"unmet": [], "from": waits(60)},
	"a wait with time left": {"unmet": ["outcome"], "from": waits(61)},
	"a dry run does not wait": {"unmet": [], "from": waits(61), "records.run.mode": "dry_run"},
	"an approval": {
		"unmet": [], "from": approved,
		"expect": {"run.rests": [fixture.digest("graph"), fixture.digest("approval")]},
	},
	"before its approval": {"unmet": ["approval"], "from": asking},
	"approved by who started it": {"unmet": ["approval"], "solo": [], "from": approved, "records.run.person": "rae"},
	"approved for other inputs": {"unmet": ["approval"], "from": approved, "records.run.inputs": fixture.digest("x")},
	"another question": {"unmet": ["outcome"], "from": approved, "request.asks": "Stay?"},
	"a dry run needs no approval": {"unmet": [], "from": asking, "records.run.mode": "dry_run"},
	"a stopped run": {"unmet": ["running"], "records.run.state": "stopped"},
	"an earlier round": {"unmet": ["running"], "records.run.round": 1},
	"nothing is written": {"unmet": ["record"], "writes": {}},
})

test_gate[name] if {
	some name, case in cases
	check.passes("run.advance", allowed, case)
}

legitimate := [
	["*", "/evidence/graph/0/predicate/graph/nodes/?/needs/? removed", "in that graph, the node does not need it"],
	["a success called a failure", "/records/run/nodes/ok removed", "it has then not ended"],
]
