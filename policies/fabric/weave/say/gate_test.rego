package fabric.weave.say_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"conversation": "req-0", "role": "user", "pinned": false, "content": {"digest": said.content}},
	"records": {"conversation": fixture.conversation},
})

said := fixture.turn(13, false)

first := {"unmet": [], "request.conversation": "", "records.conversation": fixture.absent("req-1")}

cases := {
	"a turn": {"unmet": [], "expect": {"conversation": object.union(fixture.conversation, {
		"count": 13, "turns": array.concat(fixture.conversation.turns, [said]), "since": fixture.at(0),
		"hash": fixture.chained(["say", "user", said.content, "false"]),
	})}},
	"the first": object.union(first, {"expect": {"conversation": {
		"id": "req-1", "version": 0, "state": "open", "principal": "oli", "since": fixture.at(0), "count": 1,
		"turns": [object.union(said, {"turn": 1})], "archives": [],
		"hash": crypto.sha256(concat(" ", ["", "say", "user", said.content, "false"])),
	}}}),
	"the first, under another id": object.union(first, {"unmet": ["open"], "records.conversation.id": "req-0"}),
	"never begun": {"unmet": ["open"], "records.conversation": fixture.absent("req-0")},
	"removed": {"unmet": ["open"], "records.conversation.state": "removed"},
	"another conversation": {"unmet": ["open"], "request.conversation": "req-9"},
	"the last turn": {"unmet": [], "records.conversation.count": 999},
	"a turn too many": {"unmet": ["room"], "records.conversation.count": 1000},
	"the last that is whole": {"unmet": [], "records.conversation.turns": fixture.turns(1, 63, false)},
	"one too many whole": {"unmet": ["room"], "records.conversation.turns": fixture.turns(1, 64, false)},
	"the last pin": {
		"unmet": [], "request.pinned": true, "records.conversation.turns": fixture.turns(1, 7, true),
		"expect": {"conversation.turns.7.pinned": true},
	},
	"a pin too many": {"unmet": ["room"], "request.pinned": true, "records.conversation.turns": fixture.turns(1, 8, true)},
	"no pin, when there are too many": {"unmet": [], "records.conversation.turns": fixture.turns(1, 9, true)},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("weave.say", allowed, case)
}
