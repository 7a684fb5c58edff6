# METADATA
# description: A source of the knowledge base.
package lib.source

import data.lib.record

now := input.records.source

live := {"active", "degraded", "unavailable"}

# The record has this id, and is not removed.
is(id) if {
	now.id == id
	now.state in live
}

# Its document, if it has one.
held := [digest | digest := now.content]

# What a request chooses of the label and the collection.
chosen(request) := object.union(label(request.label), collection(request.collection))

label("") := {}

label(text) := {"label": text} if record.differ(text, "")

collection("") := {}

collection(name) := {"collection": name, "suggested": false} if record.differ(name, "")
