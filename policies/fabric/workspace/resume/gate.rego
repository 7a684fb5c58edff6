# METADATA
# description: One person stops, and it takes two to resume.
package fabric.workspace.resume

import data.lib.approval
import data.lib.record

workspace := input.records.workspace

requires["stopped"] := {"says": "the workspace is stopped", "next": "fabric status"}

met contains "stopped" if is_object(workspace.stop)

# One line is enough if it is not.
met contains "approval" if record.lacks(workspace, {"stop"})

requires["approval"] := {
	"says": "an admin who is not the requester approves lifting this stop",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {"stopped by": workspace.stop.by, "at": workspace.stop.at}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

changes := {"workspace": {"stop": null}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
