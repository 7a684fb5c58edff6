package fabric.knowledge.remove_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"source": fixture.page.id, "pruned": false},
	"records": {"source": fixture.page},
})

tombstone := {"source": object.union(fixture.removed_page, {"since": fixture.at(0)})}

cases := {
	"a page": {"unmet": [], "expect": tombstone, "erases": [fixture.page.content]},
	"one whose file has gone": {"unmet": [], "request.pruned": true, "expect": {"source.pruned": true}},
	"one that fails": {
		"unmet": [], "records.source": fixture.degraded_page,
		"expect": tombstone, "erases": [fixture.page.content],
	},
	"one never read": {
		"unmet": [], "records.source": fixture.unavailable_page,
		"expect": {"source.state": "removed", "source.erased": 0}, "erases": [],
	},
	"never added": {"unmet": ["source", "record"], "records.source": fixture.absent(fixture.page.id)},
	"removed": {"unmet": ["source"], "records.source": fixture.removed_page},
	"another source": {"unmet": ["source"], "request.source": "s0"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.remove", allowed, case)
}
