# METADATA
# description: The index is derived, so its jobs change no source. The record tells every plane that one is wanted.
package fabric.knowledge.tend

import data.lib.record

changes := {"chore": {"principal": input.principal.id, "since": input.now}} if {
	input.records.chore.id == input.request.job
	input.request.job in {"refresh", "rebuild", "audit"}
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
