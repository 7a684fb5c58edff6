package fabric.recording.rehearse_test

import data.lib.check
import data.lib.fixture

grounds := [fixture.digest(name) | some name in ["disposal", "consent", "adapter"]]

drawn := {"steps": [{"name": "resize", "capability": fixture.resize.id}], "rollback": []}

asked := fixture.decides(fixture.oli, {
	"request": {"recording": "rec-1", "sandbox": "FOLDER01", "check": "run-0", "targets": ["rehearsal-50:b"]},
	"records": object.union(fixture.grounds({"rests": grounds}), {
		"recording": object.filter(fixture.analysed_recording, {"id", "version", "state", "ticket", "revision", "analysis"}),
		"sandbox": fixture.controlled_sandbox,
		"agent": object.union(fixture.workstation, {"roots": [fixture.fenced]}),
		"graph": object.union(object.remove(fixture.thumbs, object.keys(fixture.standing)), {"state": "qualified"}),
		"capabilities": [object.union(fixture.pinned, {"state": "pilot", "provider": "image"})],
		"check": {
			"id": "run-0", "version": 65, "mode": "dry_run", "state": "succeeded", "graph": fixture.pin(fixture.thumbs),
			"requester": "oli", "ticket": "art-7", "inputs": fixture.digest("checked inputs"), "started": fixture.at(-60),
		},
	}),
	"evidence": {"analysis": [fixture.analysed], "graph": [fixture.thumbs_sealed([drawn])]},
})

subjects := {
	"sandbox": "FOLDER01", "agent": "station", "recording": "rec-1", "dry run": "run-0",
	"gaps": "2, which are not in the graph", "thumbs@1": fixture.thumbs.digest,
}

allowed := fixture.lean(fixture.approved(asked, fixture.rae, subjects))

patched(from, changes) := json.patch(from, check.patch(changes))

reading := patched(asked, {
	"records.graph.effect": "read", "records.capabilities.0.effect": "read", "request.targets": [],
	"evidence.analysis.0.predicate.steps.0.grade": "exact_provider_observed",
})

external := patched(allowed, {"records.graph.effect": "external", "records.capabilities.0.effect": "external"})

unanalysed := patched(asked, {
	"records.recording.analysis": check.gone, "records.graph": fixture.absent(""),
	"records.capabilities": [], "evidence": {},
})

no_sandbox := {"records.sandbox": fixture.absent("FOLDER01"), "records.agent": fixture.absent("")}

step(unmet, field, value) := {"unmet": unmet, concat(".", ["evidence.analysis.0.predicate.steps.0", field]): value}

checked(field, value) := {"unmet": ["check"], concat(".", ["records.check", field]): value}

cases := object.union_n([plans, steps, places, people])

plans := {
	"approved": {"unmet": [], "expect": {"sandbox": object.union(fixture.granted_sandbox, {
		"version": fixture.controlled_sandbox.version,
		"rehearsal": {"rests": sort(array.concat(grounds, [fixture.analysis.seal, fixture.digest("approval")]))},
	})}},
	"no such recording": {"unmet": ["plan"], "from": unanalysed, "records.recording": fixture.absent("rec-1")},
	"another recording": {"unmet": ["plan"], "request.recording": "rec-2"},
	"no analysis": {"unmet": ["plan"], "from": unanalysed},
	"another recording's analysis": {"unmet": ["plan"], "evidence.analysis.0.predicate.recording": "rec-2"},
	"reviewed since": {"unmet": ["plan"], "records.recording.revision": 2},
	"a graph that is not registered": {
		"unmet": ["plan"], "from": asked,
		"records.graph": fixture.absent("thumbs@1"), "records.capabilities": [], "evidence.graph": check.gone,
	},
	"one that was edited": {"unmet": ["plan"], "evidence.analysis.0.predicate.graph.digest": fixture.digest("x")},
	"a step with no evidence": {
		"unmet": ["plan"],
		"evidence.graph.0.predicate.graph.nodes.0.rollback.-": {"name": "undo", "capability": fixture.resize.id},
	},
	"a step with another's": step(["plan"], "name", "crop"),
	"a revoked registration": {"unmet": ["plan"], "evidence.graph.0.admission.state": "revoked"},
	"a candidate": {"unmet": ["check"], "records.graph.state": "candidate"},
	"a failed dry run": checked("state", "failed"),
	"a live run for a dry one": checked("mode", "live"),
	"another's dry run": checked("requester", "ann"),
	"a dry run of another graph": checked("graph.digest", fixture.digest("x")),
	"a dry run for another ticket": checked("ticket", "art-8"),
	"an old dry run": checked("started", fixture.at(0 - fixture.shipped.recording.sandbox.lifetime)),
	"no such dry run": {"unmet": ["check"], "from": asked, "records.check": fixture.absent("run-0")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

steps := {
	"a capability in production": {"unmet": [], "records.capabilities.0.state": "production"},
	"one that is only qualified": {"unmet": ["capabilities"], "records.capabilities.0.state": "qualified"},
	"one with another contract": {"unmet": ["capabilities"], "records.capabilities.0.digest": fixture.digest("x")},
	"after a recall": {"unmet": ["capabilities"], "records.workspace.epoch": 4},
	"an observed write": step(["grade"], "grade", "exact_provider_observed"),
	"an observed external effect": object.union(step(["grade"], "grade", "exact_provider_observed"), {
		"from": external,
		"records.capabilities.0.provider": "desktop",
	}),
	"an observed read": {"unmet": [], "from": reading},
	"a visual read": object.union(step(["grade"], "grade", "visual_observed"), {"from": reading}),
	"a read from context": object.union(step(["grade"], "grade", "context_only"), {"from": reading}),
	"a build that was revoked since": {"unmet": ["grade"], "records.rests.2.state": "revoked"},
	"a verified step that rests on nothing": step(["grade"], "rests", check.gone),
	"a step that nobody has reviewed": step(["reviewed"], "reviewed", false),
}

places := {
	"no such sandbox": object.union({"unmet": ["disposable"], "from": asked}, no_sandbox),
	"neither a graph nor a sandbox": object.union({"unmet": ["plan", "disposable"], "from": unanalysed}, no_sandbox),
	"another sandbox": {"unmet": ["disposable"], "request.sandbox": "FOLDER02"},
	"a second rehearsal": {"unmet": ["disposable"], "records.sandbox.state": "granted"},
	"a sandbox that has expired": {"unmet": ["disposable"], "records.sandbox.expires": fixture.at(0)},
	"one whose attestation was revoked": {"unmet": ["disposable"], "records.rests.0.state": "revoked"},
	"a target in a project": {"unmet": ["disposable"], "request.targets.-": "out:art/A.png"},
	"one in another sandbox": {"unmet": ["disposable"], "request.targets.-": "rehearsal-500:b"},
	"an effect that stays there": {"unmet": [], "from": external, "records.capabilities.0.provider": "unity-editor"},
	"an effect elsewhere": {"unmet": ["disposable"], "from": external, "records.capabilities.0.provider": "jira"},
	"a revoked key": {"unmet": ["disposable", "consent", "grade"], "records.keys.0.state": "revoked"},
}

people := {
	"nobody has consented": {"unmet": ["disposable", "consent", "record"], "records.sandbox": fixture.open_sandbox},
	"another's consent": {"unmet": ["consent"], "records.sandbox.requester": "ann"},
	"a consent that was revoked": {"unmet": ["consent"], "records.rests.1.state": "revoked"},
	"by an assistant, as a person": {"unmet": ["consent"], "request.assisted": true},
	"live control has ended": {"unmet": ["consent"], "records.agent.roots": []},
	"it is held under another fence": {"unmet": ["consent"], "records.agent.roots.0.name": "rehearsal-500"},
	"a stopped workstation": {"unmet": ["consent"], "records.agent.stop": fixture.emergency},
	"a retired one": {"unmet": ["consent"], "records.agent.state": "retired"},
	"before its approval": {"unmet": ["approval"], "from": asked},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "principal.person": "rae"},
	"approved by an operator": {"unmet": ["approval"], "evidence.approval.0.signer.roles": ["operator"]},
	"approved for another sandbox": {
		"unmet": ["approval"],
		"evidence.approval.0.predicate.requests.req-1.subjects.sandbox": "FOLDER02",
	},
}

test_gate[name] if {
	some name, case in cases
	check.passes("recording.rehearse", allowed, case)
}
