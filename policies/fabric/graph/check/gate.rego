# METADATA
# description: |
#   A graph qualifies on a dry run, in which real agents did the work and wrote nothing. A suspended
#   one may start over from here.
package fabric.graph.check

import data.lib.clock
import data.lib.record
import data.lib.standing

graph := input.records.graph

requires["state"] := {"says": "the graph is a candidate, or suspended", "next": "fabric why {graph}"}

met contains "state" if {
	graph.id == input.request.graph
	graph.state in {"candidate", "suspended"}
}

detail["state"] := standing.problem(graph)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(graph, input.request.graph)
	some id in (object.keys(requires) - {"state"})
}

run := input.records.run

requires["dry_run"] := {
	"says": "a recent dry run of this exact graph succeeded",
	"next": "fabric graph check {graph} [key=value ...]",
}

met contains "dry_run" if {
	[run.id, run.mode, run.state] == [input.request.run, "dry_run", "succeeded"]
	run.graph == {"name": graph.id, "digest": graph.digest}
	clock.after(run.started, graph.since, 0)
	clock.within(run.started, data.limits.smoke)
}

changes := {"graph": object.union(standing.granted("qualified", [graph.seal]), {"check": run.id})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
