package fabric.weave.fold_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.plane, {
	"request": {
		"conversation": "req-0", "turns": [3, 4],
		"summary": {"digest": summary}, "archive": {"digest": archive},
	},
	"records": {"conversation": fixture.conversation},
})

summary := fixture.digest("new summary")

archive := fixture.digest("new archive")

texts := [fixture.digest("3"), fixture.digest("4")]

cases := {
	"all that are old": {
		"unmet": [], "erases": array.concat([fixture.conversation.summary], texts),
		"expect": {"conversation": object.union(fixture.conversation, {
			"turns": [fixture.turn(2, true), fixture.turn(5, false), fixture.turn(12, false)],
			"summary": summary, "archives": [fixture.digest("archive"), archive],
			"since": fixture.at(0), "hash": fixture.chained(["fold", archive, summary]),
		})},
	},
	"the first fold": {
		"unmet": [], "records.conversation.summary": check.gone, "records.conversation.archives": [],
		"expect": {"conversation.archives": [archive]}, "erases": texts,
	},
	"the same summary": {"unmet": [], "request.summary.digest": fixture.conversation.summary, "erases": texts},
	"a text that a whole turn shares": {
		"unmet": [], "records.conversation.turns.0.content": texts[0],
		"erases": [fixture.conversation.summary, texts[1]],
	},
	"the oldest that is recent": {"unmet": ["old"], "request.turns": [5]},
	"a pinned turn": {"unmet": ["old"], "request.turns": [2]},
	"archived before": {"unmet": ["old"], "request.turns": [1, 3, 4]},
	"out of order": {"unmet": ["old"], "request.turns": [4, 3]},
	"none": {"unmet": ["old"], "request.turns": []},
	"removed": {"unmet": ["open"], "records.conversation.state": "removed"},
	"another conversation": {"unmet": ["open"], "request.conversation": "req-9"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("weave.fold", allowed, case)
}
