# METADATA
# description: |
#   A recording's observations, reviews and analysis are erased, and its ticket is free. A graph that was
#   registered from it stays. Asking again changes nothing.
package fabric.recording.delete

import data.lib.record
import data.lib.recording
import data.lib.tombstone

requires["recording"] := {"says": "the recording is there", "next": "fabric recording list"}

met contains "recording" if recording.named

# One line is enough for an id that names nothing.
met contains id if {
	recording.unknown
	some id in (object.keys(requires) - {"recording"})
}

changes := tombstone.changes("deleted")

erases := {"blobs": tombstone.content}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
