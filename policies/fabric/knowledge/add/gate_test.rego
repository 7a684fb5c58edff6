package fabric.knowledge.add_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.rae, {
	"request": {
		"address": fixture.page.address, "label": "", "collection": "", "restore": false,
		"reading": fixture.page_reading, "content": {"digest": fixture.digest("new document")},
	},
	"records": {"source": fixture.page},
})

failing := json.patch(allowed, [
	{"op": "remove", "path": "request/content"},
	{"op": "replace", "path": "request/reading", "value": fixture.failed_reading},
])

upload := json.patch(allowed, [
	{"op": "replace", "path": "request/address", "value": "docs:naming.md"},
	{"op": "replace", "path": "request/reading/kind", "value": "file"},
	{"op": "remove", "path": "request/reading/host"},
	{"op": "replace", "path": "records/source", "value": fixture.absent(fixture.source_id("docs:naming.md"))},
])

new := fixture.absent(fixture.page.id)

revised := object.union(fixture.page, {
	"revision": 4, "digest": fixture.page_reading.digest, "upstream": "v4", "content": fixture.digest("new document"),
	"collection": "reference", "author": "rae", "since": fixture.at(0), "passages": 5, "secrets": 0,
})

afresh := object.union(revised, {"label": "Names", "standing": "normal", "principal": "rae"})

cases := {
	"a revision": {"unmet": [], "expect": {"source": revised}, "erases": [fixture.page.content]},
	"a new page": {
		"unmet": [], "records.source": new, "erases": [],
		"expect": {"source": object.union(afresh, {"version": 0, "revision": 1, "erased": 0})},
	},
	"an upload, with a label and a collection": {
		"unmet": [], "from": upload, "request.label": "Ours", "request.collection": "art",
		"expect": {"source.type": "file", "source.label": "Ours", "source.collection": "art", "source.suggested": false},
	},
	"one that somebody removed": {"unmet": ["wanted"], "records.source": fixture.removed_page},
	"one whose file is back": {
		"unmet": [], "records.source": object.union(fixture.removed_page, {"pruned": true}),
		"expect": {"source.state": "active", "source.pruned": check.gone},
	},
	"after its removal": {
		"request.restore": true,
		"unmet": [], "records.source": fixture.removed_page, "records.source.suggested": false, "erases": [],
		"expect": {"source": object.union(afresh, {"erased": 3})},
	},
	"the same page, read again": {
		"unmet": [], "request.reading.digest": fixture.page.digest, "erases": [fixture.page.content],
		"expect": {"source.revision": 3, "source.author": "oli", "source.content": revised.content},
	},
	"the same document": {"unmet": [], "request.content.digest": fixture.page.content, "erases": []},
	"a collection that was chosen": {
		"unmet": [], "records.source.suggested": false,
		"expect": {"source.collection": "standards", "source.suggested": false},
	},
	"back, after failing": {"unmet": [], "records.source": fixture.degraded_page, "expect": {"source": revised}},
	"read at last": {
		"unmet": [], "records.source": fixture.unavailable_page, "erases": [],
		"expect": {"source.state": "active", "source.revision": 1, "source.problem": check.gone},
	},
	"it fails": {
		"unmet": [], "from": failing, "erases": [],
		"expect": {"source": object.union(fixture.degraded_page, {"problem": "timed out"})},
	},
	"a new page fails": {
		"unmet": [], "from": failing, "records.source": new, "erases": [],
		"expect": {"source.state": "unavailable", "source.revision": 0, "source.content": check.gone},
	},
	"it fails after its removal": {
		"request.restore": true,
		"unmet": [], "from": failing, "records.source": fixture.removed_page, "erases": [],
		"expect": {"source.state": "unavailable", "source.revision": 3, "source.erased": 3},
	},
	"a host that is not named": {"unmet": ["host"], "request.reading.host": "wiki.example.net"},
	"another port, which fails": {"unmet": ["host"], "from": failing, "request.reading.host": "wiki.example:8443"},
	"a kind that is not known": {"unmet": ["host"], "request.reading.kind": "path"},
	"an upload that could not be read": {"unmet": ["read", "record"], "from": failing, "request.reading.kind": "file"},
	"read and failed at once": {"unmet": ["read", "record"], "request.reading.problem": "cut short"},
	"no document": {"unmet": ["read", "record"], "request.content": check.gone},
	"the record of another address": {"unmet": ["record"], "request.address": "https://wiki.example/art/other"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("knowledge.add", allowed, case)
}
