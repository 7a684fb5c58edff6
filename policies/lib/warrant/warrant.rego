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
	graph := input.records.graph
	run.graph == {"name": graph.id, "digest": graph.digest}
	graph.state in states[run.mode]
	commissioned(run)
}

commissioned(run) if record.lacks(run, {"commission"})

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

checked(graph) if graph.state in {"candidate", "qualified", "certified", "suspended"}

checked(graph) if standing.current(graph)

problem(run) := standing.problem(input.records.commission) if {
	run.commission
	input.records.commission.state != "active"
} else := sprintf("%s has expired, or was replaced", [run.commission.name]) if {
	input.records.graph.state == "published"
	not commissioned(run)
} else := standing.problem(input.records.commission) if {
	run.commission
	not standing.current(input.records.commission)
} else := standing.problem(input.records.graph)
