# METADATA
# description: The first turn begins a conversation, which is its caller's.
package fabric.weave.say

import data.lib.record
import data.lib.weave

empty := {"principal": input.principal.id, "count": 0, "turns": [], "archives": [], "hash": ""}

before := record.or_else(weave.now, empty)

requires["open"] := {"says": "the conversation is new, or is there and is not removed", "next": "fabric weave list"}

met contains "open" if weave.open

met contains "open" if {
	input.request.conversation == ""
	record.absent(weave.now, input.request.id)
}

turn := {
	"turn": before.count + 1, "role": input.request.role,
	"content": input.request.content.digest, "pinned": input.request.pinned,
}

turns := array.concat(before.turns, [turn])

requires["room"] := {
	"says": "it has room for another turn, and for its pin",
	"next": "unpin a turn, wait for older ones to be archived, or begin another conversation",
}

met contains "room" if {
	record.at_most(turn.turn, data.knowledge.weave.turns)
	record.at_most(count(turns), data.knowledge.weave.whole)
	pin_fits
}

# Only a new pin must fit, so a conversation goes on after the policy has lowered the limit.
pin_fits if turn.pinned == false

pin_fits if weave.pins_fit(turns)

line := ["say", turn.role, turn.content, json.marshal(turn.pinned)]

changes := weave.changing(before, line, {
	"state": "open", "principal": before.principal,
	"count": turn.turn, "turns": turns, "archives": before.archives,
})

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
