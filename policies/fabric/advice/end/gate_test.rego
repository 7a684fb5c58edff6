package fabric.advice.end_test

import data.lib.check
import data.lib.fixture

allowed := fixture.decides(fixture.plane, {
	"request": {"advice": "req-0", "outcome": "answered", "calls": ["call-1", "call-2"], "tokens": 4000},
	"records": {"routing": fixture.unmuted, "advice": fixture.consultation},
	"observed": {"locked": ""},
})

remarked := object.union(allowed, {
	"request": {"advice": "held-1/req-0", "seal": {"digest": fixture.digest("remarks")}},
	"records": {"advice": {"id": "held-1/req-0", "role": "art"}},
	"evidence": {"remarks": [fixture.plane_seal("remarks", {"request": "held-1", "model": "qwen"})]},
})

ends(state, changes) := object.union(changes, {
	"unmet": [],
	"expect": {"advice.state": state, "advice.seal": check.gone},
})

cases := {
	"at the end of its budget": ends("answered", {"records.advice.since": fixture.at(-59)}),
	"late": ends("discarded", {"records.advice.since": fixture.at(-60)}),
	"a call too many": ends("discarded", {"request.calls.-": "call-3"}),
	"a token too many": ends("discarded", {"request.tokens": 4001}),
	"switched off meanwhile": ends("discarded", {"records.routing.muted": fixture.emergency}),
	"off on this plane": ends("discarded", {"observed.muted": true}),
	"stopped meanwhile": ends("discarded", {"records.workspace.stop": fixture.emergency}),
	"cancelled": ends("discarded", {"request.outcome": "discarded", "request.calls": []}),
	"unusable": ends("unusable", {"request.outcome": "unusable"}),
	"remarks": {
		"unmet": [], "from": remarked,
		"expect": {"advice.state": "answered", "advice.seal": fixture.digest("remarks")},
	},
	"late remarks": ends("discarded", {"from": remarked, "records.advice.since": fixture.at(-60)}),
	"another model's remarks": ends("discarded", {"from": remarked, "evidence.remarks.0.predicate.model": "claude"}),
	"remarks on another review": ends("discarded", {"from": remarked, "evidence.remarks.0.predicate.request": "held"}),
	"a late answer, written as if it counted": {
		"unmet": ["record"], "records.advice.since": fixture.at(-60),
		"writes": {"advice": object.union(fixture.consultation, {
			"state": "answered", "since": fixture.at(-60),
			"calls": allowed.request.calls,
		})},
	},
	"it has ended": {"unmet": ["open"], "records.advice.state": "discarded"},
	"it was never asked for": {"unmet": ["open"], "records.advice": fixture.absent("req-0")},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("advice.end", allowed, case)
}
