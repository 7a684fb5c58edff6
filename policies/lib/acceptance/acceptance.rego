# METADATA
# description: |
#   What run.start and run.resume ask of a plan, besides all that they ask without one. So a plan, and its
#   confidence, can only add caution.
package lib.acceptance

import data.lib.approval
import data.lib.caller
import data.lib.clock
import data.lib.evidence
import data.lib.plan
import data.lib.record
import data.lib.standing

this := input.records.plan

made := evidence.sealed(input.evidence.plan, this.seal)

none if record.lacks(input.request, {"plan"})

# The plan is on offer, nothing that it was read from has changed, and these inputs are its values.
gives(inputs) if {
	[this.id, this.state] == [input.request.plan, "proposed"]
	clock.within(this.since, data.planning.lifetime)
	plan.ours(this)
	unmoved
	inputs.graph == this.graph
	revision(inputs.ticket) == revision(made.lookup)
	is_object(made.values)
	object.keys(inputs.values) == object.keys(made.values)
	every name, value in made.values {
		inputs.values[name] == {"value": value.value, "from": "plan", "by": this.id}
		plan.sourced(value, this.requester)
	}
}

revision(ticket) := [ticket.identity, ticket.revision]

# The run that it replans is as it was then.
unmoved if record.lacks(this, {"replaces"})

unmoved if [input.records.replaced.id, input.records.replaced.version] == [this.replaces.run, this.replaces.version]

problem(inputs) := sprintf("%s has taken its place", [this.successor]) if {
	this.successor
} else := standing.status(this) if {
	not this.state == "proposed"
} else := "it has expired" if {
	not clock.within(this.since, data.planning.lifetime)
} else := "it was erased or revoked" if {
	not made
} else := "its ticket has changed since" if {
	revision(inputs.ticket) != revision(made.lookup)
} else := "the run that it replans has moved on" if {
	not unmoved
} else := "it is another's, or its graph, its commission or a source has changed since"

due := plan.course(this.confidence.score)

# It lacks nothing, and no check rules it out.
viable if {
	due != "stop"
	made.missing == []
}

rehearsed if due in {"proceed", "stop"}

rehearsed if {
	rehearsal := input.records.rehearsal
	[rehearsal.id, rehearsal.mode, rehearsal.state] == [input.request.rehearsal, "dry_run", "succeeded"]
	rehearsal.plan.name == this.id
}

owned if this.advised == false

owned if caller.personal

# Its graph is the commission's, which says who may start it.
owned if record.differ(this.commission, "")

subjects := {"plan": this.id, "values": this.seal, this.graph.name: this.graph.digest}

countersigned if due in {"proceed", "verify", "stop"}

countersigned if approval.given(1, data.approvers, subjects)

# A run rests on the approval that let it start, so revoking that stops it.
approvals := set() if {
	none
} else := approval.digests(data.approvers, subjects)

pin := {"name": this.id, "digest": this.envelope}

lines := {
	"plan": {
		"says": "if it is for a plan, that is on offer, and its ticket and sources are as they were",
		"next": "fabric plan answer {plan} plans it again, with the same answers",
	},
	"confidence": {"says": "the plan lacks nothing, and its course is not stop", "next": "fabric plan show {plan}"},
	"person": {
		"says": "a person accepts steps that a model or an assistant chose, unless a commission covers them",
		"next": "fabric plan accept {plan}",
	},
	"rehearsed": {
		"says": "unless the plan's course is proceed, a dry run of it succeeded",
		"next": "fabric plan accept {plan}",
	},
	"escalated": {
		"says": "if the plan's course is escalate, an admin or reviewer who is not the requester approves it",
		"next": "fabric approve {id}",
		"waits_for": data.approvers,
	},
}
