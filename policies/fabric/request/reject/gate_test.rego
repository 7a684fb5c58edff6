package fabric.request.reject_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks(fixture.rae, {
	"request": {"request": "req-0", "reason": "The wrong folder."},
	"records": {"request": fixture.held},
	"writes": {"request": object.union(fixture.held, {"state": "rejected", "closed_by": "rae"})},
})

cases := {
	"a reviewer": {"unmet": []},
	"the requester": {"unmet": [], "principal": fixture.oli, "writes.request.closed_by": "oli"},
	"partly approved": {"unmet": [], "records.request.state": "approved"},
	"granted before": {"unmet": ["open"], "records.request.state": "granted", "both.request.waits_for": []},
	"no such request": {"unmet": ["open"], "records.request": fixture.absent("req-0")},
	"another request": {"unmet": ["open"], "request.request": "req-9"},
	"a role that it does not wait for": {"unmet": ["concerned"], "both.request.waits_for": ["admin"]},
}

test_gate[name] if {
	some name, case in cases
	check.passes("request.reject", allowed, case)
}
