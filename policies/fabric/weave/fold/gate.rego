# METADATA
# description: The archive has the turns byte for byte, so their own blobs are erased with the last summary.
package fabric.weave.fold

import data.lib.record
import data.lib.weave

requires["open"] := {"says": "the conversation is there, and is not removed", "next": "fabric weave list"}

met contains "open" if weave.open

folded := [t | some t in weave.now.turns; t.turn in input.request.turns]

requires["old"] := {"says": "the turns are whole, and neither recent nor pinned", "next": "fabric weave show {conversation}"}

met contains "old" if {
	count(folded) > 0
	[t.turn | some t in folded] == input.request.turns
	every t in folded {
		t.pinned == false
		record.at_most(t.turn + data.knowledge.weave.recent, weave.now.count)
	}
}

changes := weave.changing(weave.now, ["fold", input.request.archive.digest, input.request.summary.digest], {
	"turns": [t | some t in weave.now.turns; not t in folded],
	"archives": array.concat(weave.now.archives, [input.request.archive.digest]),
	"summary": input.request.summary.digest,
})

erases := {"blobs": array.concat(weave.summary, [t.content | some t in folded])}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
