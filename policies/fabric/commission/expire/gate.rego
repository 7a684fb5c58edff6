# METADATA
# description: This only puts the fact on record. Every gate reads the clock for itself.
package fabric.commission.expire

import data.lib.clock
import data.lib.record

commission := input.records.commission

requires["due"] := {"says": "the commission's time has passed", "next": "fabric get commission {commission}"}

met contains "due" if {
	[commission.id, commission.version] == [input.request.name, input.request.version]
	commission.state in {"active", "suspended"}
	clock.reached(commission.expires)
}

changes := {"commission": {"state": "expired", "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
