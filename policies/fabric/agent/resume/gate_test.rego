package fabric.agent.resume_test

import data.lib.check
import data.lib.fixture

asked := fixture.asks_gate(fixture.ann, {
	"request": {"agent": "station"},
	"records": {"agent": object.union(fixture.agent, {"stop": {"by": "oli", "at": fixture.at(-600)}})},
})

approved(approver) := fixture.approved(asked, approver, {
	"agent": "station",
	"stopped by": "oli", "at": fixture.at(-600),
})

allowed := approved(fixture.rae)

cases := {
	"approved by a reviewer": {"unmet": [], "expect": {"agent": fixture.agent}},
	"not stopped": {"unmet": ["stopped"], "from": asked, "records.agent": fixture.agent},
	"no such agent": {"unmet": ["stopped"], "from": asked, "records.agent": fixture.absent("station"), "writes": {}},
	"retired since": {"unmet": ["stopped"], "records.agent.state": "retired"},
	"another agent": {"unmet": ["stopped"], "request.agent": "laptop"},
	"not approved": {"unmet": ["approval"], "from": asked},
	"by the requester": {"unmet": ["approval"], "solo": [], "from": approved(fixture.ann)},
	"by an operator": {"unmet": ["approval"], "from": approved(fixture.oli)},
	"stopped again since": {"unmet": ["approval"], "records.agent.stop.at": fixture.at(-1)},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("agent.resume", allowed, case)
}
