# METADATA
# description: Where a run stands in its graph.
package lib.node

import data.lib.evidence
import data.lib.record

run := input.records.run

compiled := registration.graph if {
	registration := evidence.sealed(input.evidence.graph, input.records.graph.seal)
	run.graph == {"name": input.records.graph.id, "digest": registration.digest}
}

named(name) := node if {
	some node in compiled.nodes
	node.name == name
}

# It has not ended, and all that it needs has, without failing.
due(node) if {
	record.lacks(run.nodes, {node.name})
	ended(node.needs)
	caught_up(node)
}

caught_up(_) if record.lacks(run, {"plan"})

# A replan keeps the calls that are done and reopens what came before them, which all that follows must wait for.
caught_up(node) if {
	is_object(run.plan)
	needs := {each.name: each.needs | some each in compiled.nodes}
	every name in graph.reachable(needs, node.needs) | {need | some need in node.needs} {
		ended(needs[name])
	}
}

ended(names) if {
	is_array(names)
	every name in names {
		run.nodes[name].state in {"succeeded", "skipped"}
	}
}

# Enough of what it needs has succeeded for it to run.
reached(node) if {
	every need in node.needs {
		run.nodes[need].state == "succeeded"
	}
}

reached(node) if {
	node.any == true
	some need in node.needs
	run.nodes[need].state == "succeeded"
}

# No boundary that has succeeded is this node, or needs it, directly or not.
undoable(node) if {
	needs := {each.name: each.needs | some each in compiled.nodes}
	passed := {each.name | some each in compiled.nodes; not yields(each)}
	not node.name in graph.reachable(needs, passed)
}

yields(node) if record.lacks(node, {"boundary"})

yields(node) if record.lacks(run.nodes, {node.name})

yields(node) if run.nodes[node.name].state in {"failed", "skipped"}
