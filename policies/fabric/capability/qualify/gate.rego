# METADATA
# description: No profile waives the live smoke.
package fabric.capability.qualify

import data.lib.record
import data.lib.smoke
import data.lib.standing

capability := input.records.capability

requires["state"] := {
	"says": "the capability is a candidate",
	"next": "fabric get capability",
}

met contains "state" if {
	capability.id == input.request.name
	capability.state == "candidate"
}

detail["state"] := standing.problem(capability)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(capability, input.request.name)
	some id in (object.keys(requires) - {"state"})
}

requires["smoke"] := {
	"says": "the latest smoke of this exact contract passed, dry and live, on a real agent",
	"next": "fabric capability qualify {capability}",
}

met contains "smoke" if smoke.passed(capability, data.limits.smoke)

detail["smoke"] := smoke.problem(capability)

requires["attested"] := smoke.attestation

met contains "attested" if smoke.attested(capability)

changes := {"capability": {"state": "qualified", "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
