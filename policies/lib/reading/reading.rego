# METADATA
# description: What the plane made of a source, and what that changes.
package lib.reading

import data.lib.record
import data.lib.source

made := input.request.reading

before := record.or_else(source.now, {"revision": 0, "erased": 0, "passages": 0, "secrets": 0})

fetched if made.kind in {"url", "git", "confluence", "sheet"}

uploaded if made.kind in {"note", "file", "image"}

listed if made.host in {trim_suffix(lower(host), ":443") | some host in data.sources.hosts}

read if {
	is_string(input.request.content.digest)
	is_string(made.digest)
	record.lacks(made, {"problem"})
}

failed if {
	fetched
	is_string(made.problem)
	record.lacks(input.request, {"content"})
}

fields := object.union(news, suggestion)

news := object.union(revised, {
	"state": "active", "content": input.request.content.digest, "digest": made.digest, "problem": null,
	"upstream": object.get(made, "upstream", null), "passages": made.passages, "secrets": made.secrets,
}) if {
	read
}

# One that fails keeps the revision that it has.
news := {"state": "degraded", "problem": made.problem} if {
	failed
	is_string(before.content)
}

news := object.union(
	object.filter(before, {"revision", "passages", "secrets"}),
	{"state": "unavailable", "problem": made.problem, "since": input.now},
) if {
	failed
	record.lacks(before, {"content"})
}

revised := {} if {
	before.digest == made.digest
} else := {"revision": before.revision + 1, "author": input.principal.id, "since": input.now}

# A collection that somebody chose stays.
suggestion := {} if {
	before.state in source.live
	before.suggested == false
} else := {} if {
	before.state in source.live
	failed
} else := {"collection": made.collection, "suggested": true}

# A document that is brought again is not superseded.
superseded := {"blobs": [digest |
	read
	some digest in source.held
	digest != input.request.content.digest
]}
