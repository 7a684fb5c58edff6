# METADATA
# description: Whether the capabilities that a graph pins are fit to run.
package lib.pins

import data.lib.lineage
import data.lib.standing

fit(graph, states) if {
	every pin in graph.capabilities {
		fits(pin, states)
	}
}

fits(pin, states) if {
	some capability in input.records.capabilities
	lineage.answers(capability, pin)
	capability.state in states
	standing.current(capability)
}

unfit(graph, states) := concat("; ", problems) if {
	problems := {problem(capability, pin) |
		some pin in graph.capabilities
		not fits(pin, states)
		some capability in input.records.capabilities
		capability.id == pin.name
	}
	problems != set()
}

problem(capability, pin) := standing.problem(capability) if {
	lineage.answers(capability, pin)
} else := sprintf("%s is no longer the contract that is pinned", [pin.name])
