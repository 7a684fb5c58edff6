package fabric.operation.submit_test

import data.fabric.operation.submit
import data.lib.check
import data.lib.fixture

submits(capability, call, fields) := fixture.asks(fixture.oli, {
	"request": {
		"calls": [call], "ticket": "ART-7", "agent": "station",
		"dry_run": false, "plan": "", "expect": {}, "replace": {},
	},
	"records": {"operation": fixture.absent("req-1"), "capabilities": [capability], "agent": fixture.agent},
	"writes": {"operation": object.union_n([
		fixture.queued,
		{"id": "req-1", "version": 0, "request": fixture.digest("req-1"), "approvals": []},
		fields,
	])},
})

allowed := submits(fixture.inspect, {"capability": "image.inspect", "arguments": {"source": "in:a.png"}}, fixture.read)

unplanned := submits(fixture.resize, fixture.call, {})

dry := object.union(unplanned, {
	"request": {"dry_run": true},
	"writes": {"operation": {"mode": "dry_run", "effect": "read"}},
})

planned := object.union(unplanned, {
	"request": {"plan": "op-1", "expect": fixture.receipt.read},
	"records": {"plan": object.union(fixture.queued, {
		"state": "succeeded", "mode": "dry_run", "effect": "read",
		"approvals": [], "receipt": fixture.digest("receipt"),
	})},
	"evidence": {"receipt": [fixture.admitted("receipt", fixture.station, dry_receipt)]},
})

dry_receipt := object.union(fixture.receipt, {"mode": "dry_run"})

subjects := {
	"agent": "station", "ticket": "ART-7", "image.resize": fixture.resize.digest,
	"read in:a.png": fixture.digest("a"), "create out:art/A.png": "a new file",
}

# A dry run that would write to so many roots.
spread(names) := json.patch(dry, check.patch({
	"request.calls": [object.union(fixture.call, {"arguments": {"dest": concat(":", [n, "a"])}}) | some n in names],
	"records.capabilities": [fixture.resize | some _ in names],
	"records.agent.roots": [{"name": n, "writable": true, "shared": false} | some n in array.concat(names, ["in"])],
	"writes.operation.capabilities": [fixture.pin(fixture.resize) | some _ in names],
	"writes.operation.sources": ["in:a.png" | some _ in names],
	"writes.operation.targets": [{"path": concat(":", [n, "a"]), "key": "/a/"} | some n in names],
	"writes.operation.time_limit": 60 * count(names),
}))

write := object.union(
	fixture.approved(planned, fixture.rae, subjects),
	{"writes": {"operation": {"approvals": [fixture.digest("approval")]}}},
)

# A read, and then a write.
pair := object.union(unplanned, {
	"request": {"calls": [allowed.request.calls[0], fixture.call]},
	"records": {"capabilities": [fixture.inspect, fixture.resize]},
	"writes": {"operation": {
		"capabilities": [fixture.pin(fixture.inspect), fixture.pin(fixture.resize)],
		"sources": ["in:a.png", "in:a.png"], "time_limit": 120,
	}},
})

target(unmet, path, key) := {
	"unmet": unmet, "from": dry,
	"request.calls.0.arguments.dest": path, "writes.operation.targets": [{"path": path, "key": key}],
}

other := {"in:a.png": fixture.digest("x")}

replaced := {"out:art/A.png": fixture.digest("x")}

cases := {
	"three roots": {"unmet": [], "from": spread(["a", "b", "c"])},
	"four roots": {"unmet": ["roots"], "from": spread(["a", "b", "c", "d"])},
	"a read": {"unmet": []},
	"a dry run": {"unmet": [], "from": dry},
	"an approved write": {"unmet": [], "from": write},
	"a candidate": {"unmet": ["capability"], "records.capabilities.0.state": "candidate"},
	"a failed smoke": {"unmet": ["capability"], "records.capabilities.0.failing": true},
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
	"its approvals left out": {"unmet": ["record"], "from": write, "writes.operation.approvals": []},
}

test_asks_for_a_dry_run if submit.output == {"needs_plan": true} with input as unplanned

test_no_dry_run_for_what_would_be_denied if {
	not submit.output with input as unplanned with input.records.agent.state as "retired"
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.submit", allowed, case)
}

legitimate := [
	["a * left out", "/records/capabilities/0/*s/0 removed", "the contract then has no such path"],
	["a source left out", "/request/calls/0/arguments/source removed", "a path may be optional"],
	["a target left out", "/request/calls/0/arguments/dest removed", "a path may be optional"],
]
