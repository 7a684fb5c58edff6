# METADATA
# description: A suspended commission comes back on a new reading of its procedure, and a new approval.
package fabric.commission.resume

import data.lib.approval
import data.lib.clock
import data.lib.evidence
import data.lib.pins
import data.lib.procedure
import data.lib.record
import data.lib.standing

commission := input.records.commission

workflow := input.records.graph

requires["state"] := {"says": "the commission is suspended, and has not expired", "next": "fabric get commission"}

met contains "state" if {
	[commission.id, commission.state] == [input.request.name, "suspended"]
	clock.before(commission.expires)
}

detail["state"] := sprintf("it expired at %s", [commission.expires]) if {
	clock.reached(commission.expires)
} else := standing.status(commission)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(commission, input.request.name)
	some id in (object.keys(requires) - {"state"})
}

requires["graph"] := {"says": "its graph is published", "next": "fabric why {graph}"}

met contains "graph" if {
	commission.graph == {"name": workflow.id, "digest": workflow.digest}
	workflow.state == "published"
	standing.current(workflow)
}

detail["graph"] := standing.problem(workflow)

requires["capabilities"] := {
	"says": "each of the graph's capabilities is in production",
	"next": "fabric report inventory gives each one's next step",
}

met contains "capabilities" if pins.fit(workflow, {"production"})

detail["capabilities"] := pins.unfit(workflow, {"production"})

requires["policy"] := {
	"says": "the policy in force would have granted it",
	"next": "revoke the commission, and create it again",
}

met contains "policy" if standing.under_this_policy(commission)

requires["charter"] := {"says": "its charter was not revoked", "next": "revoke the commission, and create it again"}

charter := evidence.sealed(input.evidence.charter, commission.seal).commission

met contains "charter" if charter.name == commission.id

requires["procedure"] := {
	"says": "the plane has read its procedure since it was suspended",
	"next": "fabric commission resume {commission}",
}

met contains "procedure" if record.lacks(commission, {"procedure"})

met contains "procedure" if {
	input.records.procedure.id == commission.procedure.name
	procedure.readable(input.records.procedure.source)
	clock.after(procedure.seen.time, commission.since, 0)
}

detail["procedure"] := procedure.problem

requires["approval"] := {
	"says": "an admin who is not the requester approves its return, under the procedure as it is now",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := object.union(
	{commission.id: commission.seal, "suspended": commission.since},
	{input.records.procedure.source: followed.digest | followed != null},
)

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

followed := null if record.lacks(commission, {"procedure"})

followed := procedure.pin if is_object(commission.procedure)

grounds := sort(union({
	{commission.seal},
	{input.records.procedure.seal | followed != null},
	approval.digests(["admin"], subjects),
}))

# What its schedule missed meanwhile is not made up.
changes := {"commission": object.union(standing.granted("active", grounds), {"procedure": followed, "slot": input.now})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
