# METADATA
# description: A process grants nothing but a place for its own memories. Its id is its acknowledgment.
package fabric.fractal.begin

import data.lib.record

changes := {"process": {
	"state": "open", "principal": input.principal.id, "checkout": input.request.checkout,
	"since": input.now, "chain": [],
}} if {
	record.absent(input.records.process, input.request.id)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
