# METADATA
# description: Plans that were made from it stand, since they rest on their graphs.
package fabric.definition.disable

import data.lib.record
import data.lib.standing

this := input.records.definition

requires["state"] := {"says": "the definition is enabled", "next": "fabric definition list"}

met contains "state" if [this.id, this.state] == [input.request.definition, "active"]

detail["state"] := standing.status(this)

changes := {"definition": {"state": "disabled", "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
