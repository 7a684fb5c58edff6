# METADATA
# description: |
#   The policy in force decides on the next one, from the plane's sealed preview of it. An activation
#   is a recall: all that is granted is checked again, and suspended if the new bundle would not grant it.
package fabric.policy.activate

import data.lib.approval
import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.standing

import input.records.workspace

draft := input.request.bundle.digest

requires["change"] := {"says": "the bundle is not the one in force", "next": "edit the draft, and apply it again"}

met contains "change" if record.differ(draft, workspace.bundle)

# One line is enough when nothing would change.
met contains id if {
	draft == workspace.bundle
	some id in {"preview", "tests", "in_time", "way_back", "recovery", "approval", "record"}
}

requires["preview"] := {
	"says": "the plane has lately previewed this bundle against the one in force",
	"next": "apply it again",
}

preview := evidence.sealed(input.evidence.preview, input.request.seal.digest)

met contains "preview" if {
	[preview.bundle, preview.base] == [draft, workspace.bundle]
	clock.within(preview.time, data.limits.policy.fresh)
}

detail["preview"] := "another bundle has come into force since" if {
	record.differ(preview.base, workspace.bundle)
} else := sprintf("it was made at %s", [preview.time])

requires["tests"] := {"says": "its tests pass", "next": "fabric policy test DIR"}

met contains "tests" if {
	preview.tests.failed == 0
	record.at_most(1, preview.tests.passed + preview.tests.unchanged)
}

detail["tests"] := "they were not run, since a gate runs out of time" if {
	not preview.tests
} else := "it has none" if {
	preview.tests.failed == 0
} else := sprintf("%d did not: %s", [preview.tests.failed, concat("; ", preview.tests.failures)])

requires["in_time"] := {"says": "its gates decide past requests in time", "next": "fabric policy preview DIR"}

met contains "in_time" if preview.overruns == []

detail["in_time"] := sprintf("%s ran out of time", [concat(", ", preview.overruns)])

requires["way_back"] := {
	"says": "under it, the people who are here now could change policy again",
	"next": "mend who may ask for and approve policy.activate, or invite them first",
}

met contains "way_back" if preview.lock_out == ""

detail["way_back"] := preview.lock_out

requires["recovery"] := {
	"says": "under it, the recovery key would still bring in new admins",
	"next": "leave workspace.recover and principal.join as they were",
}

met contains "recovery" if preview.unrecoverable == ""

detail["recovery"] := preview.unrecoverable

requires["approval"] := {
	"says": "an admin who is not the requester approves this exact bundle and preview",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {"bundle": draft, "replaces": preview.base, "preview": input.request.seal.digest}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

changes := {
	"workspace": {"bundle": draft, "epoch": standing.epoch + 1, "activated": standing.epoch + 1},
	"previous": {"state": "retired"},
	"policy": {
		"state": "active", "since": input.now, "requester": input.principal.id,
		"previous": workspace.bundle, "preview": input.request.seal.digest,
	},
} if {
	[input.records.policy.id, input.records.previous.id] == [draft, workspace.bundle]
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
