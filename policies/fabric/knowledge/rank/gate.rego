# METADATA
# description: A standing orders search. It is not authority.
package fabric.knowledge.rank

import data.lib.record
import data.lib.source

requires["source"] := {"says": "the source is there, and is not removed", "next": "fabric knowledge list"}

met contains "source" if source.is(input.request.source)

requires["standing"] := {
	"says": "the policy knows the standing",
	"next": "see knowledge.standing in the policy's data",
}

met contains "standing" if is_number(data.knowledge.standing[input.request.standing])

detail["standing"] := sprintf("there are: %s", [concat(", ", object.keys(data.knowledge.standing))])

changes := {"source": {"standing": input.request.standing}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
