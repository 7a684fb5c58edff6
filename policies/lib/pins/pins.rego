# METADATA
# description: Whether the capabilities that a graph pins are fit to run.
package lib.pins

import data.lib.lineage
import data.lib.standing

fit(workflow, states) if {
	loaded(workflow)
	every pin in workflow.capabilities {
		fits(pin, states)
	}
}

# The capabilities that were read are those that it names.
loaded(workflow) if {
	{capability.id | some capability in input.records.capabilities} == {pin.name | some pin in workflow.capabilities}
}

fits(pin, states) if {
	some capability in input.records.capabilities
	lineage.answers(capability, pin)
	capability.state in states
	standing.current(capability)
}

unfit(workflow, states) := concat("; ", problems) if {
	problems := {problem(capability, pin) |
		some pin in workflow.capabilities
		not fits(pin, states)
		some capability in input.records.capabilities
		capability.id == pin.name
	}
	problems != set()
}

problem(capability, pin) := standing.problem(capability) if {
	lineage.answers(capability, pin)
} else := sprintf("%s is no longer the contract that is pinned", [pin.name])
