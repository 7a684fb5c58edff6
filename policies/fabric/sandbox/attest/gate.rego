# METADATA
# description: A disposable folder is noted once, for one workstation. By itself that grants nothing.
package fabric.sandbox.attest

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.standing

this := input.records.sandbox

signed := evidence.among(input.evidence.disposal, input.request.evidence.digest)

requires["attestation"] := {
	"says": "the caller, an attestor, has just found a new folder disposable and isolated",
	"next": "fabric-attestor sandbox FILE --agent AGENT",
}

met contains "attestation" if {
	[signed.signer.id, signed.signer.type] == [input.principal.id, "attestor"]
	evidence.current(signed)
	record.absent(this, signed.predicate.sandbox)
	regex.match(`^[A-Za-z0-9]{8,63}$`, this.id)
	every check in {"disposable", "isolated"} {
		check in signed.predicate.checked
	}
}

detail["attestation"] := sprintf("%s was attested before", [this.id]) if record.exists(this)

# One line is enough for a request that brings no attestation.
met contains id if {
	not signed
	some id in (object.keys(requires) - {"attestation"})
}

requires["agent"] := {"says": "it is for an agent that is active", "next": "fabric get agent"}

met contains "agent" if [input.records.agent.id, input.records.agent.state] == [signed.predicate.agent, "active"]

detail["agent"] := standing.status(input.records.agent)

changes := {"sandbox": {
	"state": "open", "agent": signed.predicate.agent,
	"attestation": signed.digest, "expires": input.writes.sandbox.expires,
}} if {
	clock.ahead(input.writes.sandbox.expires, data.recording.sandbox.lifetime)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
