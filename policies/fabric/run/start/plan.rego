package fabric.run.start

import data.lib.acceptance
import data.lib.approval
import data.lib.caller
import data.lib.record

requires[id] := line if some id, line in acceptance.lines

met contains id if {
	acceptance.none
	some id, _ in acceptance.lines
}

# A dry run is how a plan is verified.
met contains id if {
	mode == "dry_run"
	some id in ["person", "rehearsed", "escalated"]
}

met contains "plan" if {
	acceptance.gives(given)
	[acceptance.this.commission, acceptance.this.ticket] == [input.request.commission, input.request.ticket]
	fresh
}

# What continues a run is for run.resume.
fresh if record.lacks(acceptance.this, {"replaces"})

fresh if acceptance.this.replaces.continues == false

fresh if mode == "dry_run"

detail["plan"] := acceptance.problem(given)

met contains "confidence" if acceptance.viable

met contains "person" if acceptance.owned

met contains "rehearsed" if acceptance.rehearsed

met contains "escalated" if acceptance.countersigned

subjects := acceptance.subjects

detail["escalated"] := approval.progress(1, data.approvers, subjects)

origin(name, "plan") := [acceptance.this.id, acceptance.made.values[name].value]

# A replan has the ticket's one run, since the run before it left no effect.
met contains "once" if {
	input.records.claim.id == concat("/", [commission.id, given.ticket.identity])
	[acceptance.this.replaces.run, acceptance.this.replaces.continues] == [input.records.claim.run, false]
}

optional["plan"] := acceptance.pin if not acceptance.none

accepted["plan"] := {"state": "accepted", "run": input.request.id} if {
	mode == "live"
	not acceptance.none
}

accepted["replaced"] := {"successor": input.request.id} if {
	mode == "live"
	acceptance.this.replaces
}

# Later plans trust a habit as what people chose, so nobody else forms one.
accepted["habits"] := [habit(read, choice.chosen) |
	some read in input.records.habits
	choice := [each | some each in acceptance.made.choices; each.habit == read.id][0]
] if {
	mode == "live"
	caller.personal
}

habit(read, chosen) := {"chosen": chosen, "times": read.times + 1, "plan": acceptance.this.id} if {
	read.chosen == chosen
} else := {"chosen": chosen, "times": 1, "plan": acceptance.this.id}
