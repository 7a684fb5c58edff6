# METADATA
# description: Two admins replace a recovery key. One cannot, or one stolen key would be enough to take the workspace.
package fabric.recovery.replace

import data.lib.approval
import data.lib.record
import data.lib.recovery

requires["key"] := {"says": "the new key has never been used here", "next": "fabric recovery replace"}

met contains "key" if record.absent(input.records.key, input.records.key.id)

requires["approval"] := {
	"says": "a second admin approves the new recovery key, whose holder can make admins",
	"next": "fabric approve {id}",
	"waits_for": "admin",
}

subjects := {"old key": input.records.old.id, "new key": input.records.key.id}

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

# One line is enough for a key that is in use.
met contains "record" if record.exists(input.records.key)

met contains "record" if {
	recovery.replaces(input.request.key)
	record.sets(input.records.workspace, input.writes.workspace, {"recovery_key": input.request.key})
}
