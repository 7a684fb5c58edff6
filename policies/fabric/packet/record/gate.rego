# METADATA
# description: A packet names its profile first, and keeps it. Results stay with it as it moves, and so go stale.
package fabric.packet.record

import data.lib.packet
import data.lib.record

import input.request

requires["profile"] := {"says": "the policy has the profile", "next": "name one of those that it has"}

met contains "profile" if data.coding.packets.profiles[request.profile].checks[0]

detail["profile"] := sprintf("it has: %s", [concat(", ", sort(object.keys(data.coding.packets.profiles)))])

requires["packet"] := {
	"says": "the packet is new, or is the caller's and keeps its profile and its repository",
	"next": "open another packet",
}

checks := {} if {
	request.packet == ""
	record.absent(packet.this, request.id)
} else := packet.this.checks if {
	packet.named
	[packet.this.principal, packet.this.profile] == [input.principal.id, request.profile]
	packet.this.checkout.repository == request.checkout.repository
}

met contains "packet" if is_object(checks)

changes := {"packet": object.union(
	packet.holding(packet.this.id, {"profile": request.profile, "checkout": request.checkout, "checks": checks}),
	{"principal": input.principal.id, "person": input.principal.person},
)}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
