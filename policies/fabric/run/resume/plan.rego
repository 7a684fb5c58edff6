package fabric.run.resume

import data.lib.acceptance
import data.lib.approval
import data.lib.evidence
import data.lib.plan
import data.lib.record
import data.lib.scope
import data.lib.warrant

# A replan that continues its run gives it other inputs, and perhaps another graph, for what has yet to be done.
requires[id] := line if some id, line in acceptance.lines

met contains id if {
	acceptance.none
	some id, _ in acceptance.lines
}

given := evidence.sealed(input.evidence.inputs, input.request.seal.digest)

upcoming := input.records.next

met contains "plan" if {
	acceptance.gives(given)
	[acceptance.this.replaces.run, acceptance.this.replaces.continues] == [run.id, true]
	[run.state, run.rolled_back] == ["failed", false]
}

detail["plan"] := acceptance.problem(given)

met contains "confidence" if acceptance.viable

met contains "person" if acceptance.owned

met contains "rehearsed" if acceptance.rehearsed

met contains "escalated" if acceptance.countersigned

subjects := acceptance.subjects if not acceptance.none

detail["escalated"] := approval.progress(1, data.approvers, subjects)

requires["scope"] := {
	"says": "a replan is accepted by whoever started the run, on a graph that they may run, within its commission",
	"next": "fabric plan show {plan}",
}

met contains "scope" if acceptance.none

met contains "scope" if {
	[input.principal.id, given.requester] == [run.requester, run.requester]
	acceptance.this.graph == {"name": upcoming.id, "digest": upcoming.digest}
	upcoming.state in warrant.states.live
	warrant.checked(upcoming)
	within
}

within if {
	record.lacks(run, {"commission"})
	acceptance.this.graph == run.graph
}

within if {
	record.lacks(run, {"commission", "assisted"})
	plan.personal
}

within if {
	acceptance.this.graph == run.graph
	is_object(charter)
	every name, value in given.values {
		object.get(charter.inputs, name, value.value) == value.value
		scope.bounded(charter, concat(".", ["inputs", name]), value.value)
	}
}

replanned := {} if acceptance.none

replanned := {
	"plan": {"state": "accepted", "run": run.id},
	"run": {
		"graph": acceptance.this.graph, "plan": acceptance.pin, "inputs": input.request.seal.digest,
		"rests": array.concat(run.rests, sort({upcoming.seal, input.request.seal.digest} - {seal | some seal in run.rests})),
	},
} if {
	not acceptance.none
}

# Whoever approved a node did so for the plan before.
asked_again contains node.name if {
	not acceptance.none
	some node in evidence.sealed(input.evidence.graph, upcoming.seal).graph.nodes
	node.kind == "approval"
}
