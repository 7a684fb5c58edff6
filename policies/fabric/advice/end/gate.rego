# METADATA
# description: An answer counts only if it came in time, within its budget, and while advice was on.
package fabric.advice.end

import data.lib.advice
import data.lib.clock
import data.lib.evidence
import data.lib.record

request := input.request

this := input.records.advice

requires["open"] := {"says": "the advice was asked for, and has not ended", "next": "fabric get advice {advice}"}

met contains "open" if [this.id, this.state] == [request.advice, "open"]

default state := "discarded"

state := "answered" if {
	request.outcome == "answered"
	advice.enabled
	record.lacks(input.records.workspace, {"stop"})
	clock.within(this.since, this.budget.seconds)
	record.at_most(count(request.calls), this.budget.calls)
	record.at_most(request.tokens, this.budget.tokens)
	attributed
}

state := "unusable" if request.outcome == "unusable"

attributed if record.lacks(request, {"seal"})

# Remarks are this model's, on the review that it was asked about.
attributed if {
	remarks := evidence.sealed(input.evidence.remarks, request.seal.digest)
	remarks.model == this.model
	startswith(this.id, concat("", [remarks.request, "/"]))
}

kept["seal"] := request.seal.digest if state == "answered"

changes := {"advice": object.union(kept, {"state": state, "calls": request.calls})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
