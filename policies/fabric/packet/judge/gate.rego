# METADATA
# description: The output is the packet's statuses, which are worked out each time and never stored.
package fabric.packet.judge

import data.lib.evidence
import data.lib.packet
import data.lib.record
import data.lib.results

requires["packet"] := {"says": "the packet is there", "next": "fabric get packet"}

met contains "packet" if packet.named

default moved := [{"check": "revision", "cause": "stale"}]

moved := [] if object.get(input.request, "checkout", packet.this.checkout) == packet.this.checkout

incomplete := array.concat(moved, results.blockers)

verification := evidence.among(input.evidence.verification, packet.this.verification)

verified if {
	evidence.stands(verification)
	verification.predicate.digest == packet.this.digest
}

default unverified := "stale"

unverified := "missing" if {
	not verification
} else := "revoked" if {
	not evidence.stands(verification)
}

standing := {"statuses": ["Fabric Recorded"], "blockers": incomplete} if {
	incomplete != []
} else := {"statuses": ["Fabric Recorded", "Evidence Complete", "Fabric Verified"], "blockers": []} if {
	incomplete == []
	verified
} else := {
	"statuses": ["Fabric Recorded", "Evidence Complete"],
	"blockers": [{"check": "verification", "cause": unverified}],
} if {
	incomplete == []
}

output := object.union(standing, {"digest": packet.this.digest, "receipt": packet.this.version - 1}) if {
	packet.named
	record.exists(packet.this)
}
