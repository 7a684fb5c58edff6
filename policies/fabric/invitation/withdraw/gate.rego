# METADATA
# description: Those who have joined with an invitation keep their places.
package fabric.invitation.withdraw

import data.lib.record

requires["open"] := {"says": "the invitation is open", "next": "fabric get invitation"}

met contains "open" if {
	input.records.invitation.id == input.request.invitation
	input.records.invitation.state == "open"
	record.sets(input.records.invitation, input.writes.invitation, {"state": "withdrawn"})
}

detail["open"] := "there is no such invitation" if {
	input.records.invitation.version == 0
} else := sprintf("it is %s", [input.records.invitation.state])
