# METADATA
# description: This checklist is a definition's readiness. Enabling one grants nothing.
package fabric.definition.enable

import data.lib.evidence
import data.lib.lineage
import data.lib.record
import data.lib.standing

this := input.records.definition

defined := evidence.sealed(input.evidence.definition, this.seal)

requires["state"] := {"says": "the definition is a draft, or is disabled", "next": "fabric definition list"}

met contains "state" if {
	this.id == input.request.definition
	this.state in {"draft", "disabled"}
}

detail["state"] := standing.status(this)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(this, input.request.definition)
	some id in (object.keys(requires) - {"state"})
}

requires["handlers"] := {
	"says": "it does some work, and each stage that is no approval or notification has a typed handler",
	"next": "give each such stage uses or graph; fabric capability find WORDS looks for one",
}

met contains "handlers" if {
	is_array(defined.definition.stages)
	some work in defined.definition.stages
	handled(work)
	every stage in defined.definition.stages {
		accounted(stage)
	}
}

handled(stage) if is_string(stage.uses)

handled(stage) if is_string(stage.one_of[0].uses)

handled(stage) if is_string(stage.graph)

accounted(stage) if handled(stage)

accounted(stage) if is_string(stage.approval)

accounted(stage) if is_string(stage.notify)

bare := [stage.name | some stage in defined.definition.stages; not accounted(stage)]

detail["handlers"] := sprintf("these have none: %s", [concat(", ", bare)]) if bare != []

detail["handlers"] := "it only asks and tells" if bare == []

requires["capabilities"] := {
	"says": "each capability that it pins is in pilot or production",
	"next": "fabric capability pilot NAME, or pin it again",
}

met contains "capabilities" if {
	is_array(defined.capabilities)
	every pin in defined.capabilities {
		working(pin)
	}
}

working(pin) if {
	some capability in input.records.capabilities
	lineage.answers(capability, pin)
	lineage.working(capability)
}

detail["capabilities"] := these([pin.name | some pin in defined.capabilities; not working(pin)])

requires["pins"] := {
	"says": "each graph and skill is the one that it pins",
	"next": "fabric definition add FILE --pin",
}

met contains "pins" if {
	is_array(defined.graphs)
	is_array(defined.skills)
	every pin in defined.graphs {
		there(pin, input.records.graphs)
	}
	every pin in defined.skills {
		there(pin, input.records.skills)
	}
}

there(pin, reads) if {
	some read in reads
	[read.id, read.digest] == [pin.name, pin.digest]
}

detail["pins"] := these(array.concat(
	[pin.name | some pin in defined.graphs; not there(pin, input.records.graphs)],
	[pin.name | some pin in defined.skills; not there(pin, input.records.skills)],
))

these(names) := sprintf("these are not: %s", [concat(", ", names)]) if names != []

changes := {"definition": {"state": "active", "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
