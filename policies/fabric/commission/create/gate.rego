# METADATA
# description: A commission lets one exact graph run unattended, within a scope, for a time.
package fabric.commission.create

import data.lib.approval
import data.lib.clock
import data.lib.evidence
import data.lib.pins
import data.lib.procedure
import data.lib.profile
import data.lib.record
import data.lib.standing

asked := input.request.commission

workflow := input.records.graph

requires["name"] := {
	"says": "no commission of that name is in force",
	"next": "choose another name, or first: fabric commission revoke {commission}",
}

met contains "name" if record.absent(input.records.commission, asked.name)

met contains "name" if {
	input.records.commission.id == asked.name
	input.records.commission.state in {"expired", "revoked"}
}

requires["graph"] := {"says": "its graph is published", "next": "fabric why {graph}"}

met contains "graph" if {
	workflow.id == asked.graph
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

# One line is enough for a graph that is unknown.
met contains id if {
	record.absent(workflow, asked.graph)
	some id in {"capabilities", "approval", "record"}
}

requires["limits"] := {"says": "its budget and its expiry are within the policy's limits", "next": "ask for less"}

met contains "limits" if {
	record.at_most(asked.runs, data.limits.commission.runs)
	clock.before(asked.expires)
	clock.after(input.now, asked.expires, 0 - data.limits.commission.lifetime)
}

detail["limits"] := sprintf("up to %d runs, ending within %d days from now", [
	data.limits.commission.runs,
	floor(data.limits.commission.lifetime / 86400),
])

requires["query"] := {
	"says": "if it has a query, the policy names a Jira",
	"next": "set sources.jira in the policy's data",
}

met contains "query" if asked.query == ""

met contains "query" if record.differ(data.sources.jira, "")

requires["procedure"] := {
	"says": "it follows a written procedure that the plane has read, unless the profile needs none",
	"next": "give as procedure an address that the plane may read",
}

met contains "procedure" if [asked.procedure, profile.rules.procedure.required] == ["", false]

met contains "procedure" if {
	procedure.readable(asked.procedure)
	clock.within(procedure.seen.time, data.limits.request)
}

detail["procedure"] := "it names none" if {
	asked.procedure == ""
} else := procedure.problem

requires["approval"] := {
	"says": "an admin who is not the requester approves this exact scope, graph and procedure",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := object.union({workflow.id: workflow.digest}, {asked.procedure: followed.digest | followed != null})

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

default followed := null

followed := procedure.pin if record.differ(asked.procedure, "")

grounds := sort(union({
	{input.request.seal.digest},
	{input.records.procedure.seal | followed != null},
	approval.digests(["admin"], subjects),
}))

changes := {"commission": object.union(standing.granted("active", grounds), {
	"seal": input.request.seal.digest, "requester": input.principal.id,
	"graph": {"name": workflow.id, "digest": workflow.digest}, "procedure": followed,
	"runs": asked.runs, "used": 0, "latest": null, "expires": asked.expires,
	"triggered": [asked.schedule, asked.query] != ["", ""], "slot": input.now, "scheduled": "",
})} if {
	evidence.sealed(input.evidence.charter, input.request.seal.digest).commission == asked
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
