# METADATA
# description: If no analysis is running, this changes nothing.
package fabric.analysis.cancel

import data.lib.record
import data.lib.recording

requires["recording"] := {"says": "the recording is there", "next": "fabric recording list"}

met contains "recording" if recording.named

changes := {} if recording.analysis.state in {"", "succeeded", "failed", "cancelled"}

changes := {"recording": {"analysis": object.union(recording.analysis, {"state": "cancelled"})}} if {
	recording.analysis.state == "running"
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
