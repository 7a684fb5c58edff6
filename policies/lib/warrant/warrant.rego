# METADATA
# description: Whether the graph and the commission that a run began under still let it go on.
package lib.warrant

import data.lib.clock
import data.lib.record
import data.lib.standing

# A dry run writes nothing, and is how a graph qualifies.
states := {
	"live": {"qualified", "certified", "published"},
	"dry_run": {"candidate", "qualified", "certified", "published", "suspended"},
}

holds(run) if {
	workflow := input.records.graph
	run.graph == {"name": workflow.id, "digest": workflow.digest}
	workflow.state in states[run.mode]
	commissioned(run)
}

commissioned(run) if {
	record.lacks(run, {"commission"})
	record.lacks(input.records, {"commission"})
}

commissioned(run) if {
	commission := input.records.commission
	run.commission == {"name": commission.id, "digest": commission.seal}
	[commission.state, input.records.graph.state] == ["active", "published"]
	clock.before(commission.expires)
}

# Neither awaits a check.
current(run) if {
	checked(input.records.graph)
	record.lacks(run, {"commission"})
}

current(_) if {
	standing.current(input.records.graph)
	standing.current(input.records.commission)
}

checked(workflow) if workflow.state in {"candidate", "qualified", "certified", "suspended"}

checked(workflow) if standing.current(workflow)

problem(run) := sprintf("%s was registered again, with other content", [run.graph.name]) if {
	run.graph.digest != input.records.graph.digest
} else := sprintf("%s was revoked or expired, and created again", [run.commission.name]) if {
	run.commission.digest != input.records.commission.seal
} else := standing.status(input.records.commission) if {
	input.records.commission.state != "active"
} else := sprintf("%s expired at %s", [run.commission.name, input.records.commission.expires]) if {
	clock.reached(input.records.commission.expires)
} else := standing.problem(input.records.commission) if {
	run.commission
	not standing.current(input.records.commission)
} else := standing.problem(input.records.graph)
