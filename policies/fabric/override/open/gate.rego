# METADATA
# description: An admin breaks the glass for themselves, briefly, and not again until someone else has reviewed it.
package fabric.override.open

import data.lib.clock
import data.lib.record

principal := input.records.principal

requires["enabled"] := {
	"says": "the policy lists actions that an override reaches",
	"next": "list them under override.actions in the policy's data",
}

met contains "enabled" if count(data.override.actions) > 0

requires["reason"] := {"says": "it has a reason", "next": "add --reason"}

met contains "reason" if regex.match(`\S`, input.request.reason)

requires["lifetime"] := {"says": "it expires soon enough", "next": "give a shorter --expires"}

met contains "lifetime" if record.at_most(input.request.lifetime, data.override.lifetime)

detail["lifetime"] := sprintf("the limit is %v minutes", [data.override.lifetime / 60])

requires["reviewed"] := {
	"says": "the admin's last override has been reviewed",
	"next": "someone else: fabric override review {principal} --reason TEXT",
}

met contains "reviewed" if record.lacks(principal, {"override"})

met contains "reviewed" if record.differ(principal.override.reviewer, "")

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	principal.id == input.principal.id
	expires := input.writes.principal.override.expires
	clock.ahead(expires, input.request.lifetime)
	record.sets(principal, input.writes.principal, {"override": {
		"request": input.request.digest, "opened": input.now, "expires": expires,
		"approved": [], "reviewer": "",
	}})
}
