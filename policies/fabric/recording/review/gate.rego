# METADATA
# description: |
#   Only a person reviews, and no review changes an observation or a grade. The content has every review
#   so far, and takes the place of the last.
package fabric.recording.review

import data.lib.caller
import data.lib.record
import data.lib.recording

this := recording.this

requires["person"] := {"says": "a person reviews, and no assistant in their name", "next": "ask as yourself"}

met contains "person" if caller.personal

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

requires["current"] := {"says": "nobody has reviewed it meanwhile", "next": "look at it again, and ask again"}

met contains "current" if input.request.replaces == this.reviews

met contains "current" if {
	record.lacks(input.request, {"replaces"})
	record.lacks(this, {"reviews"})
}

# The triage of gaps leaves an analysis as good as it was.
revision := this.revision + count(object.filter(input.request, {"steps"}))

changes := {"recording": {"reviews": input.request.content.digest, "revision": revision}}

erases := {"blobs": recording.reviews}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
