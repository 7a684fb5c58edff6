# METADATA
# description: Anyone whom Cedar permits stops all work at once. Stopping again voids a resume that is on hold.
package fabric.workspace.stop

import data.lib.record
import data.lib.standing

changes := {"workspace": {"stop": standing.stop}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
