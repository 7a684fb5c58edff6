package fabric.plan.make

import data.lib.evidence
import data.lib.plan
import data.lib.record
import data.lib.standing

former := input.records.former

earlier := evidence.sealed(input.evidence.plan, former.seal)

requires["former"] := {
	"says": "the plan that it follows is the latest of its line; only a person follows another's",
	"next": "fabric plan show {former}",
}

met contains "former" if {
	record.lacks(request, {"follows", "outcome"})
	record.lacks(head, {"replaces"})
	head.replans == 0
}

met contains "former" if {
	record.lacks(request, {"outcome"})
	follows("proposed")
	object.filter(head, {"replans", "replaces"}) == object.filter(former, {"replans", "replaces"})
	object.get(made, ["failure", "state"], "") == object.get(earlier, ["failure", "state"], "")
}

met contains "former" if {
	follows("accepted")
	[former.run, head.replaces.run] == [request.outcome.run, request.outcome.run]
	[run.plan.name, head.replans] == [former.id, former.replans + 1]
}

# A replan that is still on offer is made again, in the World State as it is now.
met contains "former" if {
	follows("proposed")
	[former.replaces.run, head.replaces.run] == [request.outcome.run, request.outcome.run]
	head.replans == former.replans
}

follows(state) if {
	[former.id, former.state] == [request.follows, state]
	plan.ours(former)
}

detail["former"] := sprintf("%s has taken its place", [former.successor]) if {
	former.successor
} else := sprintf("it is %s's", [former.requester]) if {
	not plan.ours(former)
} else := "that run is of another plan" if {
	request.outcome
	former.state == "accepted"
	[former.run, object.get(run, ["plan", "name"], "")] != [request.outcome.run, former.id]
} else := "its run or its capabilities have changed since, so `fabric plan replan` must make it again" if {
	former.state == "proposed"
	former.replaces
	not request.outcome
} else := standing.status(former)

succeeded := {} if record.lacks(request, {"follows"})

succeeded := {"former": {"state": "superseded", "successor": request.id}} if is_string(request.follows)

# The rest is for a replan, and for a revision of one.
run := input.records.run

met contains id if {
	record.lacks(head, {"replaces"})
	some id in ["state", "results", "known", "bounded", "scope", "finished"]
}

claimed := object.get(request, "outcome", made.failure)

requires["state"] := {
	"says": "a replan is of a run that has failed, in the World State as it is now",
	"next": "fabric plan replan {former}",
}

met contains "state" if {
	[run.id, run.version, run.state] == [head.replaces.run, head.replaces.version, "failed"]
	record.lacks(run, {"successor", "erased"})
	[claimed.run, claimed.state] == [run.id, made.failure.state]
}

detail["state"] := standing.status(run) if run.state != "failed"

detail["state"] := "the run, its steps or its capabilities have changed since that outcome was read" if {
	run.state == "failed"
}

requires["results"] := {"says": "it answers the outcome of every step", "next": "fabric plan replan {former}"}

met contains "results" if {
	[input.records.graph.id, input.records.graph.digest] == [run.graph.name, run.graph.digest]
	nodes := evidence.sealed(input.evidence.graph, input.records.graph.seal).graph.nodes
	count(claimed.nodes) == count(nodes)
	claimed.nodes == {node.name: object.get(run.nodes, [node.name, "state"], "unfinished") | some node in nodes}
}

requires["known"] := {
	"says": "no write of the run is unknown, or had to be settled as not done",
	"next": "look at its targets, and make a new plan: such a write is never sent again",
}

met contains "known" if made.failure.unknown == []

detail["known"] := concat(", ", made.failure.unknown) if made.failure.unknown != []

requires["bounded"] := {
	"says": "the work has a replan left",
	"next": "a person looks at the cause, and makes a new plan",
}

met contains "bounded" if {
	record.at_most(head.replans, data.planning.replans)
	record.at_most(head.replans, object.get(earlier.terms, "replans", head.replans))
	object.filter(made.terms, {"replans"}) == object.filter(earlier.terms, {"replans"})
}

requires["scope"] := {
	"says": "it keeps the ticket, the family and any commission's graph, and has no new step or greater effect",
	"next": "make a new plan",
}

met contains "scope" if {
	[head.ticket, head.family, head.commission] == [former.ticket, former.family, former.commission]
	record.at_most(reach[head.effect], reach[input.records.graph.effect])
	commissioned
	no_new_step
}

no_new_step if record.differ(head.family, "")

no_new_step if {
	is_array(made.steps)
	every step in made.steps {
		some before in earlier.steps
		before.name == step.name
	}
}

commissioned if [head.commission, object.filter(run, {"commission"})] == ["", {}]

commissioned if [head.commission, head.graph] == [run.commission.name, run.graph]

requires["finished"] := {
	"says": "it repeats no effect, and changes nothing that the run has done and keeps",
	"next": "leave those steps' values alone; or undo their effects, and make a new plan",
}

met contains "finished" if [head.replaces.continues, made.failure.stands] == [false, []]

met contains "finished" if [head.replaces.continues, made.failure.changed, run.rolled_back] == [true, [], false]

detail["finished"] := sprintf("it would change %s", [concat(", ", made.failure.changed)]) if {
	[head.replaces.continues, run.rolled_back] == [true, false]
} else := sprintf("the effects of %s were not rolled back", [concat(", ", made.failure.stands)]) if {
	made.failure.stands != []
} else := "a run that was rolled back cannot go on" if {
	run.rolled_back
}
