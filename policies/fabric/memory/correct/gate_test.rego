package fabric.memory.correct_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.ann, {
	"request": {"memory": "req-0", "content": {"digest": fixture.digest("correction")}},
	"records": {"memory": fixture.note},
})

corrected := object.union(fixture.note, {
	"revision": 3, "author": "ann", "since": fixture.at(0),
	"content": fixture.digest("correction"),
})

learnt(id, unmet) := {"unmet": unmet, "request.memory": id, "records.memory": fixture.absent(id), "erases": []}

cases := {
	"another's note": {"unmet": [], "expect": {"memory": corrected}, "erases": [fixture.note.content]},
	"with the text that it has": {"unmet": [], "request.content.digest": fixture.note.content, "erases": []},
	"one's own private note": {
		"unmet": [], "principal": fixture.oli, "records.memory.private": true,
		"expect": {"memory.private": true},
	},
	"another's private note, though an admin asks": {"unmet": ["memory"], "records.memory.private": true},
	"what an operation taught": object.union(learnt("operation/req-0", []), {"expect": {
		"memory.state": "active", "memory.principal": "ann", "memory.revision": 1,
		"memory.private": false, "memory.about": "",
	}}),
	"a kind that teaches nothing": learnt("principal/oli", ["memory", "record"]),
	"a kind alone": learnt("run/", ["memory", "record"]),
	"a process's": {"unmet": ["plain"], "records.memory.fractal": fixture.remembered[0].fractal},
	"no text": {"unmet": ["record"], "request.content": check.gone},
	"removed before": {"unmet": ["memory", "record"], "records.memory.state": "removed"},
	"never taught": {"unmet": ["memory", "record"], "records.memory": fixture.absent("req-0")},
	"another memory": {"unmet": ["memory", "record"], "request.memory": "req-9"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("memory.correct", allowed, case)
}
