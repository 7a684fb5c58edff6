# METADATA
# description: Work that has started is only asked to stop, and its receipt says what happened.
package fabric.operation.cancel

import data.lib.record

op := input.records.operation

requires["open"] := {"says": "the operation is queued or running", "next": "fabric get operation {operation}"}

met contains "open" if {
	op.id == input.request.operation
	record.sets(op, input.writes.operation, change[op.state])
}

change := {"queued": {"state": "cancelled"}, "running": {"stop": true}}

detail["open"] := "there is no such operation" if {
	op.version == 0
} else := sprintf("its state is %s", [op.state])
