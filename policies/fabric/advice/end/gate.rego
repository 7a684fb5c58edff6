# METADATA
# description: An answer counts only if it came in time, within its budget, and while advice was on.
package fabric.advice.end

import data.lib.advice
import data.lib.clock
import data.lib.evidence
import data.lib.record

import input.request

this := input.records.advice

requires["open"] := {"says": "the advice was asked for, and has not ended", "next": "fabric get advice {advice}"}

met contains "open" if [this.id, this.state] == [request.advice, "open"]

state := "answered" if {
	request.outcome == "answered"
	advice.enabled
	record.lacks(input.records.workspace, {"stop"})
	clock.within(this.since, this.budget.seconds)
	record.at_most(count(request.calls), this.budget.calls)
	record.at_most(request.tokens, this.budget.tokens)
} else := "unusable" if {
	request.outcome == "unusable"
} else := "discarded"

kept["seal"] := request.seal.digest if {
	state == "answered"
	evidence.sealed(input.evidence.remarks, request.seal.digest).model == this.model
}

changes := {"advice": object.union(kept, {"state": state, "calls": request.calls})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
