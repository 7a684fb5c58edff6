# METADATA
# description: The skill is knowledge again.
package fabric.skill.deactivate

import data.lib.record
import data.lib.skill

requires["active"] := {"says": "the skill has a contract", "next": "fabric skill list"}

met contains "active" if [skill.now.id, skill.now.state] == [input.request.skill, "active"]

changes := {"skill": {"state": "knowledge", "steps": [], "since": input.now}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
