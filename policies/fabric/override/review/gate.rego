# METADATA
# description: Another person answers for having looked at an override, which ends it. That undoes nothing.
package fabric.override.review

import data.lib.record

principal := input.records.principal

requires["unreviewed"] := {"says": "the admin has an override that awaits its review", "next": "fabric override list"}

met contains "unreviewed" if [principal.id, principal.override.reviewer] == [input.request.name, ""]

# One line is enough for someone who never opened one.
met contains id if {
	record.lacks(principal, {"override"})
	some id in (object.keys(requires) - {"unreviewed"})
}

requires["other"] := {"says": "the reviewer is another person", "next": "ask another admin, or a reviewer"}

met contains "other" if {
	input.principal.type == "person"
	record.differ(input.principal.person, principal.person)
}

requires["seen"] := {
	"says": "the review is of this override, with all that was approved under it",
	"next": "look again: fabric override show {principal}",
}

met contains "seen" if {
	input.request.override == principal.override.request
	input.request.approved == principal.override.approved
}

requires["reason"] := {"says": "it says what was found", "next": "add --reason"}

met contains "reason" if regex.match(`\S`, input.request.reason)

changes := {"principal": {"override": object.union(principal.override, {"reviewer": input.principal.id})}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
