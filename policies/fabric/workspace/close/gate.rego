# METADATA
# description: |
#   Closing cannot be undone, and no receipt comes in afterwards. So work is stopped first, and what is
#   left unsettled is abandoned by name. The plane asks only on system's order, and its request
#   ends the log whatever this gate says.
package fabric.workspace.close

import data.lib.approval
import data.lib.record

workspace := input.records.workspace

found := input.request.found

requires["workspace"] := {"says": "it is not system, in which the others are made", "next": "name another workspace"}

met contains "workspace" if record.differ(workspace.id, "system")

met contains id if {
	input.principal.type == "plane"
	record.differ(input.request.order, "")
	some id in {"stopped", "settled", "approval"}
}

requires["stopped"] := {
	"says": "the workspace has been under one stop since this was asked for",
	"next": "fabric workspace close NAME stops it, and asks again",
}

met contains "stopped" if {
	is_string(found.stop)
	found.stop == workspace.stop.request
}

# One line is enough for system.
met contains "stopped" if workspace.id == "system"

requires["settled"] := {
	"says": "no operation is running or unknown, unless the request abandons it",
	"next": "fabric settle OPERATION; or add --abandon, and look at its targets yourself",
}

met contains "settled" if found.count == 0

met contains "settled" if input.request.abandon == true

# One line is enough if it is not stopped.
met contains id if {
	record.lacks(input.request, {"found"})
	some id in {"settled", "approval"}
}

detail["settled"] := sprintf("%v: %s", [found.count, concat(", ", array.slice(found.operations, 0, 8))])

requires["approval"] := {
	"says": "a second admin approves closing the log for good",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {"closes for good": workspace.origin, "operations abandoned": sprintf("%v", [found.count])}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)
