# METADATA
# description: A review covers one exact set of cases. Judging another calls for a new review.
package fabric.capability.review

import data.lib.casebook
import data.lib.evidence
import data.lib.lineage
import data.lib.record
import data.lib.review

capability := input.records.capability

requires["cases"] := {"says": "the capability has accepted cases", "next": "fabric case accept OPERATION"}

met contains "cases" if {
	capability.id == input.request.name
	input.records.casebook.id == lineage.track(capability)
	is_object(casebook.book.cases[0])
}

# One line is enough if it has none.
met contains id if {
	casebook.book.cases == []
	some id in (object.keys(requires) - {"cases"})
}

requires["signed"] := {
	"says": "the reviewer has just signed this exact contract and set of cases",
	"next": "fabric capability review {capability}",
}

met contains "signed" if {
	signed := evidence.own(input.evidence.review, input.request.evidence.digest)
	signed.of == {"name": capability.id, "digest": capability.digest}
	signed.cases == casebook.book.cases
}

requires["independent"] := {
	"says": "the reviewer is not its author, and judged none of the cases",
	"next": "another admin or reviewer runs: fabric capability review {capability}",
}

met contains "independent" if {
	input.records.author.id == capability.author
	review.independent(input.principal.person, casebook.book.cases)
}

detail["independent"] := review.dependence(input.principal.person)

changes := {"casebook": {"review": input.request.evidence.digest}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
