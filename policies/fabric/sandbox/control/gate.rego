# METADATA
# description: |
#   Live control is taken on the workstation, for one run. Its fence is the version of the sandbox's record,
#   which no other sandbox can have.
package fabric.sandbox.control

import data.lib.consent
import data.lib.record
import data.lib.sandbox

requires["sandbox"] := {
	"says": "an attestor made the sandbox for this workstation, and it has not been used",
	"next": "fabric-attestor sandbox FILE --agent AGENT",
}

met contains "sandbox" if {
	sandbox.stands("open")
	sandbox.this.agent == input.principal.id
}

detail["sandbox"] := sprintf("it was made for %s", [sandbox.this.agent]) if {
	sandbox.stands("open")
} else := sandbox.problem("open")

# One line is enough for a name that is unknown.
met contains id if {
	sandbox.unknown
	some id in (object.keys(requires) - {"sandbox"})
}

requires["consent"] := {
	"says": "a person has just consented to one run in it, on this workstation",
	"next": "fabric-agent control {sandbox}",
}

met contains "consent" if {
	consent.given(data.recording.consent.rehearsal)
	consent.terms.sandbox == input.request.sandbox
}

detail["consent"] := problem if {
	problem := consent.problem(data.recording.consent.rehearsal)
} else := "it is not for this sandbox" if {
	consent.terms.sandbox != input.request.sandbox
}

requires["unstopped"] := {"says": "neither the workspace nor the workstation is stopped", "next": "fabric status"}

met contains "unstopped" if consent.unstopped

changes := {"sandbox": {
	"state": "controlled", "requester": consent.signed.signer.id,
	"consent": consent.signed.digest, "fence": sandbox.this.version,
}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
