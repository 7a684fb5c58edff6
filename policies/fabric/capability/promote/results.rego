package fabric.capability.promote

import data.lib.casebook
import data.lib.evidence
import data.lib.field
import data.lib.profile
import data.lib.record
import data.lib.review

# Every attempt counts, whether or not anyone judged it.
results := field.counts(input.records.field)

requires["success"] := {
	"says": "nearly all of its attempts succeeded, judged or not",
	"next": "fabric get operation --state failed shows why; more successes raise the rate",
}

# One that is still open has a line of its own.
met contains "success" if {
	record.at_most(data.limits.promotion.success * (results.succeeded + results.failed), 100 * results.succeeded)
	field.above_floor(input.records.field)
}

detail["success"] := sprintf("%d of %d, and it needs %d%% with few failures of late", [
	results.succeeded,
	results.succeeded + results.failed,
	data.limits.promotion.success,
])

requires["recovered"] := {
	"says": "each attempt has ended: a failure stopped cleanly, or was settled",
	"next": "wait for what is running; for fabric get operation --state unknown, fabric settle OPERATION",
}

met contains "recovered" if field.open(input.records.field) == 0

detail["recovered"] := sprintf("%d running or unknown", [field.open(input.records.field)])

requires["faults"] := {
	"says": "no case found an unauthorised write or a false completion",
	"next": "mend the contract and add it again; if the judgment was mistaken, fabric evidence revoke DIGEST",
}

met contains "faults" if casebook.faultless

detail["faults"] := sprintf("see the judgments %s", [concat(", ", casebook.standing_faults)])

reviewed := evidence.among(input.evidence.review, casebook.book.review)

requires["review"] := {
	"says": "someone reviewed this exact set of cases",
	"next": "fabric capability review {capability}",
}

met contains "review" if profile.rules.review == false

met contains "review" if {
	evidence.stands(reviewed)
	reviewed.predicate.of == {"name": capability.id, "digest": capability.digest}
	reviewed.predicate.cases == casebook.book.cases
}

detail["review"] := "the review is of other cases, or was revoked" if casebook.book.review

requires["independent"] := {
	"says": "the reviewer is not its author, and judged none of the cases",
	"next": "another admin or reviewer runs: fabric capability review {capability}",
}

met contains "independent" if profile.rules.review == false

met contains "independent" if record.lacks(casebook.book, {"review"})

met contains "independent" if {
	reviewed.signer.type == "person"
	review.independent(reviewed.signer.person, casebook.book.cases)
}

detail["independent"] := review.dependence(reviewed.signer.person)
