# METADATA
# description: What is left of a recording whose content goes. Asking again changes nothing.
package lib.tombstone

import data.lib.recording

this := recording.this

content := array.flatten([this.segments, recording.reviews, recording.findings])

changes(_) := {} if recording.erased

changes(state) := {
	"recording": {
		"state": state, "ends": recording.end,
		"segments": [], "builds": null, "reviews": null, "analysis": null,
	},
	"reservation": {"recording": "", "freed": input.now},
} if {
	this.state in {"running", "stopped"}
	[input.records.reservation.id, input.records.reservation.recording] == [this.reservation, this.id]
}
