# METADATA
# description: Revoking one statement recalls all that rests on it, from this entry on.
package fabric.evidence.revoke

import data.lib.record
import data.lib.standing

admission := input.records.admission

requires["admitted"] := {"says": "the evidence was admitted, and still stands", "next": "fabric get evidence"}

met contains "admitted" if [admission.id, admission.state] == [input.request.evidence, "active"]

detail["admitted"] := standing.problem(admission)

# One line is enough for a digest that is unknown.
met contains "record" if record.absent(admission, input.request.evidence)

changes := object.union(standing.raised, {"admission": {"state": "revoked"}})

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
