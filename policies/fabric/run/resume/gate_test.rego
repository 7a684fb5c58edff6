package fabric.run.resume_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {"run": "run-1"},
	"records": {
		"run": object.union(fixture.attended_run, {
			"state": "failed", "failure": fixture.digest("failure"),
			"nodes": {"resize": fixture.node_end("failed")},
		}),
		"graph": fixture.thumbs,
		"rests": fixture.grounds(fixture.attended_run).rests,
		"keys": fixture.grounds(fixture.attended_run).keys,
	},
})

commissioned := object.union(allowed, {
	"records": {"run": {"commission": fixture.commissioned_run.commission}, "commission": fixture.nightly},
	"evidence": {"charter": [fixture.nightly_charter]},
})

stopped := object.union(allowed, {"records": {"run": {"state": "stopped", "stop": fixture.emergency}}})

approved := fixture.lean(fixture.approved(stopped, fixture.bob, {
	"run": "run-1", "stopped by": "rae",
	"at": fixture.emergency.at,
}))

patched(asked, changes) := json.patch(asked, check.patch(changes))

replan(asked) := patched(
	object.union(asked, {"evidence": {
		"plan": [fixture.offered_seal],
		"inputs": [object.union(fixture.plane_seal("inputs", inputs), {"digest": fixture.digest("new inputs")})],
		"graph": [fixture.plane_seal("graph", {"graph": {"inputs": {"width": {}}, "nodes": nodes}})],
	}}),
	{
		"request.plan": "plan-1", "request.seal": {"digest": fixture.digest("new inputs")},
		"records.plan": object.union(fixture.offered, {"replaces": fixture.replaces(true)}),
		"records.replaced": {"id": "run-1", "version": 40},
		"records.next": object.filter(fixture.thumbs, {"id", "version", "state", "digest", "seal", "epoch"}),
		"records.run.nodes.copy": fixture.node_end("succeeded"),
	},
)

inputs := {
	"graph": fixture.pin(fixture.thumbs), "requester": "oli",
	"ticket": fixture.no_ticket, "values": fixture.planned_values, "missing": [],
}

nodes := [{"name": "ok", "kind": "approval"}, {"name": "copy", "kind": "call"}, {"name": "resize", "kind": "call"}]

replanned := replan(allowed)

other := {"name": "other@1", "digest": fixture.digest("other")}

regraphed(asked) := patched(asked, {
	"records.plan.graph": other, "evidence.inputs.0.predicate.graph": other,
	"records.next": {"id": other.name, "version": 46, "state": "qualified", "digest": other.digest, "seal": other.digest},
	"evidence.graph.0.digest": other.digest,
})

doubtful := patched(replanned, {
	"records.plan.confidence.score": 59,
	"request.rehearsal": "run-9", "records.rehearsal": fixture.rehearsal,
})

copied := {"copy": fixture.node_end("succeeded")}

cases := object.union(unplanned, replans)

replans := {
	"a run that was replanned": {"unmet": ["over"], "records.run.successor": "run-2"},
	"a replan of a rehearsal": {"unmet": ["over"], "from": replanned, "records.run.confined": fixture.confined},
	"a replan asks each approval again": {"unmet": [], "from": replanned, "expect": {
		"plan.state": "accepted", "plan.run": "run-1", "run.plan": fixture.plan_pin, "run.failure": check.gone,
		"run.nodes": copied, "run.inputs": fixture.digest("new inputs"),
		"run.rests": [fixture.digest("graph"), fixture.digest("new inputs")],
	}},
	"and each check and condition": {
		"unmet": [], "from": replanned, "evidence.graph.0.predicate.graph.nodes.0.kind": "check",
		"records.run.nodes.resize.state": "skipped", "expect": {"run.nodes": copied},
	},
	"on another graph": {
		"unmet": [], "from": regraphed(replanned), "records.run.plan": {"name": "plan-0", "digest": other.digest},
		"records.run.nodes.dropped": fixture.node_end("succeeded"), "records.run.final": fixture.final,
		"expect": {
			"run.graph": other, "run.plan": fixture.plan_pin, "run.nodes": copied,
			"run.final": {"ticket": "ART-7", "approvers": ["bob", "oli"], "flaw": "replanned"},
		},
	},
	"of a person's run, by their assistant": {"unmet": ["scope"], "from": replanned, "request.assisted": true},
	"of an assistant's own run": {"unmet": [], "from": replanned, "request.assisted": true, "records.run.assisted": true},
	"on a candidate": {"unmet": ["scope"], "from": regraphed(replanned), "records.next.state": "candidate"},
	"on another graph, by a service": {"unmet": ["scope"], "from": regraphed(replanned), "principal.type": "service"},
	"on another graph, of an assistant's run": {
		"unmet": ["scope"], "from": regraphed(replanned),
		"records.run.assisted": true,
	},
	"on a graph that was revoked": {
		"unmet": ["plan", "record", "scope"], "from": replanned,
		"evidence.graph.0.admission.state": "revoked",
	},
	"of another's run": {"unmet": ["scope"], "from": replanned, "records.run.requester": "ann"},
	"past a call that is a boundary": {
		"unmet": [], "from": replanned,
		"evidence.graph.0.predicate.graph.nodes.1.boundary": true,
	},
	"past an approval that is one": {
		"unmet": ["scope"], "from": replanned,
		"evidence.graph.0.predicate.graph.nodes.0.boundary": true,
	},
	"within its commission": {"unmet": [], "from": replan(commissioned), "expect": {"commission": check.gone}},
	"beyond its bounds": {
		"unmet": ["scope"], "from": replan(commissioned),
		"evidence.charter.0.predicate.commission.bounds": {"inputs.width": {"maximum": 64}},
	},
	"on another graph than its commission's": {"unmet": ["scope"], "from": regraphed(replan(commissioned))},
	"a replan of another run": {"unmet": ["plan"], "from": replanned, "records.plan.replaces.run": "run-0"},
	"a plan that is no replan": {"unmet": ["plan"], "from": replanned, "records.plan.replaces": check.gone},
	"one that starts anew": {"unmet": ["plan"], "from": replanned, "records.plan.replaces.continues": false},
	"one whose run has moved on": {"unmet": ["plan"], "from": replanned, "records.replaced.version": 41},
	"one after a rollback": {"unmet": ["plan"], "from": replanned, "records.run.rolled_back": true},
	"one of a stopped run": {"unmet": ["approval", "plan"], "from": replan(stopped)},
	"one that leaves out an input": {
		"unmet": ["plan"], "from": replanned,
		"evidence.graph.0.predicate.graph.inputs.source": {},
	},
	"one whose course is stop": {"unmet": ["confidence"], "from": replanned, "records.plan.confidence.score": 0},
	"a model's steps, by a service": {
		"unmet": ["person"], "from": replanned,
		"records.plan.advised": true, "principal.type": "service",
	},
	"unrehearsed": {"unmet": ["rehearsed"], "from": replanned, "records.plan.confidence.score": 89},
	"escalated": {"unmet": ["escalated"], "from": doubtful},
	"escalated, and approved": {
		"unmet": [], "from": fixture.lean(fixture.approved(doubtful, fixture.bob, fixture.plan_subjects)),
		"expect": {"run.rests": array.concat(
			[fixture.digest("graph")],
			sort([fixture.digest("approval"), fixture.digest("new inputs")]),
		)},
	},
}

unplanned := {
	"some of its content was erased": {"unmet": ["evidence"], "records.run.erased": true},
	"a failed run": {"unmet": [], "expect": {
		"run.state": "running", "run.round": 1, "run.failure": check.gone,
		"run.nodes": {"ok": fixture.node_end("succeeded")},
	}},
	"one that was rolled back goes on failing": {
		"unmet": [], "records.run.rolled_back": true,
		"expect": {"run.failure": fixture.digest("failure"), "run.nodes.resize.state": "failed"},
	},
	"a stopped run": {"unmet": [], "from": approved, "expect": {"run.state": "running", "run.stop": check.gone}},
	"a run with a final review keeps each person who resumed it": {
		"unmet": [], "records.run.final": fixture.final,
		"expect": {"run.final.approvers": ["bob", "oli"]},
	},
	"before its approval": {"unmet": ["approval"], "from": stopped},
	"stopped again since": {"unmet": ["approval"], "from": approved, "records.run.stop.at": fixture.at(-1)},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "from": approved, "principal.person": "bob"},
	"revoked inputs": {"unmet": ["evidence"], "records.rests.0.state": "revoked"},
	"a rehearsal": {"unmet": ["over"], "records.run.confined": fixture.confined},
	"a running one": {"unmet": ["over"], "records.run.state": "running"},
	"a dry run that is over": {"unmet": ["over"], "records.run.mode": "dry_run"},
	"no such run": {"unmet": ["over"], "records.run": fixture.absent("run-1"), "records.graph": fixture.absent("")},
	"a suspended graph": {"unmet": ["warrant"], "records.graph.state": "suspended", "records.graph.causes": ["evidence"]},
	"by a starter": {"unmet": [], "from": commissioned},
	"by another": {"unmet": ["starter"], "from": commissioned, "principal.id": "ann"},
	"a scheduled run, by who commissioned it": {
		"unmet": [], "from": commissioned,
		"principal.id": "ann", "records.run.requester": "plane",
	},
	"a scheduled run, by another": {
		"unmet": ["starter"], "from": commissioned,
		"principal.id": "bob", "records.run.requester": "plane",
	},
	"a revoked commission": {"unmet": ["warrant"], "from": commissioned, "records.commission.state": "revoked"},
	"an expired commission": {"unmet": ["warrant"], "from": commissioned, "records.commission.expires": fixture.at(0)},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("run.resume", allowed, case)
}

legitimate := [
	["one after a rollback", "/request/plan removed", "it then only finishes its rollback"],
	["past an approval *", "/evidence/graph/0/predicate/graph/nodes/0 removed", "the graph then has no boundary"],
	["past an approval *", "/records/run/nodes/ok removed", "the run has then not passed it"],
]
