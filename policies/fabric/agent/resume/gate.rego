# METADATA
# description: One person stops, and it takes two to resume.
package fabric.agent.resume

import data.lib.approval
import data.lib.record
import data.lib.standing

agent := input.records.agent

requires["stopped"] := {"says": "the agent is stopped", "next": "fabric get agent"}

met contains "stopped" if {
	[agent.id, agent.state] == [input.request.agent, "active"]
	is_object(agent.stop)
}

detail["stopped"] := standing.problem(agent) if not agent.state == "active"

# One line is enough if it is not.
met contains id if {
	record.lacks(agent, {"stop"})
	some id in {"approval", "record"}
}

requires["approval"] := {
	"says": "an admin or reviewer who is not the requester approves lifting this stop",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := {"agent": agent.id, "stopped by": agent.stop.by, "at": agent.stop.at}

met contains "approval" if approval.given(1, data.approvers, subjects)

detail["approval"] := approval.progress(1, data.approvers, subjects)

changes := {"agent": {"stop": null}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
