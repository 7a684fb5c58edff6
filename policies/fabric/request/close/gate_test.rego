package fabric.request.close_test

import data.lib.check
import data.lib.fixture

held := object.union(fixture.held, {"expires": fixture.at(0)})

allowed := fixture.asks(fixture.plane, {
	"request": {"request": held.id, "version": held.version, "denial": 0},
	"records": {"request": held},
	"writes": {"request": object.union(held, {"state": "expired", "closed_by": "plane"})},
})

denied(index) := object.union(allowed, {
	"request": {"denial": index},
	"records": {"request": {"state": "approved"}},
	"writes": {"request": {"state": "denied", "denial": index}},
})

cases := {
	"expired": {"unmet": []},
	"not yet": {"unmet": ["over"], "both.request.expires": fixture.at(1)},
	"denied after its approval": {"unmet": [], "from": denied(held.version)},
	"denied before it": {"unmet": ["over"], "from": denied(held.version - 1)},
	"granted": {"unmet": ["over"], "records.request.state": "granted"},
	"changed since": {"unmet": ["over"], "request.version": held.version - 1},
	"another request": {"unmet": ["over"], "request.request": "req-9"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("request.close", allowed, case)
}
