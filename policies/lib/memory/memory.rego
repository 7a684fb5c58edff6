# METADATA
# description: A memory that can be corrected or removed.
package lib.memory

import data.lib.record

now := input.records.memory

# What was learnt from the log has no record until somebody corrects or removes it.
before := now if {
	now.id == input.request.memory
	now.state in {"active", "superseded"}
} else := {"principal": input.principal.id, "about": "", "private": false, "revision": 0} if {
	record.absent(now, input.request.memory)
	regex.match(`^(operation|run|request|capability)/.`, now.id)
}

# The changes that make its next revision.
revising(fields) := {"memory": object.union_n([
	object.filter(before, {"principal", "about", "private"}),
	{"revision": before.revision + 1, "author": input.principal.id, "since": input.now},
	fields,
])}

# A private memory is its owner's.
open if before.private == false

open if before.principal == input.principal.id

# Its text, if it has any.
held := [digest | digest := now.content]
