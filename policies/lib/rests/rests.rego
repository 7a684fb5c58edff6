# METADATA
# description: Whether the evidence on which something was granted still stands.
package lib.rests

import data.lib.evidence

stand(grant) if {
	count(input.records.rests) == count(grant.rests)
	every i, digest in grant.rests {
		admission := input.records.rests[i]
		admission.id == digest
		stands(admission)
	}
}

stands(admission) if {
	some key in input.records.keys
	key.id == admission.key
	evidence.honoured(admission, key)
}

stands(admission) if [admission.type, admission.state] == ["keyless", "active"]
