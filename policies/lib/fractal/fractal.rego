# METADATA
# description: An open process, and a text that is to be one of its memories. No gate reads that text.
package lib.fractal

import data.lib.record

process := input.records.process

screening := input.request.screening

stages := ["retrieval", "evaluation", "decision"]

open if [process.id, process.state, process.principal] == [input.request.process, "open", input.principal.id]

about := concat("/", ["repository", process.checkout.repository])

# The chain, as far as each of its memories stands and is not about to be replaced.
standing(replaced) := array.slice(process.chain, 0, min(broken | {count(process.chain)})) if {
	is_string(replaced)
	[m.id | some m in input.records.chain] == process.chain
	every m in input.records.chain {
		m.state in {"active", "superseded", "removed"}
	}
	broken := {i | some i, m in input.records.chain; not holds(m, replaced)}
}

holds(m, replaced) if {
	m.state == "active"
	record.differ(m.id, replaced)
}

no_secrets if screening.secrets == []

secrets := sprintf("see line %s", [concat(", ", [format_int(n, 10) | some n in screening.secrets])])

no_transcript if record.at_most(screening.speakers, data.coding.memory.speakers)

transcript := sprintf("it names a speaker %d times", [screening.speakers])

memory(place) := {
	"state": "active", "principal": input.principal.id, "author": input.principal.id, "since": input.now, "revision": 1,
	"about": about, "private": true, "content": input.request.content.digest,
	"fractal": object.union(place, {"process": process.id}),
} if {
	record.absent(input.records.memory, input.request.id)
}
