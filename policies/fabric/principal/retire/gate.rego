# METADATA
# description: Retiring is for those who leave. For a key in the wrong hands, see key.revoke.
package fabric.principal.retire

import data.lib.identity
import data.lib.record

principal := input.records.principal

requires["principal"] := {"says": "the principal is active, and not plane or recovery", "next": "fabric get principal"}

met contains "principal" if {
	principal.id == input.request.name
	principal.state == "active"
	identity.unreserved(principal.type)
}

detail["principal"] := "there is no such principal" if {
	principal.version == 0
} else := sprintf("it is %s, and of type %s", [principal.state, principal.type])

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(principal, input.request.name)
	some id in {"admins", "record"}
}

requires["admins"] := {
	"says": "enough admins remain",
	"next": "first: fabric invite NAME --role admin; to end access at once: fabric key revoke {principal}",
}

met contains "admins" if identity.dispensable(principal)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if identity.ends(principal, input.records.agent, input.writes, "retired")
