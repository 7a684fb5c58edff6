# METADATA
# description: |
#   Production is earned from signed field results. cases.rego and results.rego hold what a
#   capability that writes must show; one that only reads needs just the smoke and the approval.
package fabric.capability.promote

import data.lib.approval
import data.lib.casebook
import data.lib.field
import data.lib.lineage
import data.lib.profile
import data.lib.provenance
import data.lib.record
import data.lib.smoke
import data.lib.standing

capability := input.records.capability

requires["state"] := {
	"says": "the capability is in pilot",
	"next": "see fabric why {capability}",
}

met contains "state" if {
	capability.id == input.request.name
	capability.state == "pilot"
	standing.current(capability)
	{input.records.field.id, input.records.casebook.id} == {lineage.track(capability)}
	input.records.author.id == capability.author
}

detail["state"] := standing.problem(capability)

# One line is enough for a name that is unknown.
met contains id if {
	record.absent(capability, input.request.name)
	some id in (object.keys(requires) - {"state"})
}

requires["smoke"] := {
	"says": "a fresh smoke of this exact contract passed, dry and live, on a real agent",
	"next": "fabric capability qualify {capability}",
}

met contains "smoke" if smoke.passed(capability, data.limits.promotion.smoke)

detail["smoke"] := smoke.problem(capability)

requires["attested"] := smoke.attestation

met contains "attested" if smoke.attested(capability)

requires["provenance"] := provenance.requirement

met contains "provenance" if provenance.shown(capability)

detail["provenance"] := provenance.problem(capability)

met contains id if {
	capability.effect == "read"
	some id in (object.keys(requires) - {"state", "smoke", "attested", "provenance", "approval", "record"})
}

requires["approval"] := {
	"says": "an admin who is neither the requester nor the author approves this report",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

met contains "approval" if {
	some person in approval.approvers(["admin"], subjects)
	approval.independent(person, input.records.author.person)
}

met contains "approval" if approval.overridden(["admin"], subjects)

detail["approval"] := "only its author has approved it" if {
	approval.given(1, ["admin"], subjects)
} else := sprintf("0 of 1; %s", [approval.who(1, ["admin"], others)])

others := [member |
	some member in approval.candidates(["admin"])
	approval.independent(member.person, input.records.author.person)
]

# The figures are spelt out, so that what an approver reads is what they sign.
subjects := {capability.id: capability.digest, "report": report, "results": figures}

figures := sprintf("%d cases count, %d were rejected; %d of %d attempts succeeded", [
	scorecard.counted, scorecard.rejected,
	scorecard.succeeded, scorecard.attempts,
])

scorecard := {
	"needed": {true: 0, false: profile.rules.cases}[capability.effect == "read"],
	"counted": count(on_own_inputs),
	"accepted": casebook.book.accepted,
	"rejected": casebook.book.rejected,
	"faults": count(casebook.standing_faults),
	"attempts": results.attempts,
	"succeeded": results.succeeded,
	"failed": results.failed,
	"open": field.open(input.records.field),
}

# The report is the scorecard with the exact cases and their review.
report := concat(":", ["sha256", crypto.sha256(json.marshal({
	"contract": capability.digest,
	"scorecard": scorecard,
	"cases": casebook.book.cases,
	"review": object.get(casebook.book, "review", ""),
}))])

output := object.union(scorecard, {"report": report, "left_out": left_out})

grounds := sort(union({
	smoke.rests(capability),
	provenance.rests(capability),
	approval.digests(["admin"], subjects),
	{case[part] | some case in on_own_inputs; some part in {"receipt", "judgment"}},
	{reviewed.digest | profile.rules.review == true},
}))

changes := {"capability": standing.granted("production", grounds)}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
