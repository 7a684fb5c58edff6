package fabric.commission.expire_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.plane, {
	"request": {"name": "nightly", "version": fixture.nightly.version},
	"records": {"commission": object.union(fixture.nightly, {"expires": fixture.at(0)})},
})

cases := {
	"an active one": {"unmet": [], "expect": {"commission.state": "expired", "commission.since": fixture.at(0)}},
	"a suspended one": {"unmet": [], "records.commission.state": "suspended"},
	"with time left": {"unmet": ["due"], "records.commission.expires": fixture.at(1)},
	"a revoked one": {"unmet": ["due"], "records.commission.state": "revoked"},
	"changed since": {"unmet": ["due"], "request.version": 3},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("commission.expire", allowed, case)
}
