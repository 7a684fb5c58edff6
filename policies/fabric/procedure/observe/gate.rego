# METADATA
# description: |
#   The plane records what it saw when that is news. Other text recalls what follows the procedure.
#   So does no answer, once that has lasted past the grace period, and the end of that.
package fabric.procedure.observe

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.standing

procedure := input.records.procedure

seen := evidence.sealed(input.evidence.observation, input.request.seal.digest)

requires["seen"] := {
	"says": "the plane has just fetched it, from hosts that the policy names",
	"next": "add its host to sources.hosts in the policy's data",
}

met contains "seen" if {
	[procedure.id, procedure.version] == [crypto.sha256(seen.source), input.request.version]
	seen.source == input.request.source
	clock.within(seen.time, data.limits.drift.fetch)
	is_array(seen.hosts)
	every host in seen.hosts {
		host in {lower(named) | some named in data.sources.hosts}
	}
}

before := record.or_else(procedure, {"state": "new"})

state := "reachable" if is_string(seen.digest)

state := silence(before.state) if record.lacks(seen, {"digest"})

silence(was) := "unreachable" if was in {"new", "reachable"}

silence("unreachable") := "unreachable" if {
	clock.within(procedure.since, data.limits.drift.grace)
} else := "lost"

silence("lost") := "lost"

fields := object.union_n([
	{"source": seen.source, "seal": input.request.seal.digest},
	object.filter(seen, {"digest"}),
	standing.moved(before, state),
])

recall := standing.raised if recalls

recall := {} if not recalls

recalls if record.differ(before.digest, seen.digest)

recalls if {
	"lost" in {before.state, state}
	before.state != state
}

changes := object.union(recall, {"procedure": fields})

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
