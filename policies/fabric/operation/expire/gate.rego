# METADATA
# description: A write whose lease lapses is unknown, and keeps its locks. A read is tried again.
package fabric.operation.expire

import data.lib.clock
import data.lib.lease
import data.lib.record

op := input.records.operation

requires["due"] := {"says": "the operation's wait or lease has run out", "next": "fabric get operation {operation}"}

met contains "due" if {
	[op.id, op.version] == [input.request.operation, input.request.version]
	record.sets(op, input.writes.operation, {"state": state})
}

state := "expired" if {
	op.state == "queued"
	clock.reached(op.expires)
}

state := lease.lost(op) if {
	op.state == "running"
	clock.reached(op.deadline)
}
