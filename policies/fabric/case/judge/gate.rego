# METADATA
# description: |
#   A person accepts or rejects a finished write. The case points at the receipt, from which a
#   promotion derives its facts. Bad news needs no ticket, and may overrule an acceptance.
package fabric.case.judge

import data.lib.casebook
import data.lib.evidence
import data.lib.lineage
import data.lib.record
import data.lib.standing

op := input.records.operation

capability := input.records.capability

case := input.records.case

judging := evidence.own(input.evidence.judgment, input.request.evidence.digest).operations[op.id]

requires["operation"] := {
	"says": "the operation is a finished, live write with the capability's present contract",
	"next": "fabric get operation {operation}",
}

met contains "operation" if {
	[op.id, op.mode, capability.id] == [input.request.operation, "live", input.request.capability]
	op.state in {"succeeded", "failed", "cancelled", "abandoned"}
	capability.effect in {"write", "external"}
	input.records.casebook.id == lineage.track(capability)
	called
}

called if {
	some pin in op.capabilities
	lineage.answers(capability, pin)
}

detail["operation"] := "there is no such operation" if {
	op.version == 0
} else := sprintf("it did not call the present contract of %s", [capability.id]) if {
	not called
} else := sprintf("%s only reads, so it needs no cases", [capability.id]) if {
	capability.effect == "read"
} else := sprintf("it is a %s %s, and its state is %s", [op.mode, op.effect, op.state])

# One line is enough for an operation or a capability that is unknown.
met contains id if {
	some read in [op, capability]
	record.absent(read, read.id)
	some id in (object.keys(requires) - {"operation"})
}

requires["signed"] := {
	"says": "the caller has just signed a verdict on its receipt",
	"next": "fabric case accept {operation}",
}

met contains "signed" if {
	object.filter(judging, {"receipt"}) == object.filter(op, {"receipt"})
	judging.fault in {true: {""}, false: {"", "false_completion", "unauthorised_write"}}[judging.accepted]
}

met contains id if {
	judging.accepted == false
	some id in {"pilot", "ticket"}
}

requires["pilot"] := {
	"says": "to be accepted, it was approved as a pilot's write, and it and its run succeeded by themselves",
	"next": "fabric case reject {operation}",
}

met contains "pilot" if {
	is_string(op.approvals[0])
	[op.state, op.settled_by] == ["succeeded", ""]
	completed
}

completed if record.lacks(op, {"step"})

completed if [input.records.run.id, input.records.run.state, op.step.rollback] == [op.step.run, "succeeded", false]

requires["ticket"] := {
	"says": "to be accepted, it was for a ticket, which Jira has if the policy names a Jira",
	"next": "this one cannot count; run another, with a --ticket that exists",
}

met contains "ticket" if {
	[lookup.asked, lookup.jira] == [op.ticket, data.sources.jira]
	record.differ(lookup.identity, "")
}

detail["ticket"] := "it had no ticket" if {
	op.ticket == ""
} else := "Jira has no such ticket, or does not show it to the plane" if {
	lookup.identity == ""
}

lookup := evidence.sealed(input.evidence.lookup, input.request.seal.digest)

requires["once"] := {"says": "it has not been judged; a whole run is one case", "next": "fabric get case {case}"}

met contains "once" if {
	case.id == concat("/", [subject, capability.id])
	open
}

detail["once"] := sprintf("%s %s it", [case.judge, case.state])

subject := op.id if record.lacks(op, {"step"})

subject := op.step.run

open if record.absent(case, case.id)

open if [case.state, judging.accepted] == ["accepted", false]

# Otherwise a plain rejection would keep a fault off the record.
open if {
	[case.state, former.predicate.operations[case.operation].fault] == ["rejected", ""]
	record.differ(judging.fault, "")
}

open if evidence.void(former)

former := evidence.among(input.evidence.judgment, case.judgment)

state := {true: "accepted", false: "rejected"}[judging.accepted]

earlier := record.or_else(case, {"state": "", "operation": ""})

tally(of) := (casebook.book[of] + count({1 | state == of})) - count({1 | earlier.state == of})

lines := [line |
	state == "accepted"
	line := {
		"operation": op.id, "ticket": lookup.identity,
		"receipt": op.receipt, "judgment": input.request.evidence.digest,
	}
]

faults := [input.request.evidence.digest |
	judging.fault != ""
	not input.request.evidence.digest in casebook.book.faults
]

# Overruling a case on which it was promoted suspends it. A fault is a recall too.
recall := object.union(standing.raised, {"capability": lineage.suspension(capability, {"overruled"})}) if {
	overrules
} else := standing.raised if {
	faults != []
} else := {} if {
	faults == []
}

overrules if {
	[capability.state, earlier.state, state] == ["production", "accepted", "rejected"]
	some line in casebook.book.cases
	line.operation == earlier.operation
	line.receipt in capability.rests
}

changes := object.union(recall, {
	"case": {
		"state": state, "capability": capability.id, "operation": op.id, "ticket": op.ticket,
		"judge": input.principal.id, "judgment": input.request.evidence.digest,
		"manual": judging.manual, "fault": judging.fault,
	},
	"casebook": {
		"accepted": tally("accepted"),
		"rejected": tally("rejected"),
		"cases": record.latest(
			array.concat(record.without(casebook.book.cases, "operation", earlier.operation), lines),
			data.limits.promotion.window,
		),
		"faults": record.latest(array.concat(casebook.book.faults, faults), data.limits.promotion.faults),
	},
})

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
