# METADATA
# description: |
#   An assistant's material action, as its workstation classed it. Approving a held one runs nothing: it
#   leaves a grant, which the same command, on the same checkout, then uses up.
package fabric.command.ask

import data.lib.approval
import data.lib.clock
import data.lib.evidence
import data.lib.record

request := input.request

this := input.records.command

terms := [data.coding.commands.classes[class] | some class in request.classes]

requires["known"] := {
	"says": "the policy has terms for each of its classes",
	"next": "list it under coding.commands.classes",
}

met contains "known" if {
	terms[0]
	count(terms) == count(request.classes)
}

requires["running"] := {"says": "the workspace is not stopped", "next": "fabric resume"}

met contains "running" if record.lacks(input.records.workspace, {"stop"})

fresh if record.absent(input.records.hold, request.id)

granted if {
	fresh
	[this.state, this.classes, this.checkout] == ["granted", request.classes, request.checkout]
	clock.within(this.since, data.coding.commands.grant)
	this.approvals[0]
	every digest in this.approvals {
		evidence.stands(evidence.among(input.evidence.approval, digest))
	}
}

met contains id if {
	granted
	some id in {"consulted", "approval"}
}

requires["consulted"] := {
	"says": "where its class needs it, the index gave status, query and impact, in that order, lately, on this checkout",
	"next": "call fabric_status, fabric_query and fabric_impact, and then try again",
}

met contains "consulted" if {
	every term in terms {
		term.consult == false
	}
}

met contains "consulted" if {
	some i in answers("query")
	record.at_most(min(answers("status")), i)
	record.at_most(i, max(answers("impact")))
}

answers(tool) := {i |
	some i, lookup in request.lookups
	[lookup.tool, lookup.state] == [tool, request.checkout.state]
	record.at_most(lookup.age, data.coding.commands.consulted)
}

requires["approval"] := {
	"says": "where its class needs a person, an admin or reviewer who is not the assistant's sponsor approves",
	"next": "fabric approve {id}",
	"waits_for": data.approvers,
}

subjects := object.union(branch, {
	"does": concat(", ", request.classes),
	"forced": json.marshal(request.forced),
	"repository": request.checkout.repository,
	"commit": request.checkout.commit,
	"checkout": request.checkout.state,
	"command": request.command,
})

default branch := {}

branch := {"branch": request.branch}

met contains "approval" if {
	every term in terms {
		[term.person, request.forced] in {["never", false], ["never", true], ["forced", false]}
	}
}

met contains "approval" if approval.given(1, data.approvers, subjects)

detail["approval"] := approval.progress(1, data.approvers, subjects)

outcome := {"state": "used", "approvals": this.approvals} if {
	granted
} else := {"state": "used", "approvals": []} if {
	fresh
} else := {"state": "granted", "approvals": sort(approval.digests(data.approvers, subjects))} if {
	record.exists(input.records.hold)
}

noted := {"principal": input.principal.id, "classes": request.classes, "checkout": request.checkout, "since": input.now}

changes := {"command": object.union(outcome, noted)} if {
	this.id == concat("/", [input.principal.id, trim_prefix(request.command, "sha256:")])
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
