# METADATA
# description: |
#   The recovery key invites admins, and needs nobody's approval. It signs their invitations' keys,
#   each of which a workspace takes once, so its statement can be neither forged nor used again.
package fabric.workspace.recover

import data.lib.evidence
import data.lib.founders
import data.lib.record
import data.lib.recovery

workspace := input.records.workspace

requires["signed"] := {
	"says": "the recovery key that the workspace pins signed these admins, and this key",
	"next": "fabric recover URL --admin NAME",
}

met contains "signed" if {
	some e in input.evidence.recovery
	e.digest == input.request.evidence.digest
	evidence.current(e)
	e.key.public == workspace.recovery_key
	e.predicate.admins == input.request.admins
	e.predicate.key == input.request.key
}

requires["something"] := {"says": "it invites an admin, or replaces the key", "next": "add --admin NAME or --new-key"}

met contains "something" if is_string(input.request.admins[0].name)

met contains "something" if record.differ(input.request.key, "")

requires["names"] := {
	"says": "each admin has a name of their own, which has never been used",
	"next": "choose others, such as NAME2; those whose keys are lost keep theirs",
}

names := [admin.name | some admin in input.request.admins]

met contains "names" if {
	count({name | some name in names}) == count(input.request.admins)
	every i, name in names {
		record.absent(input.records.admins[i], name)
	}
}

taken := [admin.id | some admin in input.records.admins; record.exists(admin)]

detail["names"] := sprintf("taken: %s", [concat(", ", taken)]) if taken != []

requires["record"] := {
	"says": "what would be written is what was asked for, under keys that are new here",
	"next": "mend the other lines first; a statement is good once",
}

met contains "record" if {
	founders.invited(input.request.admins, "recovery")
	marked := {"recovered": {"times": times + 1, "at": input.now, "admins": names}}
	record.sets(workspace, input.writes.workspace, object.union(marked, pinned))
}

times := 0 if record.lacks(workspace, {"recovered"})

times := workspace.recovered.times

pinned := {"recovery_key": input.request.key} if recovery.replaces(input.request.key)

pinned := {} if {
	input.request.key == ""
	object.filter(input.writes, {"recovery", "old", "key"}) == {}
}
