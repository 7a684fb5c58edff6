# METADATA
# description: A note is advice. No gate reads its text.
package fabric.memory.teach

import data.lib.record

# Or an assistant could write into the team's Fractal recall, with no screening and no approval.
requires["teacher"] := {"says": "a note about a repository is a person's", "next": "fractal_remember"}

met contains "teacher" if input.principal.type == "person"

met contains "teacher" if startswith(input.request.about, "repository/") == false

changes := {"memory": {
	"state": "active", "principal": input.principal.id, "author": input.principal.id, "since": input.now, "revision": 1,
	"about": input.request.about, "private": input.request.private, "content": input.request.content.digest,
}} if {
	record.absent(input.records.memory, input.request.id)
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
