# METADATA
# description: The logs of a workspace, as system's record of it counts them.
package lib.logs

import data.lib.record

created := input.records.created

latest := 1 if {
	record.exists(created)
	record.lacks(created, {"previous"})
}

latest := created.previous.log + 1

# The request is in system, and names the latest log of another workspace.
named if {
	input.records.workspace.id == "system"
	record.differ(created.id, "system")
	created.id == input.request.name
	input.request.log == latest
}

default problem := "there is no such workspace"

problem := "add --workspace system" if {
	input.records.workspace.id != "system"
} else := "system keeps its log for good" if {
	created.id == "system"
} else := sprintf("its latest log is %s@%v", [created.id, latest]) if {
	latest
}
