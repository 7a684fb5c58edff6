# METADATA
# description: Retiring is for those who leave. For a key in the wrong hands, see key.revoke.
package fabric.principal.retire

import data.lib.identity
import data.lib.record

principal := input.records.principal

requires["principal"] := {"says": "the principal is active, and is not the plane", "next": "fabric get principal"}

met contains "principal" if {
	principal.id == input.request.name
	principal.state == "active"
	record.differ(principal.type, "plane")
}

requires["admins"] := {
	"says": "enough admins remain",
	"next": "first: fabric invite NAME --role admin; to end access at once: fabric key revoke {principal}",
}

met contains "admins" if principal.version == 0

met contains "admins" if identity.dispensable(principal)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	record.sets(principal, input.writes.principal, {"state": "retired"})
	identity.rostered(input.writes.principal)
	input.records.agent.id == principal.id
	agent_retired
}

agent_retired if input.records.agent.version == 0

agent_retired if record.sets(input.records.agent, input.writes.agent, {"state": "retired"})
