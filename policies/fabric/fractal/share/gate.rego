# METADATA
# description: Asking shows the text to those who may approve. Once one has, the whole workspace recalls it.
package fabric.fractal.share

import data.lib.approval
import data.lib.record

memory := input.records.memory

requires["memory"] := {
	"says": "the memory is a private one of the caller's processes, and still stands",
	"next": "fabric-code memory list",
}

met contains "memory" if eligible

eligible if {
	[memory.id, memory.state] == [input.request.memory, "active"]
	[memory.principal, memory.private] == [input.principal.id, true]
	is_object(memory.fractal)
}

requires["approval"] := {
	"says": "an admin or reviewer who is not the requester has read it, and approves",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := {"memory": memory.id, "about": memory.about, "text": memory.content}

# Nobody is asked to approve what cannot be shared.
met contains "approval" if not eligible

met contains "approval" if approval.given(1, data.approvers, subjects)

detail["approval"] := approval.progress(1, data.approvers, subjects)

changes := {"memory": {"private": false}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
