# METADATA
# description: The plane ends requests that can no longer be granted.
package fabric.request.close

import data.lib.clock
import data.lib.record

held := input.records.request

requires["over"] := {
	"says": "the request has expired, or was denied after its last approval",
	"next": "fabric why {request}",
}

met contains "over" if {
	[held.id, held.version] == [input.request.request, input.request.version]
	record.sets(held, input.writes.request, {
		"state": state,
		"closed_by": input.principal.id,
		"denial": input.request.denial,
	})
}

state := "expired" if {
	held.state == "held"
	clock.reached(held.expires)
	input.request.denial == 0
}

state := "denied" if {
	held.state == "approved"
	record.at_most(held.version, input.request.denial)
}
