package fabric.commission.revoke_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.oli, {"request": {"name": "nightly"}, "records": {"commission": fixture.nightly}})

cases := {
	"an active one": {"unmet": [], "expect": {"commission.state": "revoked", "commission.since": fixture.at(0)}},
	"a suspended one": {"unmet": [], "records.commission.state": "suspended", "expect": {"commission.state": "revoked"}},
	"an unchecked one": {"unmet": [], "records.workspace.epoch": 4},
	"an expired one": {"unmet": ["open"], "records.commission.state": "expired"},
	"another": {"unmet": ["open"], "request.name": "weekly"},
	"no such commission": {"unmet": ["open"], "records.commission": fixture.absent("nightly")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("commission.revoke", allowed, case)
}
