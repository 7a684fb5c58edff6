# METADATA
# description: A failure is recorded too, and ends what an earlier pass allowed. The marks are the plane's word.
package fabric.specialist.qualify

import data.lib.evidence
import data.lib.record

marks := evidence.sealed(input.evidence.marks, input.request.seal.digest)

requires["marked"] := {
	"says": "the plane put the role's test set to this model, on its present card",
	"next": "fabric advice qualify ROLE",
}

met contains "marked" if {
	[marks.role, marks.card.name] == [input.request.role, input.request.model]
	[input.records.model.state, input.records.model.card] == ["active", marks.card]
	input.records.specialist.id == concat("/", [marks.role, marks.card.name])
	is_object(marks.cases[0])
}

passed := count([mark | some mark in marks.cases; mark.passed == true])

default state := "failed"

state := "qualified" if record.at_most(data.advice.pass * count(marks.cases), 100 * passed)

output := {"state": state, "passed": passed, "cases": count(marks.cases), "pass": data.advice.pass}

changes := {"specialist": {
	"state": state, "role": marks.role, "model": marks.card.name, "card": marks.card, "weights": marks.weights,
	"exam": marks.exam, "cases": count(marks.cases), "passed": passed,
	"seal": input.request.seal.digest, "since": input.now,
}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
