# METADATA
# description: What was learnt from the log is no longer recalled, and stays in the log.
package fabric.memory.remove

import data.lib.memory
import data.lib.record

requires["memory"] := {
	"says": "the memory is there and, unless an admin asks, is not another's private one",
	"next": "fabric memory list",
}

met contains "memory" if memory.open

met contains "memory" if {
	is_object(memory.before)
	"admin" in input.principal.roles
}

changes := memory.revising({"state": "removed", "content": null})

erases := {"blobs": memory.held}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
