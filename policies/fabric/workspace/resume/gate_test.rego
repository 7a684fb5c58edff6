package fabric.workspace.resume_test

import data.lib.check
import data.lib.fixture

asked := fixture.asks_gate(fixture.ann, {"records": {"workspace": {"stop": {"by": "oli", "at": fixture.at(-600)}}}})

approved(approver) := fixture.approved(asked, approver, {"stopped by": "oli", "at": fixture.at(-600)})

allowed := approved(fixture.bob)

cases := {
	"approved by a second admin": {"unmet": [], "expect": {"workspace": fixture.workspace}},
	"not stopped": {"unmet": ["stopped"], "from": asked, "records.workspace": fixture.workspace},
	"not approved": {"unmet": ["approval"], "from": asked},
	"by the requester": {"unmet": ["approval"], "solo": [], "from": approved(fixture.ann)},
	"by a reviewer": {"unmet": ["approval"], "from": approved(fixture.rae)},
	"stopped again since": {"unmet": ["approval"], "records.workspace.stop.at": fixture.at(-1)},
	"nothing written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("workspace.resume", allowed, case)
}
