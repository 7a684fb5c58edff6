# METADATA
# description: The archive has the turns byte for byte, so their own blobs are erased with the last summary.
package fabric.weave.fold

import data.lib.record
import data.lib.weave

requires["open"] := {"says": "the conversation is there, and is not removed", "next": "fabric weave list"}

met contains "open" if weave.open

archived := [t | some t in weave.now.turns; t.turn in input.request.turns]

requires["old"] := {
	"says": "the turns are whole, and neither recent nor pinned",
	"next": "fabric weave show {conversation}",
}

met contains "old" if {
	count(archived) > 0
	[t.turn | some t in archived] == input.request.turns
	every t in archived {
		t.pinned == false
		record.at_most(t.turn + data.knowledge.weave.recent, weave.now.count)
	}
}

whole := [t | some t in weave.now.turns; not t in archived]

changes := weave.changing(weave.now, ["fold", input.request.archive.digest, input.request.summary.digest], {
	"turns": whole,
	"archives": array.concat(weave.now.archives, [input.request.archive.digest]),
	"summary": input.request.summary.digest,
})

kept := {input.request.summary.digest, input.request.archive.digest} | {t.content | some t in whole}

erases := {"blobs": [digest |
	some digest in array.concat(weave.summary, [t.content | some t in archived])
	not digest in kept
]}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
