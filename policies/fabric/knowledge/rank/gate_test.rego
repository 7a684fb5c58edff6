package fabric.knowledge.rank_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.rae, {
	"request": {"source": fixture.page.id, "standing": "outdated"},
	"records": {"source": fixture.page},
})

cases := {
	"outdated": {"unmet": [], "expect": {"source": object.union(fixture.page, {"standing": "outdated"})}},
	"one that fails": {"unmet": [], "records.source": fixture.degraded_page, "expect": {"source.state": "degraded"}},
	"one never read": {"unmet": [], "records.source": fixture.unavailable_page, "expect": {"source.state": "unavailable"}},
	"authority is no standing": {"unmet": ["standing"], "request.standing": "authoritative"},
	"removed": {"unmet": ["source"], "records.source": fixture.removed_page},
	"another source": {"unmet": ["source"], "request.source": "s0"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.rank", allowed, case)
}
