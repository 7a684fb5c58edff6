# METADATA
# description: What the gates on a recording share.
package lib.recording

import data.lib.record

this := input.records.recording

# It is the one that the request names and, if an agent asks, that agent's.
named if {
	this.id == input.request.recording
	record.exists(this)
	ours
}

ours if record.differ(input.principal.type, "agent")

ours if this.agent == input.principal.id

unknown if record.absent(this, input.request.recording)

problem := "there is no such recording" if {
	unknown
} else := "it is another workstation's" if {
	not ours
} else := sprintf("it is %s", [this.state])

erased if this.state in {"discarded", "deleted"}

# Its workstation may still add to it.
open if this.state == "running"

open if [this.state, this.drained] == ["stopped", false]

analysis := object.get(this, "analysis", {"state": "", "round": 0})

findings := [digest | some digest in object.filter(analysis, {"content"})]

reviews := [digest | some digest in object.filter(this, {"reviews"})]

# When its capture ends, if it is ended now. The plane's times sort as they are spelt.
end := min({input.now, this.ends})
