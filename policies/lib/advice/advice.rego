# METADATA
# description: Whether models may advise the plane at all.
package lib.advice

import data.lib.record

enabled if {
	input.records.routing.id == input.records.workspace.id
	record.lacks(input.records.routing, {"muted"})
	record.lacks(input.observed, {"muted"})
}

problem := "FABRIC_ADVICE switches it off on this plane" if {
	input.observed.muted
} else := sprintf("%s switched it off", [input.records.routing.muted.by])
