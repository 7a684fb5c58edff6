package fabric.memory.remove_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.rae, {"request": {"memory": "req-0"}, "records": {"memory": fixture.note}})

removed := object.union(
	object.remove(fixture.note, {"content"}),
	{"state": "removed", "revision": 3, "author": "rae", "since": fixture.at(0)},
)

cases := {
	"another's note": {"unmet": [], "expect": {"memory": removed}, "erases": [fixture.note.content]},
	"one's own private note": {"unmet": [], "principal": fixture.oli, "records.memory.private": true},
	"another's private note": {"unmet": ["memory"], "records.memory.private": true},
	"the same, by an admin": {
		"unmet": [], "principal": fixture.ann, "records.memory.private": true,
		"expect": {"memory.private": true, "memory.principal": "oli"}, "erases": [fixture.note.content],
	},
	"one that its process replaced": {
		"unmet": [], "principal": fixture.coder, "request.memory": "m0",
		"records.memory": object.union(fixture.remembered[0], {"state": "superseded"}),
		"expect": {"memory.state": "removed", "memory.content": check.gone}, "erases": [fixture.remembered[0].content],
	},
	"what a run taught": {
		"unmet": [], "request.memory": "run/req-0", "records.memory": fixture.absent("run/req-0"),
		"expect": {"memory.state": "removed", "memory.revision": 1}, "erases": [],
	},
	"removed before, and an admin asks": {
		"unmet": ["memory", "record"],
		"principal": fixture.ann, "records.memory.state": "removed",
	},
	"removed before": {"unmet": ["memory", "record"], "records.memory.state": "removed"},
	"never taught": {"unmet": ["memory", "record"], "records.memory": fixture.absent("req-0")},
	"another memory": {"unmet": ["memory", "record"], "request.memory": "req-9"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("memory.remove", allowed, case)
}
