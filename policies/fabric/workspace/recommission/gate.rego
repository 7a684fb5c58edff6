# METADATA
# description: |
#   A closed log is followed by a new one, with founders of its own and the recovery key of system.
#   What the closed log ended in is the plane's word here, which its export bears out.
package fabric.workspace.recommission

import data.lib.approval
import data.lib.logs
import data.lib.record

found := input.request.found

system := input.records.workspace

requires["log"] := {
	"says": "it is asked in system, of the latest log of another workspace",
	"next": "fabric --workspace system get workspace",
}

met contains "log" if logs.named

detail["log"] := logs.problem

requires["closed"] := {"says": "that log is closed", "next": "fabric workspace close NAME"}

met contains "closed" if found.previous.log - input.request.log == 0

# One line is enough if it is not.
met contains id if {
	record.lacks(input.request, {"found"})
	some id in {"founders", "bundle", "approval", "record"}
}

requires["founders"] := {
	"says": "the new log's policy allows its first entry, with these founders",
	"next": "name each with --admin; or leave out --keep-policy",
}

met contains "founders" if found.refusal == ""

detail["founders"] := found.refusal

requires["bundle"] := {
	"says": "the policy is the one in force in system, unless the request keeps the old one",
	"next": "ask again",
}

met contains "bundle" if found.bundle == system.bundle

met contains "bundle" if input.request.keep_policy == true

requires["approval"] := {
	"says": "a second admin of system approves the new log's founders",
	"next": "fabric --workspace system approve {id}",
	"waits_for": "admin",
}

subjects := {"follows": found.previous.origin, "manifest": found.previous.manifest, "bundle": found.bundle}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

changes := {"created": {
	"previous": found.previous, "founders": input.request.founders, "bundle": found.bundle,
	"recovery_key": system.recovery_key, "condemned": null,
}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
