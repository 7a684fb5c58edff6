# METADATA
# description: A capability's attempts. One counts from its start, and is open until its outcome is known.
package lib.field

import data.lib.record
import data.lib.standing

counts(field) := record.or_else(field, {"attempts": 0, "succeeded": 0, "failed": 0, "recent": ""})

open(field) := (counts(field).attempts - counts(field).succeeded) - counts(field).failed

begun(field) := object.union(object.remove(counts(field), {"id", "version"}), {"attempts": counts(field).attempts + 1})

ended(field, "succeeded") := {"succeeded": field.succeeded + 1, "recent": noted(field, "+")}

ended(field, "failed") := {"failed": field.failed + 1, "recent": noted(field, "-")}

# It is no success, and says nothing against the provider.
ended(field, "refused") := {"failed": field.failed + 1}

ended(field, "not_started") := {"attempts": field.attempts - 1}

noted(field, mark) := concat("", record.latest(array.concat(split(field.recent, ""), [mark]), data.limits.field.window))

above_floor(field) if tolerable(counts(field).recent)

tolerable(recent) if record.at_most(
	100 * strings.count(recent, "-"),
	(100 - data.limits.field.floor) * data.limits.field.window,
)

# A failure that takes results below the floor is a recall, so nothing starts before they are checked.
recall(fields, "failed") := standing.raised if sinks(fields)

recall(fields, "failed") := {} if not sinks(fields)

recall(_, result) := {} if result in {"succeeded", "refused", "not_started", "unknown"}

sinks(fields) if {
	some each in fields
	not tolerable(noted(counts(each), "-"))
}
