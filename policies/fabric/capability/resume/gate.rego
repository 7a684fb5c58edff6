# METADATA
# description: |
#   A suspended capability comes back on fresh evidence. After a failed smoke it goes back to where
#   it was. After anything else it is a pilot, and earns production again.
package fabric.capability.resume

import data.lib.approval
import data.lib.casebook
import data.lib.clock
import data.lib.field
import data.lib.lineage
import data.lib.provenance
import data.lib.record
import data.lib.rests
import data.lib.smoke
import data.lib.standing

capability := input.records.capability

requires["state"] := {
	"says": "the capability is suspended",
	"next": "see fabric why {capability}",
}

met contains "state" if {
	capability.id == input.request.name
	capability.state == "suspended"
	{input.records.field.id, input.records.casebook.id} == {lineage.track(capability)}
}

detail["state"] := standing.problem(capability)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(capability, input.request.name)
	some id in (object.keys(requires) - {"state"})
}

requires["smoke"] := {
	"says": "a smoke has passed since it was suspended",
	"next": "fabric capability qualify {capability}",
}

met contains "smoke" if {
	smoke.passed(capability, data.limits.promotion.smoke)
	clock.after(capability.smoke.at, capability.since, 0)
}

detail["smoke"] := "the latest smoke is from before that" if {
	smoke.passed(capability, data.limits.promotion.smoke)
} else := smoke.problem(capability)

requires["attested"] := smoke.attestation

met contains "attested" if smoke.attested(capability)

requires["provenance"] := provenance.requirement

met contains "provenance" if provenance.shown(capability)

detail["provenance"] := provenance.problem(capability)

requires["approval"] := {
	"says": "an admin who is not the requester approves its return",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {capability.id: capability.digest, "suspended": capability.since, "as": state}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

default state := "pilot"

state := capability.former.state if {
	capability.causes == ["smoke"]
	rests.stand(capability)
	record.at_most(count(capability.rests), data.limits.rests)
	field.above_floor(input.records.field)
	casebook.faultless
}

kept contains digest if {
	state == "production"
	some digest in capability.rests
}

grounds := sort(union({
	kept,
	smoke.rests(capability),
	provenance.rests(capability),
	approval.digests(["admin"], subjects),
}))

changes := object.union(forgiven, restored)

granted := object.union(standing.granted(state, grounds), {"former": null})

# Production that another policy granted keeps its old epoch, and so is checked at once against this one.
restored := object.union(standing.raised, {"capability": object.remove(granted, {"epoch"})}) if {
	state == "production"
	not standing.under_this_policy(capability)
} else := {"capability": granted}

# Failures that put it below the floor still count against a promotion, but no longer against the floor.
forgiven := {} if field.above_floor(input.records.field)

forgiven := {"field": {"recent": ""}} if not field.above_floor(input.records.field)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
