# METADATA
# description: A person's consent, which the workstation that it was given on brings.
package lib.consent

import data.lib.clock
import data.lib.evidence
import data.lib.record

signed := evidence.among(input.evidence.consent, input.request.evidence.digest)

terms := signed.predicate

# It is new, is for the agent that asks, and accepts each of these disclosures.
given(disclosures) if {
	evidence.current(signed)
	entitled
	[terms.agent, input.principal.type] == [input.principal.id, "agent"]
	fresh
	every disclosure in disclosures {
		accepted(disclosure)
	}
}

entitled if {
	signed.signer.type == "person"
	some role in signed.signer.roles
	role in data.recording.consent.roles
}

fresh if {
	record.absent(signed.admission, signed.digest)
	clock.within(terms.at, data.recording.consent.fresh)
	clock.after(input.now, terms.at, 0 - data.recording.consent.fresh)
}

accepted(disclosure) if is_string(terms.accepted[disclosure])

problem(disclosures) := "none was given" if {
	not signed
} else := sprintf("%s is not a person with the role %s", [signed.signer.id, roles]) if {
	not entitled
	roles := concat(" or ", data.recording.consent.roles)
} else := "it was revoked, or its person or their key is no longer in use" if {
	not evidence.current(signed)
} else := "it was given on another workstation" if {
	terms.agent != input.principal.id
} else := "it was used before, or is too old" if {
	not fresh
} else := sprintf("these were not accepted: %s", [concat(", ", missing)]) if {
	missing := [disclosure | some disclosure in disclosures; not accepted(disclosure)]
	missing != []
}

# Neither the workspace nor the workstation is under an emergency stop.
unstopped if {
	record.lacks(input.records.workspace, {"stop"})
	input.records.agent.id == input.principal.id
	record.lacks(input.records.agent, {"stop"})
}
