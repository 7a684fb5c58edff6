# METADATA
# description: An attestation is noted beside the smoke that it is about. By itself it grants nothing.
package fabric.capability.attest

import data.lib.evidence
import data.lib.record
import data.lib.smoke

capability := input.records.capability

requires["attestation"] := {
	"says": "the caller has just checked all five points of the latest smoke of this exact contract",
	"next": "fabric-attestor attest {capability} --agent AGENT",
}

met contains "attestation" if {
	capability.id == input.request.name
	e := evidence.among(input.evidence.attestation, input.request.evidence.digest)
	e.signer.id == input.principal.id
	evidence.current(e)
	smoke.vouches(e, capability)
}

detail["attestation"] := smoke.problem(capability) if record.lacks(capability, {"smoke"})

# One line is enough if there is no smoke.
met contains "record" if record.lacks(capability, {"smoke"})

changes := {"capability": {"smoke": object.union(capability.smoke, {"attestation": input.request.evidence.digest})}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
