# METADATA
# description: The invitations of admins whom no admin vouches for.
package lib.founders

import data.lib.clock
import data.lib.identity
import data.lib.record

# The writes invite these founders, and nobody else, under keys that the workspace has never seen.
invited(admins, inviter) if {
	[is_array(admins), is_array(input.writes.invitations), is_array(input.writes.keys)] == [true, true, true]
	count(input.writes.invitations) == count(admins)
	count(input.writes.keys) == count(admins)
	every i, founder in admins {
		invites(i, founder, inviter)
	}
}

invites(i, founder, inviter) if {
	invitation := input.writes.invitations[i]
	record.creates(input.records.invitations[i], invitation, {
		"state": "open", "name": founder.name, "person": founder.name, "sponsor": "", "inviter": inviter,
		"type": identity.type_of(data.founder.roles), "roles": data.founder.roles, "groups": [],
		"count": 1, "used": 0, "expires": invitation.expires,
	})
	clock.ahead(invitation.expires, data.founder.invitation)
	input.records.keys[i].id == invitation.id
	identity.registers(input.records.keys[i], input.writes.keys[i], identity.invitee(invitation), founder.key)
}
