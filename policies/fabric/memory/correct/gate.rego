# METADATA
# description: A correction of what was learnt from the log stands beside that, and changes no decision.
package fabric.memory.correct

import data.lib.memory
import data.lib.record

requires["memory"] := {"says": "the memory is there, and is not another's private one", "next": "fabric memory list"}

met contains "memory" if memory.open

# Or its text could change under what cites it.
requires["plain"] := {
	"says": "the memory is not a process's",
	"next": "its assistant replaces it, with fractal_remember",
}

met contains "plain" if record.lacks(memory.now, {"fractal"})

changes := memory.revising({"state": "active", "content": input.request.content.digest})

erases := {"blobs": [digest | some digest in memory.held; digest != input.request.content.digest]}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
