# METADATA
# description: All of a conversation's text is erased. Its hashes stay in the log.
package fabric.weave.remove

import data.lib.record
import data.lib.weave

requires["open"] := {"says": "the conversation is there, and is not removed", "next": "fabric weave list"}

met contains "open" if weave.open

changes := weave.changing(weave.now, ["remove"], {"state": "removed", "turns": [], "archives": [], "summary": null})

older := array.concat(weave.summary, weave.now.archives)

erases := {"blobs": array.concat(older, [t.content | some t in weave.now.turns])}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
