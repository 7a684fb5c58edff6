package fabric.knowledge.collect_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.plane, {
	"request": {
		"source": fixture.page.id, "version": 50,
		"reading": fixture.page_reading, "content": {"digest": fixture.digest("new document")},
	},
	"records": {"source": fixture.page},
})

failing := json.patch(allowed, [
	{"op": "remove", "path": "request/content"},
	{"op": "replace", "path": "request/reading", "value": fixture.failed_reading},
])

degraded := object.union(fixture.degraded_page, {"problem": "timed out"})

cases := {
	"it has changed": {"unmet": [], "erases": [fixture.page.content], "expect": {
		"source.revision": 4, "source.content": fixture.digest("new document"), "source.author": "plane",
		"source.label": "Naming", "source.standing": "official", "source.principal": "oli",
	}},
	"it is back as it was": {
		"unmet": [], "records.source": fixture.degraded_page, "erases": [],
		"request.reading.digest": fixture.page.digest, "request.content.digest": fixture.page.content,
		"expect": {"source.state": "active", "source.revision": 3, "source.problem": check.gone},
	},
	"read at last": {
		"unmet": [], "records.source": fixture.unavailable_page, "erases": [],
		"expect": {"source.state": "active", "source.revision": 1},
	},
	"it fails": {"unmet": [], "from": failing, "expect": {"source": degraded}, "erases": []},
	"it fails again, on a host no longer named": {
		"unmet": [], "from": failing, "records.source": fixture.degraded_page, "request.reading.host": "old.example",
		"expect": {"source": degraded}, "erases": [],
	},
	"still never read": {
		"unmet": [], "from": failing, "records.source": fixture.unavailable_page, "erases": [],
		"expect": {"source.state": "unavailable", "source.problem": "timed out"},
	},
	"read from a host no longer named": {"unmet": ["host"], "request.reading.host": "old.example"},
	"changed during the fetch": {"unmet": ["source"], "records.source.version": 51},
	"removed": {"unmet": ["source"], "records.source": fixture.removed_page},
	"another source": {"unmet": ["source"], "request.source": "s0"},
	"of another kind": {"unmet": ["source"], "request.reading.kind": "git"},
	"an upload": {"unmet": ["source"], "request.reading.kind": "file", "records.source.type": "file"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.collect", allowed, case)
}
