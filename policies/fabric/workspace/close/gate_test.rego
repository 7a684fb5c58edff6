package fabric.workspace.close_test

import data.lib.check
import data.lib.fixture

stop := {"by": "ann", "at": fixture.at(-60), "request": fixture.digest("stop")}

closes(operations) := fixture.asks(fixture.ann, {
	"request": {"abandon": false, "found": {"stop": stop.request, "count": count(operations), "operations": operations}},
	"records": {"workspace": {"stop": stop}},
})

signed(operations, approver) := fixture.approved(closes(operations), approver, {
	"closes for good": fixture.origin,
	"operations abandoned": format_int(count(operations), 10),
})

allowed := signed([], fixture.bob)

ordered := fixture.asks(fixture.plane, {"request": {"abandon": true, "order": fixture.digest("order")}})

cases := {
	"a second admin approves": {"unmet": []},
	"nobody approves": {"unmet": ["approval"], "from": closes([])},
	"the requester approves": {"unmet": ["approval"], "solo": [], "from": signed([], fixture.ann)},
	"system": {"unmet": ["workspace"], "records.workspace.id": "system"},
	"never stopped": {"unmet": ["stopped"], "request.found": check.gone, "records.workspace.stop": check.gone},
	"resumed since": {"unmet": ["stopped"], "records.workspace.stop": check.gone},
	"resumed and stopped again": {"unmet": ["stopped"], "records.workspace.stop.request": fixture.digest("x")},
	"an unknown write": {"unmet": ["settled"], "from": signed(["op-1"], fixture.bob)},
	"which is abandoned": {"unmet": [], "from": signed(["op-1"], fixture.bob), "request.abandon": true},
	"on system's order": {"unmet": [], "from": ordered},
	"the plane, without one": {"unmet": ["stopped"], "from": ordered, "request.order": check.gone},
	"an admin who claims one": {"unmet": ["approval"], "from": closes([]), "request.order": fixture.digest("order")},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.close", allowed, case)
}
