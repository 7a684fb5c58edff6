# METADATA
# description: A review counts if its signer had no hand in what it covers.
package lib.review

import data.lib.approval
import data.lib.evidence

independent(person, cases) if {
	approval.independent(person, input.records.author.person)
	every case in cases {
		approval.independent(person, evidence.among(input.evidence.judgment, case.judgment).signer.person)
	}
}

dependence(person) := "the reviewer is its author" if {
	person == input.records.author.person
} else := "the reviewer judged some of the cases" if {
	some case in input.records.casebook.cases
	person == evidence.among(input.evidence.judgment, case.judgment).signer.person
}
