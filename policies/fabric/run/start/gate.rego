# METADATA
# description: |
#   A run grants nothing: each of its steps is an operation.submit, decided as its requester's own
#   would be or, under a commission, within that scope. commission.rego has those lines.
package fabric.run.start

import data.lib.acceptance
import data.lib.evidence
import data.lib.pins
import data.lib.record
import data.lib.standing
import data.lib.warrant

workflow := input.records.graph

compiled := evidence.sealed(input.evidence.graph, workflow.seal).graph

given := evidence.sealed(input.evidence.inputs, input.request.seal.digest)

mode := {true: "dry_run", false: "live"}[input.request.dry_run]

pin := {"name": workflow.id, "digest": workflow.digest}

requires["graph"] := {
	"says": "the graph has qualified; unless a person asks, unassisted, it is published",
	"next": "fabric why {graph}",
}

met contains "graph" if {
	workflow.id == input.request.graph
	workflow.state in warrant.states[mode]
	warrant.checked(workflow)
	trusted
}

trusted if {
	input.principal.type == "person"
	record.lacks(input.request, {"assisted"})
}

trusted if workflow.state == "published"

detail["graph"] := standing.problem(workflow)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(workflow, input.request.graph)
	some id in (object.keys(requires) - {"graph"})
}

requires["capabilities"] := {
	"says": "its capabilities are in pilot or production; under a commission, in production",
	"next": "fabric report inventory gives each one's next step",
}

states := {true: {"pilot", "production"}, false: {"production"}}[input.request.commission == ""]

met contains "capabilities" if pins.fit(workflow, states)

detail["capabilities"] := pins.unfit(workflow, states)

requires["unstopped"] := {"says": "the workspace is not stopped", "next": "fabric resume"}

met contains "unstopped" if record.lacks(input.records.workspace, {"stop"})

requires["ticket"] := {
	"says": "if it has a ticket and the policy names a Jira, Jira has that ticket",
	"next": "check the ticket, and that the plane's Jira account may see it",
}

met contains "ticket" if [input.request.ticket, given.ticket.identity] == ["", ""]

met contains "ticket" if {
	[given.ticket.asked, given.ticket.jira] == [input.request.ticket, data.sources.jira]
	record.differ(given.ticket.identity, "")
}

requires["inputs"] := {
	"says": "every input has a value, sealed with where it came from",
	"next": "give each as key=value, or fill in its field on the ticket",
}

met contains "inputs" if {
	[given.graph, given.requester, given.missing] == [pin, input.principal.id, []]
	object.keys(given.values) == object.keys(compiled.inputs)
	is_object(input.request.inputs)
	every name, value in given.values {
		[value.by, value.value] == origin(name, value.from)
	}
	every name, _ in input.request.inputs {
		given.values[name].from == "request"
	}
}

origin(name, "request") := [input.principal.id, input.request.inputs[name]]

origin(name, "commission") := [commission.requester, charter.inputs[name]]

origin(name, "graph") := [workflow.author, compiled.inputs[name].default]

origin(name, "jira") := [compiled.inputs[name].jira, given.values[name].value] if {
	record.differ(compiled.inputs[name].jira, "")
	record.differ(given.ticket.revision, "")
}

detail["inputs"] := sprintf("missing: %s", [concat(", ", given.missing)]) if {
	given.missing != []
} else := "the graph's registration was revoked" if {
	not compiled
}

optional["assisted"] := input.request.assisted

optional["final"] := {"ticket": given.ticket.identity, "approvers": [], "flaw": ""} if {
	mode == "live"
	some node in compiled.nodes
	node.final == true
}

changes := object.union_n([spent, accepted, {"run": object.union(optional, {
	"state": "running", "mode": mode, "graph": pin, "commission": under,
	"requester": input.principal.id, "person": input.principal.person,
	"ticket": input.request.ticket, "agent": input.request.agent,
	"inputs": input.request.seal.digest,
	"rests": array.concat([workflow.seal, input.request.seal.digest], sort(acceptance.approvals | grounds)),
	"started": input.now, "round": 0, "nodes": {}, "rolled_back": false,
})}]) if {
	record.absent(input.records.run, input.request.id)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
