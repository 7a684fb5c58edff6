# METADATA
# description: The service's other tokens go on working.
package fabric.token.revoke

import data.lib.record

requires["active"] := {"says": "the token is active", "next": "fabric get token"}

met contains "active" if {
	input.records.token.id == input.request.token
	input.records.token.state == "active"
	record.sets(input.records.token, input.writes.token, {"state": "revoked"})
}

detail["active"] := "there is no such token" if {
	input.records.token.version == 0
} else := sprintf("it is %s", [input.records.token.state])
