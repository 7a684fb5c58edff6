# METADATA
# description: An agent speaks only of itself. A provider whose build has changed must pass its smokes again.
package fabric.agent.report

import data.lib.evidence
import data.lib.record

signed := evidence.among(input.evidence.report, input.request.evidence.digest)

health := signed.predicate.health

requires["signed"] := {"says": "the agent signed the health that is recorded", "next": "fabric-agent doctor"}

met contains "signed" if {
	{signed.signer.id, input.records.agent.id} == {input.principal.id}
	evidence.current(signed)
	is_string(input.writes.agent.digest)
	record.follows(object.union(changes, {"agent": {"digest": input.writes.agent.digest}}))
}

requires["roots"] := {
	"says": "its roots and providers are few enough, and each has a name of its own; no root is named handoff",
	"next": "on that workstation, rename or remove roots, then: fabric-agent doctor",
}

met contains "roots" if {
	record.at_most(count(health.roots), data.limits.roots)
	names := {root.name | some root in health.roots; regex.match(`^[a-z][a-z0-9_.-]{0,62}$`, root.name)}
	count(names - {"handoff"}) == count(health.roots)
	record.at_most(count(builds), data.limits.providers)
	named_once
}

named_once if {
	is_array(health.providers)
	count({provider.name | some provider in health.providers; is_string(provider.name)}) == count(health.providers)
}

known := record.or_else(input.records.agent, {"builds": {}}).builds

# A provider that goes away keeps its entry, so it cannot come back as a first build.
builds := object.union(known, {provider.name: build(provider) |
	named_once
	some provider in health.providers
	provider.healthy == true
})

build(provider) := {"name": provider.build, "changed": false, "passed": []} if {
	record.lacks(known, {provider.name})
} else := known[provider.name] if {
	known[provider.name].name == provider.build
} else := {"name": provider.build, "changed": true, "passed": []}

changes := {"agent": object.union(health, {"state": "active", "report": signed.digest, "builds": builds})}
