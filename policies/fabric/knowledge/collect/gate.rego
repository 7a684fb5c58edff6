# METADATA
# description: The plane records what it fetched when that is news. A source that fails keeps its last revision.
package fabric.knowledge.collect

import data.lib.reading
import data.lib.record
import data.lib.source

requires["source"] := {
	"says": "it is a fetched source, as it was when the fetch began",
	"next": "fabric knowledge list",
}

met contains "source" if {
	source.is(input.request.source)
	reading.fetched
	[source.now.version, source.now.type] == [input.request.version, reading.made.kind]
}

requires["host"] := {
	"says": "it was read from a host that the policy names, or could not be read",
	"next": "add its host to sources.hosts in the policy's data",
}

met contains "host" if reading.failed

met contains "host" if {
	reading.read
	reading.listed
}

changes := {"source": reading.fields}

erases := reading.superseded

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
