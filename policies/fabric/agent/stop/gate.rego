# METADATA
# description: A person, or the workstation itself, stops its work at once.
package fabric.agent.stop

import data.lib.record
import data.lib.standing

agent := input.records.agent

requires["agent"] := {"says": "the agent is active", "next": "fabric get agent"}

met contains "agent" if [agent.id, agent.state] == [input.request.agent, "active"]

detail["agent"] := standing.problem(agent)

# One line is enough for a name that is unknown.
met contains "record" if record.absent(agent, input.request.agent)

changes := {"agent": {"stop": standing.stop}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
