# METADATA
# description: A recording that is still being made is discarded whole. Asking again changes nothing.
package fabric.recording.cancel

import data.lib.record
import data.lib.recording
import data.lib.tombstone

requires["recording"] := {
	"says": "the recording is still being made; an agent cancels only its own",
	"next": "one that has finished goes with: fabric recording delete {recording}",
}

met contains "recording" if {
	recording.named
	unfinished
}

unfinished if recording.open

unfinished if recording.erased

detail["recording"] := recording.problem

# One line is enough for an id that names nothing.
met contains id if {
	recording.unknown
	some id in (object.keys(requires) - {"recording"})
}

changes := tombstone.changes("discarded")

erases := {"blobs": tombstone.content}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
