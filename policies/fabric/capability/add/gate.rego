# METADATA
# description: Any contract may be a candidate, which can run nothing but its smoke.
package fabric.capability.add

import data.lib.record

contract := input.request.contract

capability := input.records.capability

terms := object.filter(contract, fields) if fields - object.keys(contract) == set()

fields := {"summary", "provider", "effect", "risk", "time_limit", "sources", "targets"}

# Everything else in the log knows the contract by this alone.
digest := concat(":", ["sha256", crypto.sha256(input.request.canonical)]) if {
	json.unmarshal(input.request.canonical) == contract
}

requires["record"] := {"says": "the digest and the terms are the contract's", "next": "check the contract's file"}

met contains "record" if {
	changed
	object.remove(input.writes.capability, {"version"}) == object.union(terms, {
		"id": contract.name,
		"digest": digest,
		"state": "candidate",
		"author": input.principal.id,
		"failing": false,
	})
}

# Adding the contract that is there changes nothing.
met contains "record" if {
	[capability.id, capability.digest] == [contract.name, digest]
	record.unwritten("capability")
}

changed if record.absent(capability, contract.name)

# The same contract again would wipe out a failed smoke.
changed if record.differ(capability.digest, digest)
