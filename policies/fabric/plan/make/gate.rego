# METADATA
# description: |
#   A plan grants nothing. This holds it to where its values came from and to its ceiling, and works out
#   its confidence. What a ticket said, and what each check found, is the plane's word.
package fabric.plan.make

import data.lib.caller
import data.lib.evidence
import data.lib.lineage
import data.lib.plan
import data.lib.record

request := input.request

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
	[made.terms.author, made.terms.assisted] == [earlier.terms.author, earlier.terms.assisted]
	same_words
}

same_words if [made.terms.typed, earlier.terms.typed] == [false, false]

# A typed goal gives values in its author's name, so nobody rewords it.
same_words if [made.terms.typed, earlier.terms.typed, made.goal] == [true, true, earlier.goal]

default assisted := true

assisted := false if caller.personal

requires["values"] := {
	"says": "each value is from a person, the ticket, an authoritative source, a commission or a default",
	"next": "fabric plan answer PLAN NAME=VALUE",
}

met contains "values" if {
	is_object(made.values)
	every name, value in made.values {
		is_number(data.planning.sources[value.from])
		grounded(name, value)
	}
}

grounded(name, value) if {
	[value.from, value.by] == ["person", input.principal.id]
	caller.personal
	answered(name, value.value)
}

# A composed step's input is renamed when another step comes or goes.
grounded(_, value) if {
	value.from == "person"
	value in earlier.values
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

answered(name, _) if is_string(request.answers[name])

# A person confirms the one value that they were shown, and not whatever is suggested next.
answered(name, value) if {
	name in request.confirm
	some lack in earlier.missing
	lack.name == name
	every suggestion in lack.suggestions {
		suggestion.value == value
	}
	lack.suggestions[0].value == value
}

detail["values"] := sprintf("these are not: %s", [concat(", ", ungrounded)]) if ungrounded != set()

ungrounded contains name if {
	some name, value in made.values
	not grounded(name, value)
}

requires["proven"] := {
	"says": "composed steps use only capabilities that are in pilot or production",
	"next": "fabric report inventory gives each one's next step",
}

met contains "proven" if record.differ(head.family, "")

met contains "proven" if {
	is_array(made.capabilities)
	every pin in made.capabilities {
		lineage.answers(pinned(pin), pin)
		lineage.working(pinned(pin))
	}
}

pinned(pin) := capability if {
	some capability in input.records.capabilities
	capability.id == pin.name
}

requires["effect"] := {
	"says": "no step does more than its ceiling, which only a person raises; only a person lets it replace files",
	"next": "a person plans it with a greater --effect, or with --overwrite",
}

detail["effect"] := sprintf("its steps do up to %s, and its ceiling is %s", [head.effect, ceiling])

met contains "effect" if {
	is_array(made.capabilities)
	record.at_most(reach[head.effect], reach[ceiling])
	record.at_most(reach[head.effect], reach[object.get(request, "effect", "external")])
	ceiling_granted
	overwrite_granted
	sparing
	every pin in made.capabilities {
		record.at_most(reach[pinned(pin).effect], reach[head.effect])
	}
}

reach := {"read": 0, "write": 1, "external": 2}

ceiling := object.get(made.terms, "ceiling", data.planning.effect) if head.family == ""

ceiling := object.get(made.terms, "ceiling", "external") if record.differ(head.family, "")

inherited := {"overwrite": false} if head.follows == ""

inherited := earlier.terms if record.differ(head.follows, "")

# It is in the request that a person raises a term, so nothing that was read can.
ceiling_granted if {
	caller.personal
	made.terms.ceiling == request.effect
}

ceiling_granted if object.filter(made.terms, {"ceiling"}) == object.filter(inherited, {"ceiling"})

ceiling_granted if {
	record.at_most(reach[made.terms.ceiling], reach[object.get(inherited, "ceiling", data.planning.effect)])
}

overwrite_granted if made.terms.overwrite in {false, inherited.overwrite}

overwrite_granted if {
	caller.personal
	[made.terms.overwrite, request.overwrite] == [true, true]
}

# A family's own graph says what it replaces.
sparing if record.differ(head.family, "")

sparing if made.terms.overwrite == true

sparing if {
	is_array(made.steps)
	every step in made.steps {
		record.lacks(step, {"replace"})
	}
}

requires["advice"] := {
	"says": "each choice says who made it, and a model's is among the options, in advice answered for this envelope",
	"next": "fabric plan TICKET|GOAL",
}

met contains "advice" if {
	heeded
	is_array(made.choices)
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

fair(choice) if choice.chosen == ""

fair(choice) if choice.by in {"rules", "history"}

fair(choice) if {
	choice.by == "person"
	caller.personal
}

fair(choice) if {
	choice.by == "person"
	carried(choice)
}

fair(choice) if [choice.by, head.advised] == ["assistant", true]

fair(choice) if {
	[choice.by, head.advised, made.consulted.outcome] == ["model", true, "answered"]
	input.records.advice.role in {"reasoning", "recovery"}
	choice.chosen in choice.options
}

fair(choice) if {
	[choice.by, head.advised] == ["model", true]
	carried(choice)
}

carried(choice) if {
	some before in earlier.choices
	[before.step, before.chosen, before.by] == [choice.step, choice.chosen, choice.by]
}

changes := object.union(succeeded, {"plan": object.union(head, fields)}) if {
	record.absent(input.records.plan, request.id)
	fields := {"state": "proposed", "seal": request.seal.digest, "confidence": output, "since": input.now}
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
