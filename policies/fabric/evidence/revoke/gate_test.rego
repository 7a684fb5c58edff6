package fabric.evidence.revoke_test

import data.lib.check
import data.lib.fixture

admission := fixture.admission(fixture.digest("grant"), "approval", fixture.bob)

allowed := fixture.asks_gate(fixture.ann, {"request": {"evidence": admission.id}, "records": {"admission": admission}})

cases := {
	"it is void, and all is checked again": {"unmet": [], "expect": {
		"admission": object.union(admission, {"state": "revoked"}),
		"workspace.epoch": 4,
	}},
	"revoked before": {"unmet": ["admitted"], "records.admission.state": "revoked"},
	"never admitted": {"unmet": ["admitted"], "records.admission": fixture.absent(admission.id), "writes": {}},
	"other evidence": {"unmet": ["admitted"], "request.evidence": fixture.digest("x")},
	"nothing is recalled": {"unmet": ["record"], "writes": {"admission": object.union(admission, {"state": "revoked"})}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("evidence.revoke", allowed, case)
}
