# METADATA
# description: One goal is watched, for a while. The sizes are the plane's word, and the consent the workstation's.
package fabric.watch.start

import data.lib.assessor
import data.lib.clock
import data.lib.record

request := input.request

terms := data.coding.foreman

sizes := request.sizes

this := input.records.watch

requires["alone"] := {"says": "no other watch of the caller's is running", "next": "fabric-code foreman stop"}

met contains "alone" if record.absent(this, input.principal.id)

met contains "alone" if this.state == "stopped"

met contains "alone" if clock.after(input.now, this.since, this.limits.lifetime)

requires["goal"] := {"says": "there is a goal, and it is short enough", "next": "rewrite it; it is never cut"}

met contains "goal" if between(1, sizes.goal, terms.brief.goal)

detail["goal"] := sprintf("%d characters; give 1 to %d", [sizes.goal, terms.brief.goal])

requires["checks"] := {"says": "there are acceptance checks, few and short enough", "next": "rewrite them"}

met contains "checks" if {
	between(1, sizes.checks, terms.brief.checks)
	between(1, sizes.shortest, sizes.longest)
	record.at_most(sizes.longest, terms.brief.check)
}

detail["checks"] := sprintf("%d, of %d to %d characters; give 1 to %d, of 1 to %d", [
	sizes.checks, sizes.shortest, sizes.longest,
	terms.brief.checks, terms.brief.check,
])

requires["instructions"] := {"says": "the instructions are short enough", "next": "give only those that matter here"}

met contains "instructions" if record.at_most(sizes.instructions, terms.brief.instructions)

detail["instructions"] := sprintf("%d characters; the limit is %d", [sizes.instructions, terms.brief.instructions])

between(least, n, most) if {
	record.at_most(least, n)
	record.at_most(n, most)
}

requires["consent"] := {
	"says": "the consent names a model of the lane assess, and where it is",
	"next": "start again, and read where the text would go",
}

met contains "consent" if {
	assessor.is(request.consent)
	is_number(assessor.card.capabilities.assess)
}

changes := {"watch": {
	"state": "active", "watch": request.id, "principal": input.principal.id, "repository": request.repository,
	"brief": sizes.digest, "consent": request.consent, "deliver": request.deliver, "each_turn": request.each_turn,
	"since": input.now, "limits": terms.limits, "input": "", "assessments": 0, "tokens": 0, "step": "",
	"steered": null, "verifying": false, "spoken": false, "served": record.or_else(this, {"served": []}).served,
}} if {
	this.id == input.principal.id
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
