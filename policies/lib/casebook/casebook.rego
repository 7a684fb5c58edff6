# METADATA
# description: What people made of a capability's pilot.
package lib.casebook

import data.lib.evidence
import data.lib.record

book := record.or_else(input.records.casebook, {"accepted": 0, "rejected": 0, "cases": [], "faults": []})

# A fault is for good, unless the judgment that found it is revoked. A full list may have lost one.
faultless if {
	record.at_most(count(book.faults) + 1, data.limits.promotion.faults)
	every digest in book.faults {
		revoked(digest)
	}
}

standing_faults := [digest |
	some digest in book.faults
	not revoked(digest)
]

revoked(digest) if evidence.among(input.evidence.judgment, digest).admission.state == "revoked"
