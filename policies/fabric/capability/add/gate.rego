# METADATA
# description: Any contract may be a candidate, which can run nothing but its smoke.
package fabric.capability.add

contract := input.request.contract

requires["record"] := {"says": "the candidate's terms are the contract's", "next": "check the contract's file"}

met contains "record" if {
	terms := object.filter(contract, {"summary", "provider", "effect", "risk", "time_limit", "sources", "targets"})
	count(terms) == 7
	object.remove(input.writes.capability, {"version", "digest"}) == object.union(terms, {
		"id": contract.name,
		"state": "candidate",
		"author": input.principal.id,
		"failing": false,
	})
}

# Adding the contract that is there changes nothing.
met contains "record" if {
	input.records.capability.id == contract.name
	is_string(input.records.capability.digest)
	object.keys(input.writes) == set()
}
