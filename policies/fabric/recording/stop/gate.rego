# METADATA
# description: |
#   Any person can stop a recording, and the plane does when its time is up or the workspace is stopped.
#   Its workstation may then send what it still has, until it asks for this itself.
#   Asking again changes nothing.
package fabric.recording.stop

import data.lib.clock
import data.lib.record
import data.lib.recording

this := recording.this

requires["recording"] := {
	"says": "the recording is there; an agent stops only its own, and the plane one that must end",
	"next": "fabric recording list",
}

met contains "recording" if {
	recording.named
	due
}

due if record.differ(input.principal.type, "plane")

due if clock.reached(this.ends)

due if is_object(input.records.workspace.stop)

detail["recording"] := sprintf("it runs until %s", [this.ends]) if {
	recording.named
} else := recording.problem

default drains := false

drains if input.principal.type == "agent"

changes := {"recording": {"state": "stopped", "ends": recording.end, "drained": drains}} if {
	this.state == "running"
} else := {"recording": {"drained": true}} if {
	recording.open
	drains
} else := {} if {
	this.state in {"stopped", "discarded", "deleted"}
}

# One line is enough for an id that names nothing.
met contains "record" if recording.unknown

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
