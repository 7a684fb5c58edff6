# METADATA
# description: The first entry of a log.
package fabric.workspace.init

import data.lib.founders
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
	previous := object.filter(input.request, {"previous"})
	record.creates(input.records.workspace, input.writes.workspace, object.union_n([pinned, previous, {"epoch": 0}]))
	record.creates(input.records.roster, input.writes.roster, {"members": []})
	reserves("plane", "seal", input.request.seal_key)
	reserves("recovery", "recovery_key", input.request.recovery_key)
	input.records.policy.id == input.request.bundle
	record.creates(input.records.policy, input.writes.policy, {
		"state": "active",
		"since": input.now, "requester": "plane",
	})
	founders.invited(input.request.founders, "plane")
}

# The writes make a principal that has no role, and whose one key the request pins.
reserves(name, slot, public) if {
	record.absent(input.records[name], name)
	record.creates(input.records[name], input.writes[name], {
		"state": "active", "type": name,
		"roles": [], "groups": [], "person": "", "sponsor": "", "keys": [input.records[slot].id],
	})
	identity.registers(input.records[slot], input.writes[slot], name, public)
}
