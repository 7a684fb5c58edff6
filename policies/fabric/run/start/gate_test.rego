package fabric.run.start_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {
	"request": {
		"graph": "thumbs@1", "commission": "", "inputs": {"width": 128}, "ticket": "", "agent": "",
		"dry_run": false, "seal": {"digest": fixture.digest("inputs")},
	},
	"records": {"run": fixture.absent("req-1"), "graph": fixture.thumbs, "capabilities": [fixture.pinned]},
	"evidence": {
		"graph": [fixture.plane_seal("graph", {"graph": {"inputs": {"width": {"jira": "size", "default": 64}}}})],
		"inputs": [fixture.plane_seal("inputs", {
			"graph": fixture.pin(fixture.thumbs), "requester": "oli", "missing": [],
			"ticket": {"asked": "", "identity": "", "jira": "", "revision": ""},
			"values": {"width": {"value": 128, "from": "request", "by": "oli"}},
		})],
	},
})

patched(asked, changes) := json.patch(asked, check.patch(changes))

commissioned := object.union(allowed, {
	"request": {"commission": "nightly"},
	"records": {"commission": fixture.nightly},
	"evidence": {"charter": [fixture.nightly_charter]},
})

ticketed := patched(commissioned, {
	"request.ticket": "art-7", "records.claim": fixture.absent("nightly/ART-7"),
	"evidence.inputs.0.predicate.ticket": {"asked": "art-7", "identity": "ART-7", "jira": "", "revision": ""},
})

by_plane(asked) := patched(asked, {
	"principal": object.filter(fixture.plane, {"id", "type", "person"}), "request.inputs": {},
	"evidence.inputs.0.predicate.requester": "plane",
	"evidence.inputs.0.predicate.values.width": {"value": 64, "from": "graph", "by": "oli"},
})

scheduled := patched(by_plane(commissioned), {
	"request.slot": fixture.at(0), "records.previous": {"id": "run-0", "version": 36, "state": "failed"},
	"evidence.charter.0.predicate.commission.schedule": "@every 1h",
})

queried := patched(by_plane(ticketed), {"evidence.charter.0.predicate.commission.query": "project = ART"})

from_jira := patched(queried, {
	"evidence.inputs.0.predicate.values.width": {"value": 32, "from": "jira", "by": "size"},
	"evidence.inputs.0.predicate.ticket.revision": "2026-03-01",
})

scoped(unmet, field, value) := {
	"unmet": unmet, "from": commissioned,
	concat(".", ["evidence.charter.0.predicate.commission", field]): value,
}

with_plan(asked) := patched(asked, {
	"request.plan": "plan-1", "request.inputs": {}, "records.plan": fixture.offered,
	"evidence.plan": [fixture.offered_seal], "evidence.inputs.0.predicate.values": fixture.planned_values,
})

planned := with_plan(allowed)

habitual := patched(planned, {
	"records.habits": [fixture.absent("h1"), habit("h2", "image.resize"), habit("h3", "image.crop")],
	"evidence.plan.0.predicate.choices": [{"habit": id, "chosen": "image.resize"} | some id in ["h1", "h2", "h3"]],
})

habit(id, chosen) := {"id": id, "version": 9, "chosen": chosen, "times": 2, "plan": "plan-0"}

vouched := object.union(
	patched(planned, {"evidence.plan.0.predicate.values.width": fixture.sourced_value}),
	fixture.source_facts,
)

rehearsed := patched(planned, {
	"records.plan.confidence.score": 89,
	"request.rehearsal": "run-9", "records.rehearsal": fixture.rehearsal,
})

doubtful := patched(rehearsed, {"records.plan.confidence.score": 59})

countersigned := fixture.lean(fixture.approved(doubtful, fixture.bob, fixture.plan_subjects))

planned_ticket := patched(with_plan(ticketed), {
	"records.plan.commission": "nightly", "records.plan.ticket": "art-7",
	"evidence.plan.0.predicate.lookup.identity": "ART-7",
})

restarted := patched(planned_ticket, {
	"records.plan.replaces": fixture.replaces(false),
	"records.replaced": {"id": "run-1", "version": 40, "state": "failed"},
	"records.claim.version": 37, "records.claim.run": "run-1",
})

sandboxed := patched(allowed, {
	"request.sandbox": fixture.granted_sandbox.id, "records.sandbox": fixture.granted_sandbox,
	"evidence.inputs.-": object.union(allowed.evidence.inputs[0], {"digest": fixture.digest("checked inputs")}),
})

ungranted(path, value) := {"unmet": ["rehearsal"], "from": sandboxed, path: value}

cases := object.union_n([unplanned, plans, rehearsals])

rehearsals := {
	"in a sandbox": {"unmet": [], "from": sandboxed, "expect": {
		"sandbox.state": "used", "sandbox.run": "req-1", "run.confined": fixture.confined,
		"run.rests": [fixture.digest("graph"), fixture.digest("inputs"), fixture.digest("consent")],
	}},
	"no such sandbox": ungranted("records.sandbox", fixture.absent(fixture.granted_sandbox.id)),
	"a sandbox that is not granted": ungranted("records.sandbox", fixture.controlled_sandbox),
	"a sandbox that was used": ungranted("records.sandbox.state", "used"),
	"a sandbox that has expired": ungranted("records.sandbox.expires", fixture.at(0)),
	"another's sandbox": ungranted("records.sandbox.requester", "ann"),
	"another graph's sandbox": ungranted("records.sandbox.rehearsal.graph.digest", fixture.digest("x")),
	"in a sandbox, by an assistant": ungranted("request.assisted", true),
	"a dry run that would use a sandbox up": ungranted("request.dry_run", true),
	"other inputs than were checked": ungranted("evidence.inputs.1.predicate.values.width.value", 64),
	"another ticket than was checked": ungranted("evidence.inputs.1.predicate.ticket.identity", "ART-7"),
	"checked inputs that were revoked": ungranted("evidence.inputs.1.admission.state", "revoked"),
	"in a sandbox, under a commission": {
		"unmet": ["rehearsal"], "from": sandboxed, "request.commission": "nightly",
		"records.commission": fixture.nightly, "evidence.charter": [fixture.nightly_charter],
	},
	"in a sandbox, by a plan": {"unmet": ["rehearsal"], "from": with_plan(sandboxed)},
}

plans := {
	"a plan": {"unmet": [], "from": planned, "expect": {
		"run.plan": fixture.plan_pin, "plan.state": "accepted", "plan.run": "req-1",
		"replaced": check.gone,
	}},
	"a plan that was accepted": {"unmet": ["plan"], "from": planned, "records.plan.state": "accepted"},
	"one that was revised": {
		"unmet": ["plan"], "from": planned,
		"records.plan.state": "superseded", "records.plan.successor": "plan-2",
	},
	"one that has expired": {"unmet": ["plan"], "from": planned, "records.plan.since": fixture.at(0 - fixture.day)},
	"one that was erased": {
		"unmet": ["confidence", "inputs", "plan"], "from": planned,
		"evidence.plan.0.admission.state": "erased",
	},
	"one for another graph": {"unmet": ["plan"], "from": planned, "records.plan.graph.name": "other@1"},
	"one with no graph": {"unmet": ["plan", "record"], "from": planned, "records.plan.graph": check.gone},
	"one whose ticket has changed": {
		"unmet": ["plan"], "from": planned_ticket,
		"evidence.inputs.0.predicate.ticket.revision": "2026-03-02",
	},
	"out of its commission": {"unmet": ["plan"], "from": planned, "records.plan.commission": "nightly"},
	"another's plan, by a person": {"unmet": [], "from": planned, "records.plan.requester": "ann"},
	"another's plan, by an assistant": {
		"unmet": ["plan"], "from": planned,
		"records.plan.requester": "ann", "request.assisted": true,
	},
	"another value than the plan's": {
		"unmet": ["inputs", "plan"], "from": planned,
		"evidence.inputs.0.predicate.values.width.value": 64,
	},
	"a value besides the plan": {"unmet": ["inputs"], "from": planned, "request.inputs.width": 128},
	"a plan's value, with no plan": {
		"unmet": ["inputs"], "request.inputs": {},
		"evidence.inputs.0.predicate.values": fixture.planned_values,
	},
	"a source that stands": {"unmet": [], "from": vouched},
	"a source that has changed": {"unmet": ["plan"], "from": vouched, "records.sources.0.revision": 4},
	"a plan that lacks something": {
		"unmet": ["confidence"], "from": planned,
		"evidence.plan.0.predicate.missing": [{"name": "family"}],
	},
	"one whose course is stop": {"unmet": ["confidence"], "from": planned, "records.plan.confidence.score": 24},
	"a model's steps, by a person": {"unmet": [], "from": planned, "records.plan.advised": true},
	"a model's steps, by an assistant": {
		"unmet": ["person"], "from": planned,
		"records.plan.advised": true, "request.assisted": true,
	},
	"a commission's steps, by an assistant": {
		"unmet": ["plan"], "from": planned,
		"records.plan.advised": true, "request.assisted": true, "records.plan.commission": "nightly",
	},
	"unrehearsed": {"unmet": ["rehearsed"], "from": planned, "records.plan.confidence.score": 89},
	"rehearsed": {"unmet": [], "from": rehearsed},
	"its rehearsal failed": {"unmet": ["rehearsed"], "from": rehearsed, "records.rehearsal.state": "failed"},
	"another plan's rehearsal": {"unmet": ["rehearsed"], "from": rehearsed, "records.rehearsal.plan.name": "plan-0"},
	"a rehearsal writes only its run": {
		"unmet": [], "from": restarted, "request.dry_run": true, "request.assisted": true,
		"records.plan.confidence.score": 25, "records.plan.advised": true, "records.plan.replaces.continues": true,
		"records.habits": [habit("h1", "image.crop")], "evidence.plan.0.predicate.choices": [{"habit": "h1", "chosen": "x"}],
		"expect": {
			"run.plan": fixture.plan_pin, "plan": check.gone, "replaced": check.gone,
			"claim": check.gone, "habits": [],
		},
	},
	"escalated": {"unmet": ["escalated"], "from": doubtful},
	"escalated, and approved": {"unmet": [], "from": countersigned, "expect": {"run.rests.2": fixture.digest("approval")}},
	"approved by its requester": {"unmet": ["escalated"], "solo": [], "from": countersigned, "principal.person": "bob"},
	"a person's choices become habits": {"unmet": [], "from": habitual, "expect": {
		"habits.0.times": 1, "habits.1.times": 3,
		"habits.2": {"id": "h3", "version": 9, "chosen": "image.resize", "times": 1, "plan": "plan-1"},
	}},
	"an assistant's do not": {"unmet": [], "from": habitual, "request.assisted": true, "expect": {"habits": []}},
	"a plan for a candidate": {"unmet": ["graph"], "from": planned, "records.graph.state": "candidate"},
	"a plan beyond its commission's bounds": {
		"unmet": ["bounds"], "from": planned_ticket,
		"evidence.charter.0.predicate.commission.bounds": {"inputs.width": {"maximum": 64}},
	},
	"a plan for a ticket that has had its run": {
		"unmet": ["once"], "from": planned_ticket,
		"records.claim.version": 37, "records.claim.run": "run-1",
	},
	"a replan takes the place of its run": {
		"unmet": [], "from": restarted,
		"expect": {"claim.run": "req-1", "replaced.successor": "req-1", "commission.used": 3},
	},
	"a replan, and another run's claim": {"unmet": ["once"], "from": restarted, "records.claim.run": "run-0"},
	"a replan whose run has moved on": {"unmet": ["plan"], "from": restarted, "records.replaced.version": 41},
	"a replan that continues": {"unmet": ["once", "plan"], "from": restarted, "records.plan.replaces.continues": true},
}

unplanned := {
	"by a person": {"unmet": [], "expect": {"commission": check.gone, "run": {
		"id": "req-1", "version": 0, "state": "running", "mode": "live", "graph": fixture.pin(fixture.thumbs),
		"requester": "oli", "person": "oli", "ticket": "", "agent": "", "inputs": fixture.digest("inputs"),
		"rests": [fixture.digest("graph"), fixture.digest("inputs")],
		"started": fixture.at(0), "round": 0, "nodes": {}, "rolled_back": false,
	}}},
	"a candidate": {"unmet": ["graph"], "records.graph.state": "candidate"},
	"a candidate's dry run": {
		"unmet": [], "records.graph.state": "candidate", "request.dry_run": true,
		"expect": {"run.mode": "dry_run"},
	},
	"a qualified graph, on a pilot": {
		"unmet": [],
		"records.graph.state": "qualified", "records.capabilities.0.state": "pilot",
	},
	"by an assistant": {"unmet": [], "principal.type": "assistant"},
	"an assistant's, unpublished": {"unmet": ["graph"], "principal.type": "assistant", "records.graph.state": "certified"},
	"assisted": {"unmet": [], "request.assisted": true, "expect": {"run.assisted": true}},
	"assisted, unpublished": {"unmet": ["graph"], "request.assisted": true, "records.graph.state": "certified"},
	"after a recall": {"unmet": ["graph", "capabilities"], "records.workspace.epoch": 4},
	"no such graph": {"unmet": ["graph"], "records.graph": fixture.absent("thumbs@1"), "records.capabilities": []},
	"another contract": {"unmet": ["capabilities"], "records.capabilities.0.digest": fixture.digest("x")},
	"a stopped workspace": {"unmet": ["unstopped"], "records.workspace.stop": fixture.emergency},
	"a ticket that was not looked up": {"unmet": ["ticket"], "request.ticket": "ART-7"},
	"a missing input": {
		"unmet": ["inputs"], "request.inputs": {},
		"evidence.inputs.0.predicate.values": {}, "evidence.inputs.0.predicate.missing": ["width"],
	},
	"another value": {"unmet": ["inputs"], "request.inputs.width": 1},
	"a default in place of a value": {
		"unmet": ["inputs"],
		"evidence.inputs.0.predicate.values.width": {"value": 64, "from": "graph", "by": "oli"},
	},
	"another's inputs": {"unmet": ["inputs"], "evidence.inputs.0.predicate.requester": "ann"},
	"a revoked registration": {"unmet": ["inputs"], "evidence.graph.0.admission.state": "revoked"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
	"under a commission": {"unmet": [], "from": commissioned, "expect": {
		"run.commission": fixture.commissioned_run.commission,
		"commission.used": 3, "commission.slot": fixture.nightly.slot, "claim": check.gone,
	}},
	"a dry run spends nothing": {
		"unmet": [], "from": ticketed, "request.dry_run": true,
		"expect": {"commission": check.gone, "claim": check.gone},
	},
	"a commissioned pilot": {"unmet": ["capabilities"], "from": commissioned, "records.capabilities.0.state": "pilot"},
	"a revoked commission": {"unmet": ["commission"], "from": commissioned, "records.commission.state": "revoked"},
	"an unchecked commission": {"unmet": ["commission"], "from": commissioned, "records.commission.epoch": 2},
	"an expired commission": {"unmet": ["commission"], "from": commissioned, "records.commission.expires": fixture.at(0)},
	"another graph's commission": {"unmet": ["commission"], "from": commissioned, "records.commission.graph.name": "x@1"},
	"its last run": {"unmet": [], "from": commissioned, "records.commission.used": 9},
	"a spent budget": {"unmet": ["budget"], "from": commissioned, "records.commission.used": 10},
	"by role": scoped([], "starters", ["role:operator"]),
	"by group": object.union(scoped([], "starters", ["group:art"]), {"principal.groups": ["art"]}),
	"by another": scoped(["starter"], "starters", ["ann", "role:admin", "group:operator"]),
	"at its bounds": scoped([], "bounds", {"inputs.width": {"minimum": 128, "maximum": 128}}),
	"beyond its bounds": scoped(["bounds"], "bounds", {"inputs.width": {"minimum": 129}}),
	"in place of a fixed input": scoped(["bounds"], "inputs", {"width": 64}),
	"a ticket": {"unmet": [], "from": ticketed, "expect": {"claim.run": "req-1"}},
	"with a final review": {
		"unmet": [], "from": ticketed, "evidence.graph.0.predicate.graph.nodes": [{"final": true}],
		"expect": {"run.final": {"ticket": "ART-7", "approvers": [], "flaw": ""}},
	},
	"a ticket again": {"unmet": ["once"], "from": ticketed, "records.claim.version": 37, "records.claim.run": "run-0"},
	"on schedule": {"unmet": [], "from": scheduled, "expect": {
		"commission.slot": fixture.at(0), "commission.scheduled": "req-1",
		"commission.used": 3, "run.person": "",
	}},
	"before its time": {"unmet": ["schedule"], "from": scheduled, "request.slot": fixture.at(1)},
	"a time that is used": {"unmet": ["schedule"], "from": scheduled, "request.slot": fixture.nightly.slot},
	"during the run before": {"unmet": ["schedule"], "from": scheduled, "records.previous.state": "running"},
	"by the plane, with no trigger": {"unmet": ["starter"], "from": by_plane(ticketed)},
	"from a query": {"unmet": [], "from": queried},
	"from a field": {"unmet": [], "from": from_jira},
	"from a field at no revision": {
		"unmet": ["inputs"], "from": from_jira,
		"evidence.inputs.0.predicate.ticket.revision": "",
	},
}

test_gate[name] if {
	some name, case in cases
	check.passes("run.start", allowed, case)
}

test_a_ticket_must_be_in_the_jira_that_the_policy_names if {
	met := check.ask("run.start", "met", ticketed, "team") with fixture.shipped.sources.jira as "https://jira.example"
	not "ticket" in met
}

test_the_plane_starts_nothing_without_a_commission if {
	not "commission" in check.ask("run.start", "met", by_plane(allowed), "team")
}

legitimate := [
	["a default in place of a value", "/request/inputs/width removed", "no value was then given"],
	["a plan beyond *", "/evidence/charter/0/predicate/commission/bounds/* removed", "there is then no bound"],
]
