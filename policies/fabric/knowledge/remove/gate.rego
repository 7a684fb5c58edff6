# METADATA
# description: The tombstone keeps the address and the count of revisions, so no voucher fits what comes after it.
package fabric.knowledge.remove

import data.lib.record
import data.lib.source

requires["source"] := {"says": "the source is there, and is not removed", "next": "fabric knowledge list"}

met contains "source" if source.is(input.request.source)

changes := {"source": {
	"state": "removed", "erased": source.now.revision, "since": input.now, "passages": 0, "secrets": 0,
	"content": null, "digest": null, "upstream": null, "problem": null, "pruned": pruned,
}}

pruned if input.request.pruned == true

pruned := null if input.request.pruned == false

erases := {"blobs": source.held}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
