# METADATA
# description: |
#   A plan grants nothing. This holds it to where its values came from and to its ceiling, and works out
#   its confidence. What a ticket said, and what each check found, is the plane's word.
package fabric.plan.make

import data.lib.evidence
import data.lib.lineage
import data.lib.plan
import data.lib.record

import input.request

made := evidence.sealed(input.evidence.plan, request.seal.digest)

head := made.head

requires["sealed"] := {"says": "the plane made this plan for this caller", "next": "fabric plan TICKET|GOAL"}

met contains "sealed" if {
	[head.requester, head.follows] == [input.principal.id, object.get(request, "follows", "")]
	authored
}

authored if {
	head.follows == ""
	[made.terms.author, made.terms.assisted] == [input.principal.id, assisted]
}

authored if {
	record.differ(head.follows, "")
	[made.terms.author, made.terms.assisted, made.terms.typed] == [
		earlier.terms.author, earlier.terms.assisted,
		earlier.terms.typed,
	]
}

assisted := false if {
	plan.personal
} else := true

requires["values"] := {
	"says": "each value is from a person, the ticket, an authoritative source, a commission or a default",
	"next": "fabric plan answer PLAN NAME=VALUE",
}

met contains "values" if {
	every name, value in made.values {
		is_number(data.planning.sources[value.from])
		grounded(name, value)
	}
}

grounded(name, value) if {
	[value.from, value.by] == ["person", input.principal.id]
	plan.personal
	answered(name)
}

grounded(name, value) if {
	value.from == "person"
	value == earlier.values[name]
}

grounded(_, value) if [value.from, made.terms.typed, made.terms.assisted] == ["goal", true, false]

grounded(_, value) if {
	value.from in {"field", "description"}
	record.differ(made.lookup.revision, "")
}

grounded(_, value) if {
	value.from == "source"
	plan.sourced(value, input.principal.id)
}

grounded(_, value) if {
	value.from == "commission"
	record.differ(head.commission, "")
}

grounded(_, value) if {
	value.from == "default"
	record.differ(head.family, "")
}

answered(name) if is_string(request.answers[name])

answered(name) if name in request.confirm

requires["proven"] := {
	"says": "composed steps use only capabilities that are in pilot or production",
	"next": "fabric report inventory gives each one's next step",
}

met contains "proven" if record.differ(head.family, "")

met contains "proven" if {
	every pin in made.capabilities {
		lineage.working(pinned(pin))
	}
}

pinned(pin) := capability if {
	some capability in input.records.capabilities
	capability.id == pin.name
}

requires["effect"] := {
	"says": "no step does more than its ceiling, which only a person raises; only a person lets it replace files",
	"next": "a person adds --effect or --overwrite",
}

met contains "effect" if {
	every pin in made.capabilities {
		record.at_most(reach[pinned(pin).effect], reach[head.effect])
	}
	record.at_most(reach[head.effect], reach[ceiling])
	granted
}

reach := {"read": 0, "write": 1, "external": 2}

ceiling := object.get(made.terms, "ceiling", data.planning.effect) if head.family == ""

ceiling := object.get(made.terms, "ceiling", "external") if record.differ(head.family, "")

granted if plan.personal

granted if {
	made.terms.overwrite == false
	record.at_most(reach[object.get(made.terms, "ceiling", "read")], reach[data.planning.effect])
}

granted if object.filter(made.terms, {"ceiling", "overwrite"}) == object.filter(earlier.terms, {"ceiling", "overwrite"})

requires["advice"] := {
	"says": "a model chose only among the options, in advice that was answered for this envelope",
	"next": "fabric plan TICKET|GOAL",
}

met contains "advice" if {
	heeded
	every choice in made.choices {
		fair(choice)
	}
}

heeded if made.consulted.outcome in {"rules", "unusable", "discarded"}

heeded if {
	advice := input.records.advice
	[advice.id, advice.state, advice.principal] == [made.consulted.advice, "answered", input.principal.id]
	advice.envelope == head.envelope
}

fair(choice) if choice.by in {"rules", "history", "person"}

fair(choice) if [choice.by, head.advised] == ["assistant", true]

fair(choice) if {
	[choice.by, head.advised, made.consulted.outcome] == ["model", true, "answered"]
	choice.chosen in choice.options
}

fair(choice) if {
	[choice.by, head.advised] == ["model", true]
	some before in earlier.choices
	[before.step, before.chosen, before.by] == [choice.step, choice.chosen, "model"]
}

output := confidence

changes := object.union(succeeded, {"plan": object.union(head, {
	"state": "proposed", "seal": request.seal.digest, "confidence": confidence, "since": input.now,
})}) if {
	record.absent(input.records.plan, request.id)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
