# METADATA
# description: The first entry of a log.
package fabric.workspace.init

import data.lib.clock
import data.lib.identity
import data.lib.profile
import data.lib.record

requires["founders"] := {
	"says": "there are enough founding admins, each with a name of their own",
	"next": "name each with --admin, or use --profile solo to work alone",
}

met contains "founders" if identity.can_found(input.request.founders)

detail["founders"] := identity.founding(input.request.founders)

requires["profile"] := {"says": "the bundle has the profile that it chooses", "next": "use --profile team or solo"}

met contains "profile" if is_object(profile.rules)

detail["profile"] := sprintf("it has %s", [concat(", ", object.keys(data.profiles))])

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	record.absent(input.records.workspace, input.request.name)
	pinned := object.filter(input.request, {"origin", "log_key", "seal_key", "recovery_key", "bundle"})
	count(pinned) == 5
	record.creates(input.records.workspace, input.writes.workspace, object.union(pinned, {"epoch": 0}))
	record.creates(input.records.roster, input.writes.roster, {"members": []})
	record.absent(input.records.plane, "plane")
	record.creates(input.records.plane, input.writes.plane, {
		"state": "active", "type": "plane",
		"roles": [], "groups": [], "person": "", "sponsor": "", "keys": [input.records.seal.id],
	})
	identity.registers(input.records.seal, input.writes.seal, "plane", input.request.seal_key)
	input.records.policy.id == input.request.bundle
	record.creates(input.records.policy, input.writes.policy, {
		"state": "active",
		"since": input.now, "requester": "plane",
	})

	count(input.writes.invitations) == count(input.request.founders)
	count(input.writes.keys) == count(input.request.founders)
	every i, founder in input.request.founders {
		invites(i, founder)
	}
}

invites(i, founder) if {
	invitation := input.writes.invitations[i]
	record.creates(input.records.invitations[i], invitation, {
		"state": "open", "name": founder.name, "person": founder.name, "sponsor": "", "inviter": "plane",
		"type": identity.type_of(data.founder.roles), "roles": data.founder.roles, "groups": [],
		"count": 1, "used": 0, "expires": invitation.expires,
	})
	clock.ahead(invitation.expires, data.founder.invitation)
	input.records.keys[i].id == invitation.id
	identity.registers(input.records.keys[i], input.writes.keys[i], identity.invitee(invitation), founder.key)
}
