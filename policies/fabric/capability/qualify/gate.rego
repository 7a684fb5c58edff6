# METADATA
# description: No profile waives the live smoke.
package fabric.capability.qualify

import data.lib.record
import data.lib.smoke

capability := input.records.capability

requires["state"] := {"says": "the capability is a candidate", "next": "fabric get capability"}

met contains "state" if {
	capability.id == input.request.name
	capability.state == "candidate"
	record.sets(capability, input.writes.capability, {"state": "qualified"})
}

detail["state"] := "there is no such capability" if {
	capability.version == 0
} else := sprintf("its state is %s", [capability.state])

# One line is enough for a name that is unknown.
met contains "smoke" if record.absent(capability, input.request.name)

requires["smoke"] := {
	"says": "the latest smoke of this exact contract passed, dry and live, on a real agent",
	"next": "fabric capability qualify {capability}",
}

met contains "smoke" if smoke.passed(capability)

detail["smoke"] := smoke.problem(capability)
