# METADATA
# description: A definition that pins it is no longer ready.
package fabric.skill.remove

import data.lib.record
import data.lib.skill

requires["skill"] := {"says": "the skill is there, and is not removed", "next": "fabric skill list"}

met contains "skill" if skill.there

changes := {"skill": {"state": "removed", "digest": null, "content": null, "steps": [], "since": input.now}}

erases := {"blobs": skill.held}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
