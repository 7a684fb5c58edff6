# METADATA
# description: Either a commission still has all that it was granted on, or it is suspended.
package fabric.commission.recheck

import data.lib.record
import data.lib.regrant
import data.lib.rests
import data.lib.standing

commission := input.records.commission

workflow := input.records.graph

requires["order"] := {
	"says": "the commission is active or suspended, and its graph was checked first",
	"next": "fabric why {commission}",
}

met contains "order" if {
	[commission.id, commission.version] == [input.request.name, input.request.version]
	commission.state in {"active", "suspended"}
	commission.graph == {"name": workflow.id, "digest": workflow.digest}
	settled
	follows
}

settled if workflow.state in {"qualified", "certified"}

settled if standing.current(workflow)

follows if record.lacks(commission, {"procedure"})

follows if input.records.procedure.id == commission.procedure.name

causes contains "evidence" if not rests.stand(commission)

causes contains "policy" if not regrant.holds(commission)

causes contains cause if {
	not workflow.state == "published"
	cause := {true: "revised", false: "graph"}[workflow.causes == ["revised"]]
}

causes contains "procedure_changed" if {
	commission.procedure
	not input.records.procedure.digest == commission.procedure.digest
}

causes contains "procedure_unreachable" if {
	commission.procedure
	not answering
}

answering if input.records.procedure.state in {"reachable", "unreachable"}

checked := standing.checked(commission, "active", causes) if is_array(workflow.causes)

# What its schedule missed while it was suspended is not made up.
changes := {"commission": object.union(checked, {"slot": input.now | checked.state == "active"})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
