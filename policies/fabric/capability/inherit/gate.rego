# METADATA
# description: |
#   A contract that only rewords or narrows the one before it may take over that one's state and
#   cases. The graphs and commissions that pin the old digest then go back to work by themselves.
package fabric.capability.inherit

import data.lib.approval
import data.lib.lineage
import data.lib.provenance
import data.lib.record
import data.lib.rests
import data.lib.smoke
import data.lib.standing

capability := input.records.capability

requires["state"] := {
	"says": "the capability replaced a contract that was at work",
	"next": "fabric capability pilot {capability}",
}

met contains "state" if {
	capability.id == input.request.name
	capability.state in {"candidate", "qualified"}
	lineage.working(capability.former)
}

detail["state"] := "it has nothing to inherit" if {
	capability.state in {"candidate", "qualified"}
} else := standing.problem(capability)

# One line is enough for a name that is unknown, or that replaced nothing.
met contains id if {
	record.lacks(capability, {"former"})
	some id in (object.keys(requires) - {"state"})
}

requires["smoke"] := {
	"says": "a fresh smoke of the new contract passed, dry and live, on a real agent",
	"next": "fabric capability qualify {capability}",
}

met contains "smoke" if smoke.passed(capability, data.limits.promotion.smoke)

detail["smoke"] := smoke.problem(capability)

requires["attested"] := smoke.attestation

met contains "attested" if smoke.attested(capability)

requires["provenance"] := provenance.requirement

met contains "provenance" if provenance.shown(capability)

detail["provenance"] := provenance.problem(capability)

requires["evidence"] := {
	"says": "what the old contract rested on still stands, and its line of revisions is not too long",
	"next": "fabric capability pilot {capability}",
}

met contains "evidence" if {
	rests.stand(capability)
	record.at_most(count(capability.rests), data.limits.rests)
}

requires["approval"] := {
	"says": "an admin who is not the requester approves the difference",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {capability.id: capability.digest, "from": capability.former.digest}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

grounds := sort(union({
	{digest | some digest in capability.rests},
	smoke.rests(capability),
	provenance.rests(capability),
	approval.digests(["admin"], subjects),
}))

# It gets no epoch, so it is checked at once against the results that it takes over, and against the policy.
changes := object.union(standing.raised, {"capability": object.union(
	object.remove(standing.granted(capability.former.state, grounds), {"epoch"}),
	{"former": null, "inherits": lineage.digests(capability.former)},
)})

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
