# METADATA
# description: Stopping a watch that has ended changes nothing, so it is safe to repeat.
package fabric.watch.stop

import data.lib.record

this := input.records.watch

requires["watch"] := {"says": "it is that principal's latest watch", "next": "fabric get watch"}

met contains "watch" if {
	this.watch == input.request.watch
	[input.request.principal, this.id] in {[this.id, this.id], ["", input.principal.id]}
}

steps := {true: "retire", false: "stop"}

changes := {"watch": {"state": "stopped", "step": steps[input.request.retired]}} if this.state == "active"

changes := {} if this.state == "stopped"

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
