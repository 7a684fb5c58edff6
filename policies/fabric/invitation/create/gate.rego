# METADATA
# description: An invitation grants exactly what it lists, for a time. A new admin needs a second one.
package fabric.invitation.create

import data.lib.approval
import data.lib.clock
import data.lib.identity
import data.lib.record

invitation := input.writes.invitation

requires["roles"] := {
	"says": "the roles exist, and one type of principal can hold them all",
	"next": "choose among admin, operator, reviewer and auditor, or one of agent, attestor, assistant and service",
}

met contains "roles" if identity.type_of(input.request.roles) == invitation.type

requires["name"] := {"says": "the name has never been used", "next": "choose another; fabric get principal lists them"}

met contains "name" if record.absent(input.records.principal, input.request.name)

detail["name"] := sprintf("%s is taken", [input.request.name])

requires["count"] := {"says": "only machines share an invitation", "next": "invite each by name, without --count"}

met contains "count" if input.request.count == 1

met contains "count" if {
	record.at_most(2, input.request.count)
	data.roles[input.request.roles[0]].machine == true
}

requires["lifetime"] := {"says": "it expires soon enough", "next": "give a shorter --expires"}

met contains "lifetime" if record.at_most(input.request.lifetime, data.limits.invitation)

detail["lifetime"] := sprintf("the limit is %v hours", [data.limits.invitation / 3600])

requires["sponsor"] := {"says": "an active person answers for it", "next": "name one with --sponsor"}

met contains "sponsor" if {
	input.records.sponsor.id == sponsor
	input.records.sponsor.state == "active"
	input.records.sponsor.type == "person"
}

detail["sponsor"] := sprintf("%s is not one", [sponsor])

sponsor := input.principal.id if input.request.sponsor == ""

sponsor := input.request.sponsor if record.differ(input.request.sponsor, "")

requires["approval"] := {
	"says": "a second admin approves a new admin",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {"name": input.request.name, "roles": concat(",", input.request.roles), "key": invitation.id}

met contains "approval" if identity.lacks(input.request.roles, "admin")

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	record.creates(input.records.invitation, invitation, object.union(holder, {
		"state": "open", "name": input.request.name, "inviter": input.principal.id,
		"type": invitation.type, "roles": input.request.roles, "groups": input.request.groups,
		"count": input.request.count, "used": 0, "expires": invitation.expires,
	}))
	clock.ahead(invitation.expires, input.request.lifetime)
	input.records.key.id == invitation.id
	identity.registers(input.records.key, input.writes.key, identity.invitee(invitation), input.request.key)
}

holder := {"person": input.records.sponsor.person, "sponsor": sponsor} if {
	data.roles[input.request.roles[0]].sponsored
} else := {"person": input.request.name, "sponsor": ""} if {
	input.request.email == ""
} else := {"person": lower(input.request.email), "sponsor": ""}
