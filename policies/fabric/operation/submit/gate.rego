# METADATA
# description: Whether work may be queued. Each start is decided again, in operation.start.
package fabric.operation.submit

import data.lib.clock
import data.lib.operation
import data.lib.record

# Every read passes through here. An import costs nothing, unlike a rule that names the same value.
import input.records.capabilities
import input.writes.operation as op

requires["capability"] := {
	"says": "the capabilities are in pilot or production, on one provider",
	"next": "fabric why NAME gives a capability's next step, and fabric get capability lists the names",
}

met contains "capability" if {
	count(capabilities) == count(input.request.calls)
	every capability in capabilities {
		capability.state in {"pilot", "production"}
		capability.provider == op.provider
	}
}

detail["capability"] := operation.unusable(capabilities)

# One line is enough for a name that is unknown.
met contains id if {
	some capability in capabilities
	capability.version == 0
	record.absent(capability, capability.id)
	some id in {"agent", "plan", "approval", "roots", "sandbox", "record"}
}

requires["agent"] := {
	"says": "an agent has the provider and the roots, and may write the targets",
	"next": "fabric get agent",
}

met contains "agent" if {
	input.records.agent.id == input.request.agent
	operation.reaches(input.records.agent, op)
	some provider in input.records.agent.providers
	provider.name == op.provider
}

detail["agent"] := operation.unreachable(input.records.agent, op)

requires["unstopped"] := {"says": "the workspace is not stopped", "next": "fabric resume"}

met contains "unstopped" if record.lacks(input.records.workspace, {"stop"})

requires["roots"] := {"says": "it writes to only a few roots", "next": "submit an operation for each root"}

met contains "roots" if op.targets == []

met contains "roots" if {
	is_object(op.targets[0])
	roots := [operation.root(target.path) | some target in op.targets]
	count(roots) == count(op.targets)
	record.at_most(count({root | some root in roots}), data.limits.operation.roots)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	placed
	op.id == input.request.id
	op.request == input.request.digest
	op.agent == input.request.agent
	op.ticket == input.request.ticket
	[op.mode, op.effect] == running
	object.subset(op, {"version": 0, "state": "queued", "fence": 0, "stop": false, "settled_by": ""})
	op.locked == []
	op.approvals == [e.digest |
		some e in input.evidence.approval
		e.key.state in {"active", "rotated", "retired"}
		e.admission.state == "active"
	]
	op.time_limit == sum([capability.time_limit | some capability in capabilities])
	clock.ahead(op.expires, data.limits.operation.queue)
	calls_recorded
	targets_recorded
}

# It has the fields that are checked here, and no receipt or deadline.
placed if {
	plain
	count(op) == 20
	op.requester == input.principal.id
	record.lacks(input.writes, {"step", "run"})
}

calls_recorded if {
	count(op.capabilities) == count(capabilities)
	op.sources == [path |
		some i, capability in capabilities
		some name in capability.sources
		path := input.request.calls[i].arguments[name]
	]

	# Comprehensions would pass over anything malformed.
	every i, call in input.request.calls {
		capability := capabilities[i]
		capability.id == call.capability
		op.capabilities[i] == {"name": call.capability, "digest": capability.digest}
		is_object(call.arguments)
		is_number(capability.time_limit)
		every name in array.concat(capability.sources, capability.targets) {
			is_string(name)
		}
		every name in array.concat(object.get(capability, "in_place", []), object.get(capability, "folders", [])) {
			is_string(name)
		}
	}
}

kinds := {"targets": {}, "in_place": {"in_place": true}, "folders": {"folder": true}}

targets_recorded if {
	[object.remove(target, {"key"}) | some target in op.targets] == [object.union(marks, {"path": path}) |
		some i, capability in capabilities
		some list in ["targets", "in_place", "folders"]
		some name in capability[list]
		marks := object.union(kinds[list], {"edited": true | name in capability.edits})
		path := input.request.calls[i].arguments[name]
	]
	is_array(op.targets)
	every target in op.targets {
		operation.keyed(target)
	}
}

running := ["dry_run", "read"] if input.request.dry_run == true

running := ["live", effect] if input.request.dry_run == false

effects contains capability.effect if some capability in capabilities

effect := "read" if {
	effects == {"read"}
} else := "external" if {
	"external" in effects
} else := "write" if {
	"write" in effects
}
