# METADATA
# description: A collection that is chosen here outlasts later revisions.
package fabric.knowledge.amend

import data.lib.record
import data.lib.source

requires["source"] := {"says": "the source is there, and is not removed", "next": "fabric knowledge list"}

met contains "source" if source.is(input.request.source)

changes := {"source": source.chosen(input.request)}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
