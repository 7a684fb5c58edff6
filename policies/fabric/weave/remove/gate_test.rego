package fabric.weave.remove_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"conversation": "req-0"},
	"records": {"conversation": fixture.conversation},
})

texts := [t.content | some t in fixture.conversation.turns]

cases := {
	"all of it": {
		"unmet": [], "erases": array.concat([fixture.digest("summary"), fixture.digest("archive")], texts),
		"expect": {"conversation": {
			"id": "req-0", "version": 52, "state": "removed", "principal": "oli", "since": fixture.at(0), "count": 12,
			"turns": [], "archives": [], "hash": fixture.chained(["remove"]),
		}},
	},
	"never folded": {
		"unmet": [], "erases": texts,
		"records.conversation.summary": check.gone, "records.conversation.archives": [],
	},
	"never begun": {"unmet": ["open", "record"], "records.conversation": fixture.absent("req-0")},
	"removed": {"unmet": ["open"], "records.conversation.state": "removed"},
	"another conversation": {"unmet": ["open"], "request.conversation": "req-9"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("weave.remove", allowed, case)
}
