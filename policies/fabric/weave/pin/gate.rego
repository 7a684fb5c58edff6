# METADATA
# description: A pinned turn is never archived.
package fabric.weave.pin

import data.lib.record
import data.lib.weave

requires["open"] := {"says": "the conversation is there, and is not removed", "next": "fabric weave list"}

met contains "open" if weave.open

requires["whole"] := {
	"says": "the turn is one of those that are still whole",
	"next": "fabric weave show {conversation}; to pin an archived one, say it again with --pin",
}

met contains "whole" if input.request.turn in {t.turn | some t in weave.now.turns}

detail["whole"] := sprintf("the last is turn %d", [weave.now.count]) if input.request.turn > weave.now.count

detail["whole"] := "it has been archived" if input.request.turn <= weave.now.count

turns := [as_asked(t) | some t in weave.now.turns]

as_asked(t) := object.union(t, {"pinned": input.request.pinned}) if {
	t.turn == input.request.turn
} else := t

requires["room"] := {"says": "it has room for another pin", "next": "fabric weave unpin {conversation} TURN"}

met contains "room" if input.request.pinned == false

met contains "room" if weave.pins_fit(turns)

line := ["pin", json.marshal(input.request.turn), json.marshal(input.request.pinned)]

changes := weave.changing(weave.now, line, {"turns": turns})

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
