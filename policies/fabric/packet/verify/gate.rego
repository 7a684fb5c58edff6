# METADATA
# description: No profile waives a verifier's independence, not even solo.
package fabric.packet.verify

import data.lib.evidence
import data.lib.packet
import data.lib.record
import data.lib.results

signed := evidence.among(input.evidence.verification, input.request.evidence.digest)

requires["exact"] := {"says": "the caller signed the packet as it is now", "next": "fabric packet verify {packet}"}

met contains "exact" if {
	packet.named
	signed.signer.id == input.principal.id
	evidence.current(signed)
	[signed.predicate.packet, signed.predicate.digest] == [packet.this.id, packet.this.digest]
}

detail["exact"] := "there is no such packet" if not packet.named

# One line is enough for that.
met contains id if {
	not packet.named
	some id in {"complete", "independent"}
}

requires["complete"] := {"says": "its evidence is complete", "next": "fabric packet status {packet}"}

met contains "complete" if results.blockers == []

detail["complete"] := concat(", ", [sprintf("%s %s", [b.check, b.cause]) | some b in results.blockers])

requires["independent"] := {
	"says": "the verifier is not the packet's author or its sponsor, and ran none of its checks",
	"next": "ask someone else",
}

met contains "independent" if {
	record.differ(signed.signer.person, packet.this.person)
	every e in object.get(input.evidence, "check", []) {
		record.differ(signed.signer.person, e.signer.person)
	}
}

changes := {"packet": {"verification": signed.digest}} if packet.named

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
