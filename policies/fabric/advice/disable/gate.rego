# METADATA
# description: The kill switch. No further call is routed for the plane, and an answer that is on its way is discarded.
package fabric.advice.disable

import data.lib.record
import data.lib.routing
import data.lib.standing

changes := {"routing": routing.setting({"muted": standing.stop})}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
