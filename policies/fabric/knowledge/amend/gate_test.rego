package fabric.knowledge.amend_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"source": fixture.page.id, "label": "Ours", "collection": "art"},
	"records": {"source": fixture.page},
})

cases := {
	"both": {
		"unmet": [],
		"expect": {"source": object.union(fixture.page, {"label": "Ours", "collection": "art", "suggested": false})},
	},
	"the label of one that fails": {
		"unmet": [], "request.collection": "", "records.source": fixture.degraded_page,
		"expect": {"source": object.union(fixture.degraded_page, {"label": "Ours"})},
	},
	"the collection of one never read": {
		"unmet": [], "request.label": "", "records.source": fixture.unavailable_page,
		"expect": {"source.state": "unavailable", "source.label": "Naming", "source.collection": "art"},
	},
	"never added": {"unmet": ["source"], "records.source": fixture.absent(fixture.page.id)},
	"removed": {"unmet": ["source"], "records.source": fixture.removed_page},
	"another source": {"unmet": ["source"], "request.source": "s0"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.amend", allowed, case)
}
