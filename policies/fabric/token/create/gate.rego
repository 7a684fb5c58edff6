# METADATA
# description: Only a service has a long-lived token. A new service counts as the person who made it.
package fabric.token.create

import data.lib.clock
import data.lib.identity
import data.lib.record

requires["service"] := {"says": "the name is new, or that of an active service", "next": "fabric get principal"}

met contains "service" if {
	input.records.principal.id == input.request.service
	input.records.principal.state == "active"
	input.records.principal.type == "service"
	record.unwritten("principal")
}

met contains "service" if {
	input.records.principal.id == input.request.service
	record.creates(input.records.principal, input.writes.principal, {
		"state": "active", "keys": [],
		"type": identity.type_of(data.service.roles), "roles": data.service.roles, "groups": [],
		"person": input.principal.person, "sponsor": input.principal.id, "inviter": input.principal.id,
	})
}

detail["service"] := sprintf("%s is %s, and of type %s", [
	input.request.service,
	input.records.principal.state,
	input.records.principal.type,
])

requires["lifetime"] := {"says": "it expires soon enough", "next": "give a shorter --expires"}

met contains "lifetime" if record.at_most(input.request.lifetime, data.limits.token)

detail["lifetime"] := sprintf("the limit is %v hours", [data.limits.token / 3600])

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	token := input.writes.token
	concat(":", ["sha256", token.id]) == input.request.hash
	record.creates(input.records.token, token, {
		"state": "active",
		"principal": input.request.service,
		"expires": token.expires,
	})
	clock.ahead(token.expires, input.request.lifetime)
}
