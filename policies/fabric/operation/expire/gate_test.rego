package fabric.operation.expire_test

import data.lib.check
import data.lib.fixture

expires(op, state) := fixture.asks(fixture.plane, {
	"request": {"operation": op.id, "version": op.version},
	"records": {"operation": op},
	"writes": {"operation": object.union(op, {"state": state})},
})

write := object.union(fixture.running, {"deadline": fixture.at(0)})

read := object.union(object.remove(write, {"fields"}), fixture.read)

allowed := expires(write, "unknown")

last := fixture.shipped.limits.operation.attempts

# A write that is still queued on this day, and would be given until the next.
renews(day) := object.union(expires(fixture.queued, "queued"), {
	"now": fixture.at(day * fixture.day),
	"writes": {"operation": {"expires": fixture.at((day * fixture.day) + fixture.shipped.limits.operation.queue)}},
})

cases := {
	"a wait in a freeze is renewed": {"unmet": [], "from": renews(11)},
	"and as the freeze ends": {"unmet": [], "from": renews(13)},
	"but not long after": {"unmet": ["due"], "from": renews(300)},
	"nor before": {"unmet": ["due"], "from": renews(9)},
	"a wait in a freeze ends": {
		"unmet": ["due"], "from": expires(fixture.queued, "expired"),
		"now": fixture.at(11 * fixture.day),
	},
	"a write is unknown": {"unmet": []},
	"a write is offered again": {"unmet": ["due"], "from": expires(write, "queued")},
	"a write loses its locks": {"unmet": ["due"], "writes.operation.locked": []},
	"a lease with time left": {"unmet": ["due"], "both.operation.deadline": fixture.at(1)},
	"a read is tried again": {"unmet": [], "from": expires(read, "queued")},
	"a read fails at last": {"unmet": [], "from": expires(read, "failed"), "both.operation.fence": last},
	"a read is tried for ever": {"unmet": ["due"], "from": expires(read, "queued"), "both.operation.fence": last},
	"a read was asked to stop": {"unmet": [], "from": expires(read, "cancelled"), "both.operation.stop": true},
	"a wait": {"unmet": [], "from": expires(fixture.queued, "expired"), "both.operation.expires": fixture.at(0)},
	"a wait with time left": {"unmet": ["due"], "from": expires(fixture.queued, "expired")},
	"changed since": {"unmet": ["due"], "request.version": 3},
	"another operation": {"unmet": ["due"], "request.operation": "op-9"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.expire", allowed, case)
}

legitimate := [["a write loses its locks", "/records/operation/locked/0 removed", "it then had no locks to lose"]]
