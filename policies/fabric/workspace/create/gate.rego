# METADATA
# description: A workspace starts with the policy of system, and with founders of its own.
package fabric.workspace.create

import data.lib.identity
import data.lib.record

requires["system"] := {"says": "it is asked in the workspace system", "next": "add --workspace system"}

met contains "system" if input.records.workspace.id == "system"

requires["name"] := {"says": "no workspace has that name", "next": "fabric --workspace system get workspace"}

met contains "name" if record.absent(input.records.created, input.request.name)

requires["founders"] := {
	"says": "there are enough founding admins, each with a name of their own",
	"next": "name each with --admin",
}

met contains "founders" if identity.can_found(input.request.founders)

detail["founders"] := identity.founding(input.request.founders)

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

# Its log has no origin or key until its own first entry.
met contains "record" if object.remove(input.writes.created, {"id", "version"}) == {
	"origin": "",
	"log_key": "",
	"epoch": 0,
	"founders": input.request.founders,
	"bundle": input.records.workspace.bundle,
	"seal_key": input.records.workspace.seal_key,
	"recovery_key": input.records.workspace.recovery_key,
}
