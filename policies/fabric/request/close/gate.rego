# METADATA
# description: The plane ends requests that can no longer be granted.
package fabric.request.close

import data.lib.clock
import data.lib.record

held := input.records.request

requires["over"] := {"says": "the request has expired, or was denied after its last approval", "next": "fabric why {request}"}

met contains "over" if {
	held.state == "held"
	clock.reached(held.expires)
	closes("expired")
}

met contains "over" if {
	held.state == "approved"
	record.at_most(held.version, input.request.denial)
	closes("denied")
}

closes(state) if {
	held.id == input.request.request
	record.sets(held, input.writes.request, {"state": state, "closed_by": input.principal.id, "denial": input.request.denial})
}
