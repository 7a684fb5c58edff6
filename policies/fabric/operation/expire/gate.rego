# METADATA
# description: A write whose lease lapses is unknown, and keeps its locks. A read is tried again.
package fabric.operation.expire

import data.lib.clock
import data.lib.delay
import data.lib.lease
import data.lib.record

op := input.records.operation

requires["due"] := {"says": "the operation's wait or lease has run out", "next": "fabric get operation {operation}"}

met contains "due" if {
	[op.id, op.version] == [input.request.operation, input.request.version]
	record.sets(op, input.writes.operation, {"state": state})
}

# The time for which it was delayed does not count, so its wait begins again.
met contains "due" if {
	[op.id, op.version, op.state] == [input.request.operation, input.request.version, "queued"]
	clock.reached(op.expires)
	delay.recent
	clock.ahead(input.writes.operation.expires, data.limits.operation.queue)
	record.keeps(op, input.writes.operation, {"expires"})
}

changes := {"operation": {"state": "queued"}} if delay.recent

state := "expired" if {
	op.state == "queued"
	clock.reached(op.expires)
	not delay.recent
}

state := lease.lost(op) if {
	op.state == "running"
	clock.reached(op.deadline)
}
