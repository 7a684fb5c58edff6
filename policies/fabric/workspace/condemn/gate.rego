# METADATA
# description: Two admins of system have the plane close a log, without its own admins and whatever its policy says.
package fabric.workspace.condemn

import data.lib.approval
import data.lib.logs
import data.lib.record
import data.lib.standing

requires["log"] := {
	"says": "it is asked in system, of the latest log of another workspace",
	"next": "fabric --workspace system get workspace",
}

met contains "log" if logs.named

detail["log"] := logs.problem

requires["approval"] := {
	"says": "a second admin of system approves closing the log for good, with whatever work is under way",
	"next": "fabric --workspace system approve {id}",
	"waits_for": "admin",
}

subjects := {"closes for good": sprintf("%s@%v", [input.request.name, input.request.log])}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

changes := {"created": {"condemned": standing.stop}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
