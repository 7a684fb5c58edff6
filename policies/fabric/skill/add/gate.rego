# METADATA
# description: No gate reads a skill's text. A new revision has no contract.
package fabric.skill.add

import data.lib.record
import data.lib.skill

requires["changed"] := {"says": "the skill is new, or its folder has changed", "next": "fabric skill list"}

met contains "changed" if record.absent(skill.now, input.request.skill)

met contains "changed" if [skill.now.id, skill.now.state] == [input.request.skill, "removed"]

met contains "changed" if {
	skill.there
	record.differ(skill.now.digest, input.request.revision)
}

changes := {"skill": {
	"state": "knowledge", "principal": record.or_else(skill.now, {"principal": input.principal.id}).principal,
	"digest": input.request.revision, "content": input.request.content.digest, "steps": [], "since": input.now,
}}

erases := {"blobs": skill.held}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
