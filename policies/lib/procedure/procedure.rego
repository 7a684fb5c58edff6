# METADATA
# description: A written procedure, as the plane last saw it.
package lib.procedure

import data.lib.evidence
import data.lib.profile

seen := evidence.sealed(input.evidence.observation, input.records.procedure.seal)

pin := {"name": input.records.procedure.id, "digest": input.records.procedure.digest}

# It was fetched, from a kind of place that the profile accepts.
readable(source) if {
	input.records.procedure.state == "reachable"
	[seen.source, seen.digest] == [source, input.records.procedure.digest]
	seen.kind in kinds
}

default problem := "it must be fetched again"

problem := seen.problem if {
	seen.problem != ""
} else := sprintf("the %s profile accepts only: %s", [data.profile.name, concat(", ", kinds)]) if {
	not seen.kind in kinds
}

kinds := profile.rules.procedure.kinds
