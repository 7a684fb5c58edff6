# METADATA
# description: A packet names its profile first, and keeps it. Results stay with it as it moves, and so go stale.
package fabric.packet.record

import data.lib.packet
import data.lib.record

requires["profile"] := {"says": "the policy has the profile", "next": "name one of those that it has"}

met contains "profile" if data.coding.packets.profiles[input.request.profile].checks[0]

detail["profile"] := sprintf("it has: %s", [concat(", ", sort(object.keys(data.coding.packets.profiles)))])

requires["packet"] := {
	"says": "the packet is new, or is the caller's and keeps its profile and its repository",
	"next": "open another packet",
}

met contains "packet" if {
	input.request.packet == ""
	record.absent(packet.this, input.request.id)
}

met contains "packet" if {
	packet.named
	[packet.this.principal, packet.this.profile] == [input.principal.id, input.request.profile]
	packet.this.checkout.repository == input.request.checkout.repository
}

checks := record.or_else(packet.this, {"checks": {}}).checks

content := {"profile": input.request.profile, "checkout": input.request.checkout, "checks": checks}

changes := {"packet": object.union(
	packet.holding(packet.this.id, content),
	{"principal": input.principal.id, "person": input.principal.person},
)}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
