# METADATA
# description: An agent speaks only of itself.
package fabric.agent.report

import data.lib.evidence
import data.lib.record

agent := input.writes.agent

requires["signed"] := {"says": "the agent signed the health that is recorded", "next": "fabric-agent doctor"}

met contains "signed" if {
	is_string(agent.digest)
	some e in input.evidence.report
	e.digest == input.request.evidence.digest
	e.signer.id == input.principal.id
	evidence.current(e)
	object.remove(agent, {"version", "digest"}) == object.union(e.predicate.health, {
		"id": input.principal.id,
		"state": "active",
		"report": e.digest,
	})
}

requires["roots"] := {
	"says": "its roots are few enough, and each has a name of its own",
	"next": "on that workstation, rename or remove roots, then: fabric-agent doctor",
}

met contains "roots" if {
	record.at_most(count(agent.roots), data.limits.roots)
	count({root.name | some root in agent.roots; regex.match(`^[a-z][a-z0-9_.-]{0,62}$`, root.name)}) == count(agent.roots)
}
