# METADATA
# description: |
#   The output is the Foreman's next step, which steps.rego picks. The plane first tries this gate without
#   probabilities, and asks the assessor only if the output says that it is due.
package fabric.watch.assess

import data.lib.record

import input.request

this := input.records.watch

assessment := request.assessment

requires["watch"] := {"says": "it is the caller's watch, and has not ended", "next": "fabric-code foreman status"}

met contains "watch" if [this.id, this.state, this.watch] == [input.principal.id, "active", request.watch]

# One line is enough for a watch that is not there.
met contains id if {
	record.absent(this, input.principal.id)
	some id in {"brief", "turns", "moment"}
}

requires["brief"] := {"says": "the goal, checks and instructions are those consented to", "next": "start another watch"}

met contains "brief" if assessment.brief == this.brief

requires["turns"] := {"says": "there are no more turns, nor longer, than the watch keeps", "next": "send less"}

met contains "turns" if {
	record.at_most(assessment.turns, this.limits.turns)
	record.at_most(assessment.longest, this.limits.characters)
}

requires["moment"] := {
	"says": "the assistant has settled, or the watch was asked to assess each turn",
	"next": "wait until it settles",
}

met contains "moment" if true in {request.settled, this.each_turn}

met contains "moment" if barred

message := object.get(terms.messages, picked.step, "")

default deliver := false

deliver if {
	message != ""
	may_speak
}

output := object.union_n([picked, object.filter(assessment, {"probabilities"}), {
	"ends": picked.step in {"escalate", "limit", "finish_review", "retire"},
	"message": message,
	"deliver": deliver,
	"notice": object.get(terms.notices, picked.step, ""),
	"due": due,
}])

noted["state"] := "stopped" if output.ends

noted["input"] := request.input if this.input == ""

noted["assessments"] := this.assessments + 1 if due

noted["tokens"] := this.tokens + assessment.tokens if due

noted["steered"] := input.now if picked.step == "steer"

noted["verifying"] if picked.step == "verify"

noted["spoken"] if deliver

noted["served"] := request.input if deliver

changes := {"watch": object.union(noted, {"step": output.step})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
