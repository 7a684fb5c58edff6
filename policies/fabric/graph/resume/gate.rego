# METADATA
# description: A suspended graph comes back once its capabilities have, on a new approval.
package fabric.graph.resume

import data.lib.approval
import data.lib.pins
import data.lib.record
import data.lib.rests
import data.lib.standing

this := input.records.graph

requires["state"] := {"says": "the graph is suspended", "next": "fabric why {graph}"}

met contains "state" if {
	this.id == input.request.graph
	this.state == "suspended"
}

detail["state"] := standing.status(this)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(this, input.request.graph)
	some id in (object.keys(requires) - {"state"})
}

requires["capabilities"] := {
	"says": "each of its capabilities is in pilot or in production",
	"next": "fabric report inventory gives each one's next step",
}

met contains "capabilities" if pins.fit(this, {"pilot", "production"})

detail["capabilities"] := pins.unfit(this, {"pilot", "production"})

requires["evidence"] := {
	"says": "its registration, its certification and its approvals stand",
	"next": "start over with fabric graph check {graph}",
}

met contains "evidence" if {
	rests.stand(this)
	record.at_most(count(this.rests), data.limits.rests)
}

requires["policy"] := {
	"says": "the policy in force would have published it",
	"next": "start over with fabric graph check {graph}",
}

met contains "policy" if standing.under_this_policy(this)

requires["approval"] := {
	"says": "an admin who is not the requester approves its return",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {this.id: this.digest, "suspended": this.since}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

grounds := array.concat(this.rests, sort(approval.digests(["admin"], subjects)))

changes := {"graph": standing.granted("published", grounds)}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
