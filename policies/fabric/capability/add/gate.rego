# METADATA
# description: Any contract may be a candidate, which can run nothing but its smoke.
package fabric.capability.add

import data.lib.record

contract := input.request.contract

capability := input.records.capability

terms := object.filter(contract, fields) if fields - object.keys(contract) == set()

fields := {"summary", "provider", "effect", "risk", "time_limit", "sources", "targets"}

requires["record"] := {"says": "the candidate's terms are the contract's", "next": "check the contract's file"}

met contains "record" if {
	changed
	object.remove(input.writes.capability, {"version", "digest"}) == object.union(terms, {
		"id": contract.name,
		"state": "candidate",
		"author": input.principal.id,
		"failing": false,
	})
}

# Adding the contract that is there changes nothing.
met contains "record" if {
	capability.id == contract.name
	object.filter(capability, fields) == terms
	record.unwritten("capability")
}

changed if {
	record.absent(capability, contract.name)
	is_string(input.writes.capability.digest)
}

# The same contract again would wipe out a failed smoke.
changed if record.differ(capability.digest, input.writes.capability.digest)
