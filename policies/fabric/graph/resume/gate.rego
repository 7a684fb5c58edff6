# METADATA
# description: A suspended graph comes back once its capabilities have, on a new approval.
package fabric.graph.resume

import data.lib.approval
import data.lib.pins
import data.lib.record
import data.lib.rests
import data.lib.standing

graph := input.records.graph

requires["state"] := {"says": "the graph is suspended", "next": "fabric why {graph}"}

met contains "state" if {
	graph.id == input.request.graph
	graph.state == "suspended"
}

detail["state"] := standing.problem(graph)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(graph, input.request.graph)
	some id in (object.keys(requires) - {"state"})
}

requires["capabilities"] := {
	"says": "each of its capabilities is in pilot or in production",
	"next": "fabric why CAPABILITY",
}

met contains "capabilities" if pins.fit(graph, {"pilot", "production"})

detail["capabilities"] := pins.unfit(graph, {"pilot", "production"})

requires["evidence"] := {
	"says": "its registration, its certification and its approvals stand",
	"next": "start over with fabric graph check {graph}",
}

met contains "evidence" if {
	rests.stand(graph)
	record.at_most(count(graph.rests), data.limits.rests)
}

requires["approval"] := {
	"says": "an admin who is not the requester approves its return",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {graph.id: graph.digest, "suspended": graph.since}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

grounds := array.concat(graph.rests, sort(approval.digests(["admin"], subjects)))

changes := {"graph": standing.granted("published", grounds)}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
