# METADATA
# description: A pilot works on real files, so a person answers for it.
package fabric.capability.pilot

import data.lib.approval
import data.lib.record
import data.lib.smoke

capability := input.records.capability

requires["state"] := {
	"says": "the capability is qualified, and not yet in pilot",
	"next": "if it is a candidate: fabric capability qualify {capability}",
}

met contains "state" if {
	capability.id == input.request.name
	capability.state == "qualified"
	record.sets(capability, input.writes.capability, {"state": "pilot"})
}

detail["state"] := "there is no such capability (see fabric get capability)" if {
	capability.version == 0
} else := sprintf("its state is %s", [capability.state])

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(capability, input.request.name)
	some id in {"smoke", "approval"}
}

requires["smoke"] := {
	"says": "the latest smoke of this exact contract passed, dry and live, on a real agent",
	"next": "fabric capability qualify {capability}",
}

met contains "smoke" if smoke.passed(capability)

detail["smoke"] := smoke.problem(capability)

requires["approval"] := {
	"says": "an admin who is not the requester approves this exact contract",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {capability.id: capability.digest}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)
