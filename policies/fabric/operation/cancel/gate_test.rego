package fabric.operation.cancel_test

import data.lib.check
import data.lib.fixture

cancels(op, change) := fixture.asks(fixture.oli, {
	"request": {"operation": op.id},
	"records": {"operation": op},
	"writes": {"operation": object.union(op, change)},
})

allowed := cancels(fixture.queued, {"state": "cancelled"})

cases := {
	"queued": {"unmet": []},
	"running, and asked to stop": {"unmet": [], "from": cancels(fixture.running, {"stop": true})},
	"running, and called cancelled": {"unmet": ["open"], "from": cancels(fixture.running, {"state": "cancelled"})},
	"unknown": {"unmet": ["open"], "from": cancels(fixture.unknown, {"stop": true})},
	"no such operation": {"unmet": ["open"], "records.operation": fixture.absent("op-1")},
	"another operation": {"unmet": ["open"], "request.operation": "op-9"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("operation.cancel", allowed, case)
}
