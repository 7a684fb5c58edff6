# METADATA
# description: One person ends a commission. No step of its runs starts after this entry.
package fabric.commission.revoke

import data.lib.record
import data.lib.standing

commission := input.records.commission

requires["open"] := {"says": "the commission is active or suspended", "next": "fabric get commission"}

met contains "open" if {
	commission.id == input.request.name
	commission.state in {"active", "suspended"}
}

detail["open"] := standing.status(commission)

changes := {"commission": {"state": "revoked", "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
