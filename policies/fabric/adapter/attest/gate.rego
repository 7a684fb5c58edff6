# METADATA
# description: |
#   An attested build can give verified steps, and that alone grants nothing. To revoke a build, revoke its
#   attestation: it then stays revoked.
package fabric.adapter.attest

import data.lib.evidence
import data.lib.record

this := input.records.adapter

signed := evidence.among(input.evidence.adapter, input.request.evidence.digest)

requires["attestation"] := {
	"says": "the caller, an attestor, has just hashed this build of an application's adapter",
	"next": "fabric-attestor adapter APPLICATION PATH",
}

met contains "attestation" if {
	[signed.signer.id, signed.signer.type] == [input.principal.id, "attestor"]
	evidence.current(signed)
	this.id == signed.predicate.build
	regex.match(`^[a-z][a-z0-9_.-]{0,62}$`, signed.predicate.application)
}

# One line is enough for a request that brings no attestation.
met contains id if {
	not signed
	some id in (object.keys(requires) - {"attestation"})
}

requires["unrevoked"] := {
	"says": "the build was not revoked, and is not another application's",
	"next": "install a later build of the adapter",
}

former := evidence.among(input.evidence.adapter, this.attestation)

met contains "unrevoked" if record.absent(this, this.id)

met contains "unrevoked" if [former.admission.state, this.application] == ["active", signed.predicate.application]

detail["unrevoked"] := sprintf("it is attested as the adapter of %s", [this.application]) if {
	former.admission.state == "active"
} else := "its attestation was revoked" if {
	former.admission.state == "revoked"
}

# The one to revoke.
output := {"attestation": former.digest} if evidence.stands(former)

# One that fell with its key gives way to the new one.
changes := {} if {
	evidence.stands(former)
} else := {"adapter": {"application": signed.predicate.application, "attestation": signed.digest}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
