# METADATA
# description: Anyone whom Cedar permits stops all work at once. Stopping again voids a resume that is on hold.
package fabric.workspace.stop

import data.lib.record

changes := {"workspace": {"stop": {"by": input.principal.id, "at": input.now, "request": input.request.digest}}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
