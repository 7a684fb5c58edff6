# METADATA
# description: A smoke touches none of an agent's roots, so any registered contract may have one.
package fabric.capability.smoke

import data.lib.clock
import data.lib.record

capability := input.records.capability

requires["capability"] := {"says": "the capability exists", "next": "fabric capability add {capability}"}

met contains "capability" if {
	capability.id == input.request.name
	capability.state in {"candidate", "qualified", "pilot", "production", "suspended"}
}

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(capability, input.request.name)
	some id in {"agent", "record"}
}

requires["agent"] := {
	"says": "an agent has connected at least once",
	"next": "on the workstation: fabric-agent run; if none is enrolled, first: fabric invite NAME --role agent",
}

met contains "agent" if {
	input.records.agent.id == input.request.agent
	input.records.agent.state == "active"
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	op := input.writes.operation
	op.id == input.request.id
	record.creates(input.records.operation, op, {
		"state": "queued", "mode": "smoke", "effect": "read",
		"requester": input.principal.id, "request": input.request.digest, "ticket": "", "agent": input.request.agent,
		"provider": capability.provider, "capabilities": [{"name": capability.id, "digest": capability.digest}],
		"sources": [], "targets": [], "time_limit": 2 * capability.time_limit, "expires": op.expires,
		"approvals": [], "fence": 0, "locked": [], "stop": false, "settled_by": "",
	})
	clock.ahead(op.expires, data.limits.operation.queue)
}
