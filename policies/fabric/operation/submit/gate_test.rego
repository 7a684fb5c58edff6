package fabric.operation.submit_test

import data.fabric.operation.submit
import data.lib.check
import data.lib.fixture

submits(capability, call, fields) := fixture.lean(fixture.asks(fixture.oli, {
	"request": {
		"calls": [call], "ticket": "ART-7", "agent": "station",
		"dry_run": false, "plan": "", "expect": {}, "replace": {},
	},
	"records": {"operation": fixture.absent("req-1"), "capabilities": [terms(capability)], "agent": agent},
	"writes": {"operation": object.union_n([
		fixture.queued,
		{"id": "req-1", "version": 0, "request": fixture.digest("req-1"), "approvals": []},
		fields,
	])},
}))

terms(capability) := object.remove(capability, {"author", "smoke", "rests", "since", "summary", "postconditions"})

agent := object.filter(fixture.agent, {"id", "version", "state", "roots", "providers"})

allowed := submits(fixture.inspect, {"capability": "image.inspect", "arguments": {"source": "in:a.png"}}, fixture.read)

unplanned := submits(fixture.resize, fixture.call, {})

dry := object.union(unplanned, {
	"request": {"dry_run": true},
	"writes": {"operation": {"mode": "dry_run", "effect": "read"}},
})

planned := fixture.lean(object.union(unplanned, {
	"request": {"plan": "op-1", "expect": fixture.receipt.read},
	"records": {"plan": object.union(
		object.filter(fixture.queued, {"id", "version", "requester", "agent", "capabilities"}),
		{"state": "succeeded", "mode": "dry_run", "receipt": fixture.digest("receipt")},
	)},
	"evidence": {"receipt": [object.remove(fixture.admitted("receipt", fixture.station, dry_receipt), {"signer"})]},
}))

dry_receipt := object.filter(fixture.receipt, {"calls", "read", "replaced"})

subjects := {
	"agent": "station", "ticket": "ART-7", "image.resize": fixture.resize.digest,
	"read in:a.png": fixture.digest("a"), "create out:art/A.png": "a new file",
}

# A dry run that would write to so many roots.
spread(names) := json.patch(dry, check.patch({
	"request.calls": [object.union(fixture.call, {"arguments": {"dest": concat(":", [n, "a"])}}) | some n in names],
	"records.capabilities": [terms(fixture.resize) | some _ in names],
	"records.agent.roots": [{"name": n, "writable": true, "shared": false} | some n in array.concat(names, ["in"])],
	"writes.operation.capabilities": [fixture.pin(fixture.resize) | some _ in names],
	"writes.operation.sources": ["in:a.png" | some _ in names],
	"writes.operation.targets": [{"path": concat(":", [n, "a"]), "key": "/a/"} | some n in names],
	"writes.operation.time_limit": 60 * count(names),
}))

write := object.union(
	fixture.lean(fixture.approved(planned, fixture.rae, subjects)),
	{"writes": {"operation": {"approvals": [fixture.digest("approval")]}}},
)

# A read, and then a write.
pair := object.union(unplanned, {
	"request": {"calls": [allowed.request.calls[0], fixture.call]},
	"records": {"capabilities": [terms(fixture.inspect), terms(fixture.resize)]},
	"writes": {"operation": {
		"capabilities": [fixture.pin(fixture.inspect), fixture.pin(fixture.resize)],
		"sources": ["in:a.png", "in:a.png"], "time_limit": 120,
	}},
})

target(unmet, path, key) := {
	"unmet": unmet, "from": dry,
	"request.calls.0.arguments.dest": path, "writes.operation.targets": [{"path": path, "key": key}],
}

# A dry run of a call whose application changes a whole root.
in_place := patched(dry, {
	"records.capabilities.0.targets": [], "records.capabilities.0.in_place": ["source"],
	"request.calls.0.arguments.source": "out:.", "writes.operation.sources": ["out:."],
	"writes.operation.targets": [{"path": "out:.", "key": "/", "in_place": true}],
})

alone := submits(fixture.promoted, fixture.call, {})

patched(asked, changes) := json.patch(asked, check.patch(changes))

# That write, as a step of a run that oli started.
step := object.union(alone, {
	"principal": object.filter(fixture.plane, {"id", "type", "person", "roles"}),
	"request": {"step": fixture.resize_place},
	"records": {
		"run": fixture.attended_run,
		"graph": object.filter(fixture.thumbs, {"id", "version", "state", "digest", "seal"}),
		"requester": {"id": "oli", "type": "person"}, "step": fixture.absent("run-1/resize/0"),
	},
	"evidence": {
		"graph": [fixture.thumbs_sealed([fixture.resize_node])],
		"inputs": [fixture.plane_seal("inputs", {"values": {"source": {"value": "in:a.png"}}})],
	},
	"writes": {
		"operation": {"step": fixture.resize_place},
		"step": {"id": "run-1/resize/0", "version": 0, "operation": "req-1", "round": 0, "failures": 0},
	},
})

# The same under a commission, where the plane started the run, and the risk is high.
unattended := patched(step, {
	"records.run.commission": fixture.commissioned_run.commission, "records.capabilities.0.risk": "high",
	"records.run.requester": "plane", "records.requester": {"id": "plane", "type": "plane"},
	"records.commission": object.filter(fixture.nightly, {"id", "version", "state", "seal", "expires"}),
	"evidence.charter": [fixture.nightly_charter], "writes.operation.requester": "plane",
})

scoped(unmet, field, value) := {
	"unmet": unmet, "from": unattended,
	concat(".", ["evidence.charter.0.predicate.commission", field]): value,
}

writes_nothing := {"evidence.charter.0.predicate.commission.write": []}

drawn(unmet, field, value) := {
	"unmet": unmet, "from": step,
	concat(".", ["evidence.graph.0.predicate.graph.nodes.0", field]): value,
}

# Its place has had an operation, in round 0.
again(earlier, round_now, failures) := patched(step, {
	"records.step": {"id": "run-1/resize/0", "version": 41, "operation": "op-1", "round": 0, "failures": 0},
	"records.earlier": object.union({"id": "op-1", "effect": "write", "stop": false, "settled_by": ""}, earlier),
	"request.step.round": round_now, "writes.operation.step.round": round_now,
	"records.run.round": round_now, "evidence.graph.0.predicate.graph.nodes.0.retries": 1,
	"writes.step.version": 41, "writes.step.round": round_now, "writes.step.failures": failures,
})

previewed := patched(step, {
	"request.dry_run": true, "records.run.mode": "dry_run", "request.send": ["out:art/A.png"],
	"writes.operation.mode": "dry_run", "writes.operation.effect": "read", "writes.operation.send": ["out:art/A.png"],
})

planning := patched(previewed, {
	"records.run.mode": "live", "request.send": check.gone,
	"writes.operation.send": check.gone, "writes.step": check.gone,
})

undoing := patched(step, {
	"request.step.rollback": true, "writes.operation.step.rollback": true, "both.step.id": "run-1/resize/0/rollback",
	"records.run": failing, "writes.run": object.union(failing, {"rolled_back": true}),
	"evidence.graph.0.predicate.graph.nodes.0.rollback": [fixture.resize_step],
	"evidence.graph.0.predicate.graph.nodes.0.steps": [],
})

failing := object.union(fixture.attended_run, {
	"failure": fixture.digest("x"),
	"nodes": {"resize": fixture.node_end("succeeded")},
})

# A boundary needs the node that is undone, by way of another.
bounded(state) := patched(undoing, {
	"evidence.graph.0.predicate.graph.nodes": array.concat(undoing.evidence.graph[0].predicate.graph.nodes, [
		{"name": "sheet", "needs": ["resize"]},
		{"name": "review", "needs": ["sheet"], "boundary": true},
	]),
	"both.run.nodes.review": fixture.node_end(state),
})

other := {"in:a.png": fixture.digest("x")}

replaced := {"out:art/A.png": fixture.digest("x")}

framed(unmet, value) := object.union(
	drawn(unmet, "steps.0.with.width", {"frame": {"a/~": [null, 1], "b": null}, "holes": [
		{"at": ["a/~", 0], "ref": ["inputs", "source"]},
		{"at": ["b"], "ref": ["run", "ticket"]},
	]}),
	{"request.calls.0.arguments.width": value},
)

edit(unmet, files) := {
	"unmet": unmet, "from": step, "request.replace": files,
	"records.capabilities.0.edits": ["dest"], "writes.operation.targets.0.edited": true,
}

# A step whose provider chooses the files in a folder, and that would replace these, having read those.
choosing(unmet, files, read) := {
	"unmet": unmet, "from": step, "request.replace": files, "request.expect": read,
	"records.capabilities.0.targets": [], "records.capabilities.0.folders": ["dest"],
	"writes.operation.targets.0.folder": true,
}

below := {"out:art/A.png/b": fixture.digest("x")}

beside := {"out:art/A.pngs/b": fixture.digest("x")}

# The same request, with its one target elsewhere.
aimed(asked, path) := patched(asked, {
	"request.calls.0.arguments.dest": path, "writes.operation.targets": [{"path": path, "key": "/b/"}],
	"records.agent.roots.1.name": split(path, ":")[0],
})

# That step, in a rehearsal. Its capability is in production.
rehearsal := patched(aimed(step, "rehearsal-50:b"), {"records.run.confined": fixture.confined})

rehearsal_planned := patched(rehearsal, {
	"request.plan": "op-1", "request.expect": fixture.receipt.read, "records.plan": planned.records.plan,
	"evidence.receipt": [object.union(planned.evidence.receipt[0], {"predicate": {"calls": rehearsal.request.calls}})],
})

rehearsal_approved(named) := patched(
	fixture.lean(fixture.approved(rehearsal_planned, fixture.rae, object.union_n([
		object.remove(subjects, {"create out:art/A.png"}),
		{"create rehearsal-50:b": "a new file"},
		named,
	]))),
	{"writes.operation.approvals": [fixture.digest("approval")], "records.hold.person": "oli"},
)

rehearsal_dry := patched(aimed(planning, "rehearsal-50:b"), {"records.run.confined": fixture.confined})

rehearsal_read := patched(rehearsal, {
	"records.capabilities.0.effect": "read", "records.capabilities.0.targets": [],
	"writes.operation.effect": "read", "writes.operation.targets": [],
})

cases := object.union(unconfined, rehearsals)

rehearsals := {
	"a rehearsal's write, before its dry run": {"unmet": ["plan", "approval"], "from": rehearsal},
	"a rehearsal's write is held, even in production": {"unmet": ["approval"], "from": rehearsal_planned},
	"approved in its sandbox": {"unmet": [], "from": rehearsal_approved({"sandbox": fixture.confined.sandbox})},
	"approved without its sandbox": {"unmet": ["approval"], "from": rehearsal_approved({})},
	"a rehearsal's read is not held": {"unmet": [], "from": rehearsal_read},
	"a step in its sandbox": {"unmet": [], "from": rehearsal_dry},
	"a step outside its sandbox": {"unmet": ["sandbox"], "from": aimed(rehearsal_dry, "out:b")},
	"a step in another sandbox": {"unmet": ["sandbox"], "from": aimed(rehearsal_dry, "rehearsal-500:b")},
	"navigation outside a rehearsal": {
		"unmet": ["sandbox"], "records.agent.providers.0.name": "desktop",
		"records.capabilities.0.provider": "desktop", "writes.operation.provider": "desktop",
	},
	"a rehearsal's step on another agent": {
		"unmet": ["sandbox"], "from": rehearsal_read,
		"records.run.confined.agent": "laptop",
	},
	"a plain write into a sandbox": {"unmet": ["sandbox"], "from": aimed(alone, "rehearsal-50:b")},
	"another run's write into a sandbox": {"unmet": ["sandbox"], "from": aimed(step, "rehearsal-50:b")},
	"a plain dry run in a sandbox": {"unmet": [], "from": aimed(dry, "rehearsal-50:b")},
}

unconfined := {
	"three roots": {"unmet": [], "from": spread(["a", "b", "c"])},
	"four roots": {"unmet": ["roots"], "from": spread(["a", "b", "c", "d"])},
	"a read": {"unmet": []},
	"a dry run": {"unmet": [], "from": dry},
	"an approved write": {"unmet": [], "from": write},
	"a candidate": {"unmet": ["capability"], "records.capabilities.0.state": "candidate"},
	"a failed smoke": {
		"unmet": ["capability"],
		"records.capabilities.0.state": "suspended", "records.capabilities.0.causes": ["smoke"],
	},
	"a stopped workspace": {"unmet": ["unstopped"], "records.workspace.stop": fixture.emergency},
	"another provider": {"unmet": ["capability"], "records.capabilities.0.provider": "file"},
	"no such capability": {"unmet": ["capability"], "records.capabilities": [fixture.absent("image.inspect")]},
	"no agent": {
		"unmet": ["agent"],
		"request.agent": "", "records.agent": fixture.absent(""), "writes.operation.agent": "",
	},
	"a retired agent": {"unmet": ["agent"], "records.agent.state": "retired"},
	"another agent": {"unmet": ["agent"], "records.agent.id": "laptop"},
	"no provider": {"unmet": ["agent"], "records.agent.providers": []},
	"no root": {"unmet": ["agent"], "records.agent.roots.0": check.gone},
	"a read-only root": target(["agent"], "in:b.png", "/b.png/"),
	"an accent": target([], "out:É.png", "/é.png/"),
	"an accent, locked elsewhere": target(["record"], "out:É.png", "/art/é.png/"),
	"a key that is not folded": target(["record"], "out:A.png", "/A.png/"),
	"a write, before its dry run": {"unmet": ["plan", "approval"], "from": unplanned},
	"a write after a read": {"unmet": ["plan", "approval"], "from": pair},
	"a write called a read": {"unmet": ["approval", "record"], "from": pair, "writes.operation.effect": "read"},
	"a write, before its approval": {"unmet": ["approval"], "from": planned},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "from": write, "principal.person": "rae"},
	"approved by an operator": {"unmet": ["approval"], "from": write, "evidence.approval.0.signer.roles": ["operator"]},
	"approved for other arguments": {
		"unmet": ["approval"], "from": write,
		"request.digest": fixture.digest("x"), "writes.operation.request": fixture.digest("x"),
	},
	"approved for another source": {
		"unmet": ["approval"], "from": write,
		"request.expect": other, "evidence.receipt.0.predicate.read": other,
	},
	"approved without what it replaces": {
		"unmet": ["approval"], "from": write,
		"request.replace": replaced, "evidence.receipt.0.predicate.replaced": replaced,
	},
	"a failed dry run": {"unmet": ["plan"], "from": write, "records.plan.state": "failed"},
	"another's dry run": {"unmet": ["plan"], "from": write, "records.plan.requester": "ann"},
	"a dry run of other calls": {"unmet": ["plan"], "from": write, "request.calls.0.arguments.width": 64},
	"a dry run on other files": {"unmet": ["plan"], "from": write, "evidence.receipt.0.predicate.read": other},
	"a dry run that found a target": {"unmet": ["plan"], "from": write, "evidence.receipt.0.predicate.replaced": replaced},
	"a void dry run": {"unmet": ["plan"], "from": write, "evidence.receipt.0.key.state": "revoked"},
	"a dry run made live": {"unmet": ["record"], "from": dry, "writes.operation.mode": "live"},
	"another capability": {"unmet": ["record"], "request.calls.0.capability": "file.hash"},
	"a source left out": {"unmet": ["record"], "writes.operation.sources": []},
	"a target left out": {"unmet": ["record"], "from": dry, "writes.operation.targets": []},
	"a file passed off as edited": {"unmet": ["record"], "from": dry, "writes.operation.targets.0.edited": true},
	"a folder changed in place": {"unmet": [], "from": in_place},
	"such a folder, unlocked": {"unmet": ["record"], "from": in_place, "writes.operation.targets": []},
	"such a folder, locked elsewhere": {"unmet": ["record"], "from": in_place, "writes.operation.targets.0.key": "/./"},
	"such a folder, read-only": {"unmet": ["agent"], "from": in_place, "records.agent.roots.1.writable": false},
	"a file passed off as such a folder": {"unmet": ["record"], "from": dry, "writes.operation.targets.0.in_place": true},
	"its approvals left out": {"unmet": ["record"], "from": write, "writes.operation.approvals": []},
	"a person's own write, in production": {"unmet": [], "from": alone},
	"an assistant's": {"unmet": ["plan", "approval"], "from": alone, "principal.type": "assistant"},
	"an assistant's, as a person": {"unmet": ["plan", "approval"], "from": alone, "request.assisted": true},
	"a risky one": {"unmet": ["plan", "approval"], "from": alone, "records.capabilities.0.risk": "medium"},
	"an external one": {
		"unmet": ["plan", "approval"], "from": alone,
		"records.capabilities.0.effect": "external", "writes.operation.effect": "external",
	},
	"one that overwrites unseen": {"unmet": ["plan"], "from": alone, "request.overwrite": true},
	"the plane's own work": {
		"unmet": ["run", "step", "once", "scope", "sandbox", "record"],
		"principal.id": "plane", "principal.type": "plane", "writes.operation.requester": "plane",
	},
	"a carried file, outside a run": {
		"unmet": ["agent"],
		"request.calls.0.arguments.source": "handoff:0a/a.png", "writes.operation.sources": ["handoff:0a/a.png"],
	},
	"a step": {"unmet": [], "from": step},
	"a step waits out a stop": {"unmet": [], "from": step, "records.workspace.stop": fixture.emergency},
	"a step of an assistant's run": {"unmet": ["plan", "approval"], "from": step, "records.requester.type": "assistant"},
	"a step of an assisted run": {"unmet": ["plan", "approval"], "from": step, "records.run.assisted": true},
	"a step that a person asks for": {"unmet": ["run"], "from": unattended, "principal.type": "person"},
	"a step of a stopped run": {"unmet": ["run"], "from": step, "records.run.state": "stopped"},
	"a step of a candidate": {"unmet": ["run"], "from": step, "records.graph.state": "candidate"},
	"a live step of a dry run": {"unmet": ["run"], "from": step, "records.run.mode": "dry_run"},
	"a step of a dry run": {"unmet": [], "from": previewed},
	"which sends another file": {
		"unmet": ["record"], "from": previewed,
		"request.send": ["in:a.png"], "writes.operation.send": ["in:a.png"],
	},
	"a step's plan": {"unmet": [], "from": planning},
	"before its approval node": {"unmet": ["step"], "from": unattended, "records.run.nodes": {}},
	"after a skipped approval node": {"unmet": ["step"], "from": step, "records.run.nodes.ok.state": "skipped"},
	"a node that has ended": {"unmet": ["step"], "from": step, "records.run.nodes.resize": {"state": "failed"}},
	"a second item of no list": {
		"unmet": ["step"], "from": step,
		"request.step.item": 1, "writes.operation.step.item": 1, "both.step.id": "run-1/resize/1",
	},
	"a second item": {
		"unmet": [], "from": step, "evidence.graph.0.predicate.graph.nodes.0.each": ["inputs", "all"],
		"request.step.item": 1, "writes.operation.step.item": 1, "both.step.id": "run-1/resize/1",
	},
	"another literal": drawn(["step"], "steps.0.with.width.literal", 64),
	"another pin": drawn(["step"], "steps.0.digest", fixture.digest("x")),
	"another's node": drawn(["step"], "agent", "laptop"),
	"an argument of its own": drawn(["step"], "steps.0.with.width", check.gone),
	"another input": {"unmet": ["step"], "from": step, "evidence.inputs.0.predicate.values.source.value": "in:b.png"},
	"holes that are filled": framed([], {"a/~": ["in:a.png", 1], "b": "any"}),
	"another input in a hole": framed(["step"], {"a/~": ["in:b.png", 1], "b": "any"}),
	"another literal beside a hole": framed(["step"], {"a/~": ["in:a.png", 2], "b": "any"}),
	"more than the frame": framed(["step"], {"a/~": ["in:a.png", 1], "b": "any", "c": 1}),
	"a hole left out": framed(["step"], {"a/~": ["in:a.png", 1]}),
	"a step that edits": edit([], replaced),
	"a step that edits, and replaces another file": edit(["step"], object.union(replaced, other)),
	"a step that edits in its folder": choosing([], below, below),
	"a step that replaces there unread": choosing(["step"], below, {}),
	"a step that edits beside its folder": choosing(["step"], beside, beside),
	"a file passed off as a folder to choose in": {
		"unmet": ["record"], "from": dry,
		"writes.operation.targets.0.folder": true,
	},
	"a step that replaces": {"unmet": ["step"], "from": step, "request.replace": replaced},
	"a step that may replace": object.union(drawn([], "steps.0.replace", true), {"request.replace": replaced}),
	"a rollback": {"unmet": [], "from": undoing},
	"a rollback with no failure": {"unmet": ["step"], "from": undoing, "both.run.failure": check.gone},
	"a rollback behind a boundary": {"unmet": ["step"], "from": bounded("succeeded")},
	"a rollback behind a boundary that failed": {"unmet": [], "from": bounded("failed")},
	"a rollback before its boundary": {"unmet": [], "from": bounded("succeeded"), "both.run.nodes.review": check.gone},
	"a step that succeeded": {"unmet": ["once"], "from": again({"state": "succeeded"}, 1, 0)},
	"a step that is unknown": {"unmet": ["once"], "from": again({"state": "unknown"}, 1, 0)},
	"a step that was settled": {"unmet": ["once"], "from": again({"state": "failed", "settled_by": "oli"}, 1, 0)},
	"a step that expired": {"unmet": [], "from": again({"state": "expired"}, 0, 0)},
	"a step for an earlier round": {"unmet": ["run"], "from": step, "records.run.round": 1, "writes.step.round": 1},
	"a failed write, in a later round": {"unmet": [], "from": again({"state": "failed"}, 1, 0)},
	"a failed write, at once": {"unmet": ["once", "record"], "from": again({"state": "failed"}, 0, 1)},
	"a failed read, at once": {"unmet": [], "from": again({"state": "failed", "effect": "read"}, 0, 1)},
	"a read with no retry left": {
		"unmet": ["once", "record"], "from": again({"state": "failed", "effect": "read"}, 0, 2),
		"records.step.failures": 1,
	},
	"one that a stop cut short": {"unmet": [], "from": again({"state": "cancelled", "receipt": other["in:a.png"]}, 0, 0)},
	"a step written as other work": {
		"unmet": ["record"], "from": unattended,
		"writes.operation.step": check.gone, "writes.step": check.gone,
	},
	"a commissioned step": {"unmet": [], "from": unattended},
	"a commissioned step that its graph holds": {
		"unmet": ["plan", "approval"], "from": unattended,
		"evidence.graph.0.predicate.graph.nodes.0.hold": true,
	},
	"a revoked commission": {"unmet": ["run"], "from": unattended, "records.commission.state": "revoked"},
	"a revoked charter": {"unmet": ["scope"], "from": unattended, "evidence.charter.0.admission.state": "revoked"},
	"a commissioned pilot": {
		"unmet": ["scope", "plan", "approval"], "from": unattended,
		"records.capabilities.0.state": "pilot",
	},
	"an agent out of scope": scoped(["scope"], "agents", ["laptop"]),
	"a folder that only starts alike": scoped(["scope"], "write", ["out:ar", "ou:."]),
	"a source out of scope": scoped(["scope"], "read", ["in:a"]),
	"a target that it may only read": object.union(scoped(["scope"], "read", ["in:.", "out:."]), writes_nothing),
	"the very file": scoped([], "write", ["out:art/A.png"]),
	"within its bounds": scoped([], "bounds", {"resize.width": {"maximum": 128, "one_of": [64, 128]}}),
	"beyond its bounds": scoped(["scope"], "bounds", {"resize.width": {"maximum": 127}}),
	"none of its choices": scoped(["scope"], "bounds", {"resize.width": {"one_of": [64]}}),
}

known := check.known("operation.submit")

test_asks_for_a_dry_run if {
	output := check.ask("operation.submit", "output", unplanned, "team") with submit.requires as known
	output == {"needs_plan": true}
}

test_no_dry_run_for_what_would_be_denied if {
	retired := json.patch(unplanned, check.patch({"records.agent.state": "retired"}))
	not check.ask("operation.submit", "output", retired, "team")
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.submit", allowed, case)
}

# The subjects, other than the usual ones, of a write that reads these files in its folder, and writes those again.
in_folder(read, wrote) := object.remove(check.ask("operation.submit", "subjects", asked, "team"), subjects) if {
	asked := json.patch(planned, check.patch({
		"request.expect": read, "request.replace": read,
		"evidence.receipt.0.predicate.wrote": wrote, "writes.operation.targets.0.folder": true,
	}))
}

test_an_approver_is_told_what_goes if {
	in_folder(below, below)["edit out:art/A.png/b"] == fixture.digest("x")
	in_folder(below, {})["remove out:art/A.png/b"] == fixture.digest("x")
}

test_many_files_are_counted if {
	many := {sprintf("out:art/A.png/%d", [i]): fixture.digest("x") | some i in numbers.range(1, 1000)}
	counted := "1000 files, which the request lists"
	in_folder(many, {}) == {"read": counted, "remove": counted, "write in out:art/A.png": "as its dry run did"}
}

test_who_approves_a_step_has_a_hand_in_its_run if {
	asked := object.union(step, {"records": {"run": {"final": fixture.final}}, "evidence": write.evidence})
	check.ask("operation.submit", "changes", asked, "team").run.final.approvers == ["bob", "rae"]
}

legitimate := [
	["a step * sandbox", "/records/run/confined removed", "the run is then no rehearsal"],
	["a rehearsal's step on another agent", "/records/run/confined removed", "the run is then no rehearsal"],
	["such a folder, unlocked", "/records/capabilities/0/in_place/0 removed", "the contract then changes no folder"],
	["such a folder, unlocked", "/records/capabilities/0/in_place*", "the contract then changes no folder"],
	["a * left out", "/records/capabilities/0/*s/0 removed", "the contract then has no such path"],
	["a source left out", "/request/calls/0/arguments/source removed", "a path may be optional"],
	["a target left out", "/request/calls/0/arguments/dest removed", "a path may be optional"],
	[
		"* approval node", "/evidence/graph/0/predicate/graph/nodes/0/needs/0 removed",
		"the graph then has no approval before it",
	],
	["an argument of its own", "/request/calls/0/arguments/width removed", "it then calls what the graph says"],
	["a rollback behind a boundary", "/evidence/graph/0/predicate/graph/nodes/? removed", unbounded],
	["a rollback behind a boundary", "/evidence/graph/0/predicate/graph/nodes/?/n*", unbounded],
	["a rollback behind a boundary", "/evidence/graph/0/predicate/graph/nodes/?/needs/0*", unbounded],
	["a rollback behind a boundary", "/evidence/graph/0/predicate/graph/nodes/2/boundary removed", unbounded],
	["a step that * folder", "/request/replace/*/*/b removed", "it then replaces nothing"],
	["a step that replaces there unread", "/request/replace/*/*/b removed", "it then replaces nothing"],
]

unbounded := "that is another graph, in which no boundary needs the node"
