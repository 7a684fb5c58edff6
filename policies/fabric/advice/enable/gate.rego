# METADATA
# description: A plane whose environment switches advice off keeps it off.
package fabric.advice.enable

import data.lib.record

requires["off"] := {"says": "somebody has switched advice off", "next": "fabric advice status"}

met contains "off" if {
	input.records.routing.id == input.records.workspace.id
	is_string(input.records.routing.muted.by)
}

changes := {"routing": {"muted": null}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
