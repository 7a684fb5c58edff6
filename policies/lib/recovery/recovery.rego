# METADATA
# description: Replacing the recovery key.
package lib.recovery

import data.lib.identity
import data.lib.record

# The writes end the key that the workspace pins, and give its principal this one.
replaces(public) if {
	identity.registers(input.records.key, input.writes.key, "recovery", public)
	input.records.old.id == identity.key_id(input.records.workspace.recovery_key)
	record.sets(input.records.old, input.writes.old, {"state": "rotated"})
	input.records.recovery.id == "recovery"
	keys := array.concat(input.records.recovery.keys, [input.records.key.id])
	record.sets(input.records.recovery, input.writes.recovery, {"keys": keys})
}
