package fabric.memory.teach_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"about": "ticket/ART-1", "private": false, "content": {"digest": fixture.note.content}},
	"records": {"memory": fixture.absent("req-1")},
})

taught := object.union(fixture.note, {"id": "req-1", "version": 0, "revision": 1, "since": fixture.at(0)})

cases := {
	"a note": {"unmet": [], "expect": {"memory": taught}},
	"a private one, about anything": {
		"unmet": [], "request.private": true, "request.about": "",
		"expect": {"memory.private": true, "memory.about": ""},
	},
	"about a repository": {"unmet": [], "request.about": "repository/shop"},
	"an assistant's": {"unmet": [], "principal.type": "assistant"},
	"an assistant's, about a repository": {
		"unmet": ["teacher"],
		"principal.type": "assistant", "request.about": "repository/shop",
	},
	"no text": {"unmet": ["record"], "request.content": check.gone},
	"over another": {"unmet": ["record"], "records.memory": object.union(fixture.note, {"id": "req-1"})},
	"under another id": {"unmet": ["record"], "records.memory.id": "operation/req-0"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("memory.teach", allowed, case)
}
