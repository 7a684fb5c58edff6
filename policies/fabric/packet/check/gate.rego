# METADATA
# description: A failure is admitted like a pass, and the latest result of each check is the one that counts.
package fabric.packet.check

import data.lib.evidence
import data.lib.packet
import data.lib.record

signed := evidence.among(input.evidence.check, input.request.evidence.digest)

requires["packet"] := {
	"says": "the packet is there, and its profile has this check",
	"next": "fabric packet status {packet}",
}

met contains "packet" if {
	packet.named
	signed.predicate.check in packet.profile.checks
}

detail["packet"] := sprintf("its checks are: %s", [concat(", ", packet.profile.checks)])

# One line is enough for a packet that is not there.
met contains id if {
	not packet.named
	some id in {"signer", "result"}
}

requires["signer"] := {
	"says": "the caller signed it, and has a role that the profile trusts to run checks",
	"next": "run it with fabric-attestor check",
}

met contains "signer" if {
	signed.signer.id == input.principal.id
	evidence.current(signed)
	some role in signed.signer.roles
	role in packet.profile.signers
}

requires["result"] := {
	"says": "it is a new result, for this packet and its checkout",
	"next": "run the check again, on that checkout",
}

# An old pass must not come back over a later failure, nor a slow run over a current one.
met contains "result" if {
	record.absent(signed.admission, signed.digest)
	signed.predicate.packet == packet.this.id
	signed.predicate.checkout == packet.this.checkout
}

detail["result"] := "the packet is of another checkout" if signed.predicate.checkout != packet.this.checkout

changes := {"packet": packet.holding(packet.this.id, {
	"profile": packet.this.profile,
	"checkout": packet.this.checkout,
	"checks": object.union(packet.this.checks, {signed.predicate.check: signed.digest}),
})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
