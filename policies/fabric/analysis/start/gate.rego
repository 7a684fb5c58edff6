# METADATA
# description: An analysis only reads. Asking again while the same one runs changes nothing.
package fabric.analysis.start

import data.lib.record
import data.lib.recording

this := recording.this

requires["stopped"] := {"says": "the recording is stopped", "next": "fabric-agent record stop"}

met contains "stopped" if {
	recording.named
	this.state == "stopped"
}

detail["stopped"] := recording.problem

# One line is enough for an id that names nothing.
met contains id if {
	recording.unknown
	some id in (object.keys(requires) - {"stopped"})
}

asked := {"state": "running", "name": input.request.name, "revision": this.revision}

changes := {} if {
	object.filter(recording.analysis, asked) == asked
} else := {"recording": {"analysis": object.union(asked, {
	"round": recording.analysis.round + 1,
	"started": input.now,
	"deadline": data.recording.analysis,
})}}

erases := {"blobs": recording.findings}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
