# METADATA
# description: Roles, keys and the roster.
package lib.identity

import data.lib.profile
import data.lib.record

# The one type of principal that can hold all of these roles.
type_of(roles) := kind if {
	kind := data.roles[roles[0]].type
	every role in roles {
		data.roles[role].type == kind
	}
}

# The write registers a key that the workspace has never seen, so no key has two holders.
registers(read, written, principal, public) if record.creates(read, written, {
	"state": "active",
	"principal": principal,
	"public": public,
	"void_from": 0,
})

invitee(invitation) := concat(":", ["invitation", invitation.id])

# The roster that is proposed lists this principal as it will be, and everyone else as before.
rostered(principal) if {
	members := object.get(input.writes, "roster", input.records.roster).members
	others := [member | some member in input.records.roster.members; member.name != principal.id]
	{member | some member in members} == {member | some member in array.concat(others, listing(principal))}
	record.at_most(count(members), data.limits.roster)
}

listing(principal) := [{"name": principal.id, "person": principal.person, "roles": principal.roles}] if {
	principal.state == "active"
	some role in principal.roles
	data.roles[role].signs_off
} else := []

lacks(roles, role) if {
	every held in roles {
		record.differ(held, role)
	}
}

# Without this principal as an admin, there would still be enough of them to add another.
dispensable(principal) if lacks(principal.roles, "admin")

dispensable(principal) if record.at_most(profile.rules.admins, count({member.person |
	some member in input.records.roster.members
	record.differ(member.name, principal.id)
	"admin" in member.roles
}))

# There are enough founders, each with a name and a key of their own.
can_found(founders) if {
	record.at_most(profile.rules.admins, count(founders))
	count({founder.name | some founder in founders; record.differ(founder.name, "plane")}) == count(founders)
	count({founder.key | some founder in founders; is_string(founder.key)}) == count(founders)
}

founding(founders) := sprintf("%d named; the %s profile needs %d", [count(founders), data.profile.name, profile.rules.admins])
