package fabric.run.start

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.scope
import data.lib.standing

commission := input.records.commission

charter := evidence.sealed(input.evidence.charter, commission.seal).commission

attended if {
	input.request.commission == ""
	record.differ(input.principal.type, "plane")
	record.lacks(input.request, {"slot"})
}

met contains id if {
	attended
	some id in {"commission", "starter", "budget", "bounds", "once", "schedule"}
}

requires["commission"] := {"says": "the commission is active, for this exact graph", "next": "fabric why {commission}"}

met contains "commission" if {
	[commission.id, commission.state, commission.graph] == [input.request.commission, "active", pin]
	workflow.state == "published"
	standing.current(commission)
	clock.before(commission.expires)
}

detail["commission"] := sprintf("it expired at %s", [commission.expires]) if {
	clock.reached(commission.expires)
} else := sprintf("it is for %s", [commission.graph.name]) if {
	commission.graph != pin
} else := standing.status(workflow) if {
	commission.state == "active"
	workflow.state != "published"
} else := standing.problem(commission)

requires["starter"] := {
	"says": "the commission names the caller as one who may start it",
	"next": "fabric get commission {commission}",
}

met contains "starter" if {
	record.differ(input.principal.type, "plane")
	record.lacks(input.request, {"slot"})
	scope.starter(charter, input.principal)
}

met contains "starter" if {
	input.principal.type == "plane"
	input.request.inputs == {}
	triggered
}

triggered if {
	record.differ(charter.schedule, "")
	is_string(input.request.slot)
}

triggered if {
	record.differ(charter.query, "")
	record.differ(input.request.ticket, "")
}

requires["budget"] := {"says": "its budget has a run left", "next": "revoke the commission, and create it again"}

met contains "budget" if record.at_most(commission.used + 1, commission.runs)

detail["budget"] := sprintf("all %d are used", [commission.runs])

requires["bounds"] := {"says": "the inputs are within its bounds", "next": "fabric get commission {commission}"}

met contains "bounds" if {
	every name, value in given.values {
		allowed(name, value.value)
	}
}

allowed(name, value) if {
	object.get(charter.inputs, name, value) == value
	scope.bounded(charter, concat(".", ["inputs", name]), value)
}

detail["bounds"] := sprintf("these are not: %s", [concat(", ", outside)]) if outside != set()

outside contains name if {
	charter
	some name, value in given.values
	not allowed(name, value.value)
}

requires["once"] := {"says": "it has had no run for this ticket", "next": "fabric resume RUN starts that run again"}

met contains "once" if given.ticket.identity == ""

met contains "once" if mode == "dry_run"

met contains "once" if record.absent(input.records.claim, concat("/", [commission.id, given.ticket.identity]))

detail["once"] := sprintf("that was %s", [input.records.claim.run])

requires["schedule"] := {
	"says": "a scheduled time has come and is not yet used, and the run before it is over",
	"next": "fabric get commission {commission}",
}

met contains "schedule" if record.lacks(input.request, {"slot"})

met contains "schedule" if {
	clock.reached(input.request.slot)
	clock.after(input.request.slot, commission.slot, 0)
	record.differ(input.request.slot, commission.slot)
	input.records.previous.id == commission.scheduled
	record.or_else(input.records.previous, {"state": "succeeded"}).state in {"succeeded", "failed", "stopped"}
}

detail["schedule"] := sprintf("%s is still running", [commission.scheduled]) if {
	input.records.previous.state == "running"
}

under := null if input.request.commission == ""

under := {"name": commission.id, "digest": commission.seal} if record.differ(input.request.commission, "")

spent := {} if {
	under == null
} else := {} if {
	mode == "dry_run"
} else := object.union(claimed, {"commission": object.union(scheduled, counted)})

counted := {"used": commission.used + 1, "latest": input.request.id}

claimed["claim"] := {"run": input.request.id} if given.ticket.identity != ""

default scheduled := {}

scheduled := {"slot": input.request.slot, "scheduled": input.request.id}
