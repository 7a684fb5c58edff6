# METADATA
# description: Decided at the moment that the agent polls, so what has been withdrawn since submission counts.
package fabric.operation.start

import data.lib.clock
import data.lib.evidence
import data.lib.operation
import data.lib.record

import input.records.agent
import input.records.operation as op

requires["queued"] := {"says": "the operation is queued for this agent, and has not expired", "next": "submit it again"}

met contains "queued" if {
	op.id == input.request.operation
	op.state == "queued"
	op.agent == input.principal.id
	clock.before(op.expires)
}

requires["authority"] := {
	"says": "its requester is active, and its approvals stand",
	"next": "fabric cancel {operation}, and submit it again",
}

met contains "authority" if {
	input.records.requester.id == op.requester
	input.records.requester.state == "active"
	every digest in op.approvals {
		some e in input.evidence.approval
		e.digest == digest
		evidence.stands(e)
	}
}

requires["capability"] := {
	"says": "each contract is the one that was submitted, and is still in use",
	"next": "fabric get capability {capabilities}",
}

met contains "capability" if {
	op.capabilities == [{"name": c.id, "digest": c.digest} | some c in input.records.capabilities]
	usable
}

usable if op.mode == "smoke"

usable if {
	every capability in input.records.capabilities {
		operation.usable(capability)
	}
}

detail["capability"] := operation.unusable(input.records.capabilities)

requires["fresh"] := {"says": "the agent has just given the health that the log holds", "next": "fabric-agent doctor"}

met contains "fresh" if {
	input.observed.health == agent.digest
	clock.within(input.observed.since, data.limits.poll)
}

requires["unpaused"] := {"says": "the agent is not paused", "next": "on that workstation: fabric-agent resume"}

met contains "unpaused" if agent.paused == false

detail["unpaused"] := sprintf("%s is paused", [agent.id])

requires["agent"] := {
	"says": "the agent has the roots, and a healthy provider",
	"next": "on that workstation: fabric-agent doctor",
}

met contains "agent" if {
	agent.id == op.agent
	operation.reaches(agent, op)
	provided
}

# A smoke goes ahead without its provider, so that the skip is on record.
provided if op.mode == "smoke"

provided if {
	some provider in agent.providers
	provider.name == op.provider
	provider.healthy == true
}

detail["agent"] := operation.unreachable(agent, op)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	started := input.writes.operation
	record.sets(op, started, {
		"state": "running",
		"fence": op.fence + 1,
		"deadline": started.deadline,
		"locked": [root.id | some root in input.writes.roots],
	})
	clock.ahead(started.deadline, op.time_limit + data.limits.operation.grace)
}
