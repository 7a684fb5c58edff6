# METADATA
# description: Pictures never leave the workstation, so only its agent can say that they are gone.
package fabric.recording.shred

import data.lib.evidence
import data.lib.record
import data.lib.recording

requires["receipt"] := {
	"says": "the recording's own workstation has signed that it deleted its pictures",
	"next": "fabric-agent record pictures {recording} --delete",
}

met contains "receipt" if {
	recording.named
	e := evidence.among(input.evidence.shredding, input.request.evidence.digest)
	evidence.current(e)
	[e.signer.id, e.predicate.recording] == [recording.this.agent, recording.this.id]
}

detail["receipt"] := recording.problem if not recording.named

changes := {"recording": {"shredded": input.request.evidence.digest}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
