# METADATA
# description: A conversation's working memory. It is never proof that something happened.
package lib.weave

import data.lib.record

now := input.records.conversation

open if [now.id, now.state] == [input.request.conversation, "open"]

# The changes that set some fields, and chain a line about that to the hash.
changing(before, line, fields) := {"conversation": object.union(fields, {
	"since": input.now,
	"hash": crypto.sha256(concat(" ", array.concat([before.hash], line))),
})}

pins_fit(turns) if record.at_most(count([t | some t in turns; t.pinned != false]), data.knowledge.weave.pinned)

summary := [digest | digest := now.summary]
