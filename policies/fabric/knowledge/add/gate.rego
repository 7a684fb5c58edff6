# METADATA
# description: A source is reference. Adding one grants nothing, and no gate reads its content.
package fabric.knowledge.add

import data.lib.reading
import data.lib.record
import data.lib.source

requires["read"] := {
	"says": "the plane has read it or, if it is fetched, tried to",
	"next": "fabric knowledge add PATH",
}

met contains "read" if reading.read

met contains "read" if reading.failed

requires["host"] := {
	"says": "what is fetched is on a host that the policy names",
	"next": "add its host to sources.hosts in the policy's data",
}

met contains "host" if reading.uploaded

met contains "host" if {
	reading.fetched
	reading.listed
}

detail["host"] := sprintf("it is on %s", [reading.made.host])

requires["wanted"] := {
	"says": "nobody has removed it, or it is added again on purpose",
	"next": "fabric knowledge add PATH --restore",
}

met contains "wanted" if record.absent(source.now, source.now.id)

met contains "wanted" if source.now.state in source.live

met contains "wanted" if source.now.pruned == true

met contains "wanted" if input.request.restore == true

identity := {} if {
	source.now.state in source.live
} else := {
	"address": input.request.address, "label": reading.made.name, "standing": "normal",
	"principal": input.principal.id, "erased": reading.before.erased, "pruned": null,
}

fields := object.union_n([identity, {"type": reading.made.kind}, reading.fields, source.chosen(input.request)])

changes := {"source": fields} if {
	source.now.id == concat("", ["s", substring(crypto.sha256(input.request.address), 0, 24)])
}

erases := reading.superseded

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
