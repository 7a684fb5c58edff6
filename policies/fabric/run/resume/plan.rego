package fabric.run.resume

import data.lib.acceptance
import data.lib.approval
import data.lib.caller
import data.lib.evidence
import data.lib.record
import data.lib.scope
import data.lib.standing
import data.lib.warrant

# A replan that continues its run gives it other inputs, and perhaps another graph, for what has yet to be done.
requires[id] := line if some id, line in acceptance.lines

met contains id if {
	acceptance.none
	some id, _ in acceptance.lines
}

given := evidence.sealed(input.evidence.inputs, input.request.seal.digest)

upcoming := input.records.next

compiled := evidence.sealed(input.evidence.graph, upcoming.seal).graph

met contains "plan" if {
	acceptance.gives(given)
	[acceptance.this.replaces.run, acceptance.this.replaces.continues] == [run.id, true]
	[run.state, run.rolled_back] == ["failed", false]
	[given.missing, object.keys(given.values)] == [[], object.keys(compiled.inputs)]
}

detail["plan"] := "it does not continue this run" if {
	object.get(acceptance.this, ["replaces", "run"], "") != run.id
} else := "it starts a new run" if {
	acceptance.this.replaces.continues == false
} else := acceptance.problem(given)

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
	every node in compiled.nodes {
		reopens_no_boundary(node)
	}
}

detail["scope"] := sprintf("%s started the run", [run.requester]) if {
	input.principal.id != run.requester
} else := sprintf("the run has passed the rollback boundary %s, which would be decided again", [min(reopened)]) if {
	reopened != set()
} else := standing.problem(upcoming) if {
	not upcoming.state in warrant.states.live
}

reopened contains node.name if {
	some node in compiled.nodes
	not reopens_no_boundary(node)
}

# If such a node then failed, all that it had made final would be rolled back.
reopens_no_boundary(node) if record.lacks(node, {"boundary"})

reopens_no_boundary(node) if node.kind == "call"

reopens_no_boundary(node) if {
	is_string(node.name)
	record.lacks(run.nodes, {node.name})
}

reopens_no_boundary(node) if run.nodes[node.name].state in {"failed", "skipped"}

within if {
	record.lacks(run, {"commission"})
	acceptance.this.graph == run.graph
	an_assistants
}

within if {
	record.lacks(run, {"commission", "assisted"})
	caller.personal
}

within if {
	acceptance.this.graph == run.graph
	is_object(charter)
	every name, value in given.values {
		object.get(charter.inputs, name, value.value) == value.value
		scope.bounded(charter, concat(".", ["inputs", name]), value.value)
	}
}

# Its steps are held as an assistant's are. A person's run is not, so only a person gives that new values.
an_assistants if run.assisted == true

an_assistants if record.differ(input.principal.type, "person")

changes := object.union_n([again, tainted, {
	"plan": {"state": "accepted", "run": run.id},
	"run": {
		"graph": acceptance.this.graph, "plan": acceptance.pin, "inputs": input.request.seal.digest,
		"rests": array.concat(run.rests, sort(grounds - {digest | some digest in run.rests})),
		"failure": null, "nodes": kept,
	},
}]) if {
	run.rolled_back == false
	not acceptance.none
}

grounds := {upcoming.seal, input.request.seal.digest} | acceptance.approvals

# Only an effect stays done. Each approval, check and condition was for the inputs before.
kept := {node.name: run.nodes[node.name] |
	some node in compiled.nodes
	node.kind == "call"
	run.nodes[node.name].state == "succeeded"
} if {
	is_array(compiled.nodes)
}

# A run of two graphs earns neither its final review.
default tainted := {}

tainted := {"run": {"final": object.union(object.get(again.run, "final", run.final), {"flaw": "replanned"})}} if {
	acceptance.this.graph != run.graph
}
