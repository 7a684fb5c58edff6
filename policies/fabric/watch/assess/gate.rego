# METADATA
# description: |
#   The output is the Foreman's next step, which steps.rego picks. The plane first tries this gate without
#   probabilities, and asks the assessor only if the output says that it is due.
package fabric.watch.assess

import data.lib.record

request := input.request

this := input.records.watch

measured := request.assessment

requires["watch"] := {"says": "it is the caller's watch, and has not ended", "next": "fabric-code foreman status"}

running if [this.id, this.state, this.watch] == [input.principal.id, "active", request.watch]

met contains "watch" if running

# One line is enough for a watch that is not running.
met contains id if {
	not running
	some id in {"brief", "turns", "moment"}
}

requires["brief"] := {"says": "the goal, checks and instructions are those consented to", "next": "start another watch"}

briefed if measured.brief == this.brief

met contains "brief" if briefed

requires["turns"] := {"says": "there are no more turns, nor longer, than the watch keeps", "next": "send less"}

met contains "turns" if kept

kept if {
	record.at_most(measured.turns, this.limits.turns)
	record.at_most(measured.longest, this.limits.characters)
}

requires["moment"] := {
	"says": "the assistant has settled, or the watch was asked to assess each turn",
	"next": "wait until it settles",
}

met contains "moment" if timely

timely if true in {request.settled, this.each_turn}

timely if over

message := object.get(terms.messages, picked.step, "")

default deliver := false

deliver if {
	message != ""
	may_speak
}

default grounds := {}

grounds := {"probabilities": p} if answered

next := object.union_n([picked, grounds, {
	"ends": picked.step in {"escalate", "limit", "finish_review", "retire"},
	"message": message,
	"deliver": deliver,
	"notice": object.get(terms.notices, picked.step, ""),
	"due": due,
}]) if {
	formed
}

# A denial is logged with its output, so it must have none.
output := next if {
	running
	briefed
	kept
	timely
}

noted["state"] := "stopped" if next.ends

noted["input"] := request.input if this.input == ""

noted["assessments"] := this.assessments + 1 if due

noted["tokens"] := this.tokens + measured.tokens if due

noted["steered"] := input.now if picked.step == "steer"

noted["verifying"] if picked.step == "verify"

noted["spoken"] if deliver

# A workstation keeps the inputs of 32 sessions.
noted["served"] := record.latest(array.concat(this.served, [request.input]), 32) if deliver

changes := {"watch": object.union(noted, {"step": next.step})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
