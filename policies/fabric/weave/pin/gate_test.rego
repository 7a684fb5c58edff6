package fabric.weave.pin_test

import data.lib.check
import data.lib.fixture

allowed := fixture.asks_gate(fixture.oli, {
	"request": {"conversation": "req-0", "turn": 12, "pinned": true},
	"records": {"conversation": fixture.conversation},
})

after_pins(n) := array.concat(fixture.turns(1, n, true), [fixture.turn(12, false)])

cases := {
	"a pin": {"unmet": [], "expect": {
		"conversation.turns": array.concat(array.slice(fixture.conversation.turns, 0, 4), [fixture.turn(12, true)]),
		"conversation.hash": fixture.chained(["pin", "12", "true"]), "conversation.since": fixture.at(0),
	}},
	"the last pin": {"unmet": [], "records.conversation.turns": after_pins(7)},
	"a pin too many": {"unmet": ["room"], "records.conversation.turns": after_pins(8)},
	"one let go, and still too many": {
		"unmet": [], "request.turn": 1, "request.pinned": false, "records.conversation.turns": after_pins(10),
		"expect": {"conversation.turns.0.pinned": false, "conversation.hash": fixture.chained(["pin", "1", "false"])},
	},
	"archived": {"unmet": ["whole"], "request.turn": 1},
	"not said yet": {"unmet": ["whole"], "request.turn": 13},
	"removed": {"unmet": ["open"], "records.conversation.state": "removed"},
	"another conversation": {"unmet": ["open"], "request.conversation": "req-9"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("weave.pin", allowed, case)
}
